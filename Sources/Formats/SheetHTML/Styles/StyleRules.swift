import SheetBase

/// The rules of a page's own style sheets. Those in other files are never read.
struct StyleRules {
  private struct Rule {
    let selector: Selector
    let appearance: Appearance
    let specificity: Int
    let order: Int
  }

  /// These bound the work that one element can cause.
  private static let mostRulesForAKey: Int = 64
  private static let mostClasses: Int = 16

  /// By their selectors' keys.
  private var rules: [String: [Rule]] = [:]
  private var count: Int = 0

  mutating func add(_ sheet: Bytes) {
    CSSSyntax.forEachRule(in: sheet) { selectors, declarations in
      let appearance = Appearance(declarations)
      guard appearance != Appearance() else { return }
      for selector in selectors.split(separator: ",").compactMap(Selector.init) {
        guard rules[selector.key]?.count ?? 0 < Self.mostRulesForAKey else { continue }
        let rule = Rule(selector: selector, appearance: appearance, specificity: selector.specificity, order: count)
        rules[selector.key, default: []].append(rule)
        count += 1
      }
    }
  }

  func apply(for element: Element, to appearance: inout Appearance) {
    guard count > 0 else { return }
    var keys = ["", element.name] + element.classes.prefix(Self.mostClasses).map { "." + $0 }
    if let id = element["id"] { keys.append("#" + id.string) }
    var matching: [Rule] = []
    for key in keys {
      for rule in rules[key] ?? [] where rule.selector.matches(element) { matching.append(rule) }
    }
    matching.sort { ($0.specificity, $0.order) < ($1.specificity, $1.order) }
    for rule in matching { appearance.override(with: rule.appearance) }
  }
}
