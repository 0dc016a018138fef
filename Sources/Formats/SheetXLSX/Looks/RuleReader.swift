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
    var stops: [ConditionalFormat.Stop] = []
    var colours: [StatedColour] = []
    var icons: [CellDetail.Icon?] = []
    /// Those that the author picked in place of the set's.
    var ownIcons: [CellDetail.Icon?] = []

    /// The extension of a bar adds only details to a rule of the first kind, which has its colour.
    var isExtensionOfBar: Bool { type == "dataBar" && colours.isEmpty && !stops.isEmpty }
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
    "min": .lowest, "autoMin": .lowest, "max": .highest, "autoMax": .highest, "percent": .percent,
    "percentile": .percentile,
  ]

  init(_ attributes: XMLAttributes) { ranges = Self.ranges(attributes.string("sqref") ?? "") }

  mutating func start(_ name: String, in parent: String, _ attributes: XMLAttributes) {
    switch (parent, name) {
    case (_, "cfRule"): current = Self.rule(attributes)
    case (_, "cfvo") where current?.stops.count ?? 0 < Self.mostParts:
      let kind = Self.stopKinds[attributes.string("type") ?? ""] ?? .number
      var stop = ConditionalFormat.Stop(kind, value: attributes.string("val") ?? "")
      stop.isExclusive = attributes.flag("gte") == false
      current?.stops.append(stop)
    case ("colorScale", "color"), ("dataBar", "color"), ("dataBar", "fillColor"):
      if current?.colours.count ?? 0 < Self.mostParts { current?.colours.append(StatedColour(attributes)) }
    case (_, "iconSet"):
      let icons = IconSet.icons(named: attributes.string("iconSet") ?? "3TrafficLights1")
      current?.icons = attributes.flag("reverse") ?? false ? icons.reversed() : icons
    case (_, "cfIcon") where current?.ownIcons.count ?? 0 < Self.mostParts:
      let icons = IconSet.icons(named: attributes.string("iconSet") ?? "")
      current?.ownIcons.append(icons[ifPresent: attributes.integer("iconId") ?? 0])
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
    return rules.filter { !$0.isExtensionOfBar }.map { rule in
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
    let fills = rule.colours.map { colours[$0] ?? .white }
    switch rule.type {
    case "colorScale": return .scale(rule.stops, fills)
    case "dataBar": return fills.first.map { .bar(rule.stops, $0) } ?? .other
    case "iconSet": return .icons(rule.stops, rule.ownIcons.isEmpty ? rule.icons : rule.ownIcons)
    case "cellIs": return comparisons[rule.comparison].map { .init($0, of: anchor, operands: rule.formulas) } ?? .other
    default: break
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
