import SheetBase

/// A CSS selector of names, classes and identifiers, as `#sales tr.total > td`.
struct Selector {
  /// What one element has to be.
  private struct Step {
    var name: String?
    var id: String?
    var classes: [String] = []
    /// Whether the step before it is its parent, and not just any element around it.
    var isChild: Bool = false

    init?(_ text: Substring) {
      var rest = text.dropFirst(text.hasPrefix("*") ? 1 : 0)
      while let first = rest.first {
        if first == "." || first == "#" { rest = rest.dropFirst() }
        let word = String(rest.prefix { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" })
        guard !word.isEmpty else { return nil }
        rest = rest.dropFirst(word.count)
        switch first {
        case ".": classes.append(word)
        case "#": id = word
        default: name = word.lowercased()
        }
      }
    }

    func matches(_ element: Element) -> Bool {
      if let name, name != element.name { return false }
      if let id, id != element["id"]?.string { return false }
      return classes.isEmpty || classes.allSatisfy(element.classes.contains)
    }
  }

  private static let longestText: Int = 256

  /// From the element itself outwards.
  private let steps: [Step]

  /// Nil for one with any other kind of test, such as `:hover`.
  init?(_ text: Substring) {
    guard text.utf8.count <= Self.longestText else { return nil }
    var steps: [Step] = []
    for (index, generation) in text.split(separator: ">", omittingEmptySubsequences: false).enumerated() {
      let words = generation.split(whereSeparator: \.isWhitespace)
      var parsed = words.compactMap(Step.init)
      guard !words.isEmpty, parsed.count == words.count else { return nil }
      parsed[0].isChild = index > 0
      steps += parsed
    }
    self.steps = steps.reversed()
  }

  /// The most telling thing that its element has to have: `#id`, `.class`, a name, or nothing.
  var key: String { steps[0].id.map { "#" + $0 } ?? steps[0].classes.first.map { "." + $0 } ?? steps[0].name ?? "" }

  /// Of two rules, that with the higher one wins. No selector is long enough for one count to outweigh the next.
  var specificity: Int {
    steps.reduce(0) { total, step in
      let ids = step.id == nil ? 0 : 1
      let names = step.name == nil ? 0 : 1
      return total + (ids * Self.longestText + step.classes.count) * Self.longestText + names
    }
  }

  /// Each step takes the nearest element that it can, so that the work is bounded by the depth.
  func matches(_ element: Element) -> Bool {
    guard steps[0].matches(element) else { return false }
    var current = element
    for (inner, outer) in zip(steps, steps.dropFirst()) {
      let ancestors = sequence(first: current, next: \.parent).dropFirst().prefix(inner.isChild ? 1 : .max)
      guard let found = ancestors.first(where: outer.matches) else { return false }
      current = found
    }
    return true
  }
}
