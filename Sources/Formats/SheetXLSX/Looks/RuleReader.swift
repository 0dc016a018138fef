import SheetBase
import SheetFormula
import SheetTable
import SheetWorkbook
import SheetXML

/// Reads one `conditionalFormatting` element, of the first kind or of the extension that has its parts as elements.
struct RuleReader {
  private struct StatedRule {
    var type: String
    var comparison: String
    var text: String?
    /// Of a rule that needs neither formulas nor stops.
    var test: ConditionalFormat.Test?
    var priority: Int
    var isFinal: Bool
    var changeID: Int?
    var ownLook: StatedLook = StatedLook()
    var formulas: [String] = []
    var stops: [(kind: ConditionalFormat.Stop.Kind, value: String)] = []
    var colours: [StatedColour] = []
  }

  private var ranges: [CellRange]
  private var rules: [StatedRule] = []
  private var current: StatedRule?

  private static let mostRules: Int = 10_000
  /// Of a rule's formulas, stops and colours.
  private static let mostParts: Int = 8
  private static let comparisons: [String: ConditionalFormat.Test.Kind] = [
    "lessThan": .comparison("<"), "lessThanOrEqual": .comparison("<="), "equal": .comparison("="),
    "notEqual": .comparison("<>"), "greaterThanOrEqual": .comparison(">="), "greaterThan": .comparison(">"),
    "between": .between, "notBetween": .notBetween,
  ]
  private static let kinds: [String: ConditionalFormat.Test.Kind] = [
    "containsText": .contains, "notContainsText": .lacks, "beginsWith": .beginsWith, "endsWith": .endsWith,
    "containsBlanks": .blank, "notContainsBlanks": .filled, "containsErrors": .error, "notContainsErrors": .noError,
  ]
  private static let stopKinds: [String: ConditionalFormat.Stop.Kind] = [
    "min": .lowest, "max": .highest, "percent": .percent, "percentile": .percentile,
  ]

  init(_ attributes: XMLAttributes) { ranges = Self.ranges(attributes.string("sqref") ?? "") }

  mutating func start(_ name: String, in parent: String, _ attributes: XMLAttributes) {
    switch (parent, name) {
    case (_, "cfRule"): current = Self.rule(attributes)
    case ("colorScale", "cfvo") where current?.stops.count ?? 0 < Self.mostParts:
      let kind = Self.stopKinds[attributes.string("type") ?? ""] ?? .number
      current?.stops.append((kind, attributes.string("val") ?? ""))
    case ("colorScale", "color") where current?.colours.count ?? 0 < Self.mostParts:
      current?.colours.append(StatedColour(attributes))
    default: current?.ownLook.read(name, in: parent, attributes)
    }
  }

  mutating func end(_ name: String, in parent: String, text: String) {
    switch (parent, name) {
    case ("cfRule", "formula"), ("cfRule", "f"):
      if current?.formulas.count ?? 0 < Self.mostParts { current?.formulas.append(text) }
    case ("cfvo", "f"): if let last = current?.stops.indices.last { current?.stops[last].value = text }
    case (_, "sqref"): ranges = Self.ranges(text)
    case (_, "cfRule"): if let current, rules.count < Self.mostRules { rules.append(current) }
    default: break
    }
  }

  func formats(styles: Styles) -> [ConditionalFormat] {
    guard let blank = ConditionalFormat(.other, ranges: ranges) else { return [] }
    return rules.map { rule in
      var format = blank
      format.test = rule.test ?? Self.test(of: rule, at: format.anchor, colours: styles.colours)
      let shared = rule.changeID.flatMap { styles.changes[ifPresent: $0] }
      format.change = shared ?? rule.ownLook.change(with: styles.colours, isConditional: true)
      format.priority = rule.priority
      format.isFinal = rule.isFinal
      return format
    }
  }

  private static func rule(_ attributes: XMLAttributes) -> StatedRule {
    var rule = StatedRule(
      type: attributes.string("type") ?? "", comparison: attributes.string("operator") ?? "",
      text: attributes.string("text"), priority: attributes.integer("priority") ?? 0,
      isFinal: attributes.flag("stopIfTrue") ?? false, changeID: attributes.integer("dxfId"))
    switch rule.type {
    case "top10":
      rule.test = .rank(
        count: attributes.integer("rank") ?? 10, isPercent: attributes.flag("percent") ?? false,
        isBottom: attributes.flag("bottom") ?? false)
    case "aboveAverage":
      rule.test = .average(
        isAbove: attributes.flag("aboveAverage") ?? true, takesEqual: attributes.flag("equalAverage") ?? false,
        deviations: attributes.integer("stdDev") ?? 0)
    case "duplicateValues": rule.test = .duplicate
    case "uniqueValues": rule.test = .unique
    default: break
    }
    return rule
  }

  private static func test(of rule: StatedRule, at anchor: Address, colours: Colours) -> ConditionalFormat.Test {
    if rule.type == "colorScale" {
      let stops = zip(rule.stops, rule.colours).map { stop, colour in
        ConditionalFormat.Stop(stop.kind, value: stop.value, colour: colours[colour] ?? RGB(0xFFFFFF))
      }
      return .scale(stops)
    }
    if rule.type == "cellIs" {
      return comparisons[rule.comparison].map { .init($0, of: anchor, operands: rule.formulas) } ?? .other
    }
    // The other kinds are spelled out as a formula too, by all but a few writers.
    if let formula = rule.formulas.first { return .formula(formula) }
    let quoted = "\"" + (rule.text ?? "").flatMap { $0 == "\"" ? "\"\"" : String($0) } + "\""
    return kinds[rule.type].map { .init($0, of: anchor, operands: [quoted]) } ?? .other
  }

  private static func ranges(_ list: String) -> [CellRange] {
    list.split(separator: " ").compactMap { CellRange(reference: $0) }
  }
}
