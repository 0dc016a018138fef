import SheetBase
import SheetTable
import SheetWorkbook
import SheetXML

/// A conditional format as LibreOffice states it.
struct StatedRule: Sendable {
  private let ranges: [CellRange]
  private let isScale: Bool
  /// As in `>=5`, `between(1,9)` or `duplicate`.
  private let condition: String
  private let styleName: String
  private let anchor: Address?
  private var stops: [ConditionalFormat.Stop] = []

  private static let mostStops: Int = 8
  private static let signs: [String] = ["<=", ">=", "!=", "<", ">", "="]
  private static let kinds: [String: ConditionalFormat.Test.Kind] = [
    "between": .between, "not-between": .notBetween, "contains-text": .contains, "not-contains-text": .lacks,
    "begins-with": .beginsWith, "ends-with": .endsWith, "is-error": .error, "is-no-error": .noError,
  ]
  private static let stopKinds: [String: ConditionalFormat.Stop.Kind] = [
    "minimum": .lowest, "maximum": .highest, "percent": .percent, "percentile": .percentile,
  ]

  init(_ element: String, _ attributes: XMLAttributes, ranges: [CellRange]) {
    self.ranges = ranges
    isScale = element == "color-scale"
    condition = attributes.string("value") ?? ""
    styleName = attributes.string("apply-style-name") ?? ""
    anchor = OpenFormula.places(attributes.string("base-cell-address") ?? "").first?.range.first
  }

  mutating func addStop(_ attributes: XMLAttributes) {
    guard stops.count < Self.mostStops, let colour = attributes.string("color").flatMap(RGB.init(hash:)) else { return }
    let kind = Self.stopKinds[attributes.string("type") ?? ""] ?? .number
    stops.append(
      ConditionalFormat.Stop(kind, value: OpenFormula.translated(attributes.string("value") ?? ""), colour: colour))
  }

  func format(styles: StatedStyles) -> ConditionalFormat? {
    guard var format = ConditionalFormat(.other, ranges: ranges) else { return nil }
    format.anchor = anchor ?? format.anchor
    format.test = isScale ? .scale(stops) : test(of: format.anchor)
    format.change = styles.change(byStyleShownAs: styleName)
    return format
  }

  private func test(of cell: Address) -> ConditionalFormat.Test {
    if let sign = Self.signs.first(where: condition.hasPrefix) {
      let operand = OpenFormula.translated(String(condition.dropFirst(sign.count)))
      return .init(.comparison(sign == "!=" ? "<>" : sign), of: cell, operands: [operand])
    }
    let name = String(condition.prefix { $0 != "(" })
    let inner = String(condition.dropFirst(name.count + 1).dropLast())
    switch name {
    case "formula-is": return .formula(OpenFormula.translated(inner))
    case "duplicate": return .duplicate
    case "unique": return .unique
    case "top-elements", "bottom-elements", "top-percent", "bottom-percent":
      guard let count = Int(inner) else { return .other }
      return .rank(count: count, isPercent: name.hasSuffix("percent"), isBottom: name.hasPrefix("bottom"))
    case "above-average", "below-average", "above-equal-average", "below-equal-average":
      return .average(isAbove: name.hasPrefix("above"), takesEqual: name.hasSuffix("equal-average"), deviations: 0)
    default:
      let operands = inner.splitOutsideQuotes(at: ",").map(OpenFormula.translated)
      return Self.kinds[name].map { .init($0, of: cell, operands: operands) } ?? .other
    }
  }
}
