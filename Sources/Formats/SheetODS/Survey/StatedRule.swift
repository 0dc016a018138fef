import SheetBase
import SheetTable
import SheetWorkbook
import SheetXML

/// A conditional format as LibreOffice states it.
struct StatedRule: Sendable {
  private let ranges: [CellRange]
  private let element: String
  /// As in `>=5`, `between(1,9)` or `duplicate`.
  private let condition: String
  private let styleName: String
  private let anchor: Address?
  private let iconSet: String
  private var stops: [ConditionalFormat.Stop] = []
  private var colours: [RGB] = []

  private static let mostStops: Int = 8
  private static let signs: [String] = ["<=", ">=", "!=", "<", ">", "="]
  private static let kinds: [String: ConditionalFormat.Test.Kind] = [
    "between": .between, "not-between": .notBetween, "contains-text": .contains, "not-contains-text": .lacks,
    "begins-with": .beginsWith, "ends-with": .endsWith, "is-error": .error, "is-no-error": .noError,
  ]
  private static let stopKinds: [String: ConditionalFormat.Stop.Kind] = [
    "minimum": .lowest, "auto-minimum": .lowest, "maximum": .highest, "auto-maximum": .highest, "percent": .percent,
    "percentile": .percentile,
  ]

  init(_ element: String, _ attributes: XMLAttributes, ranges: [CellRange]) {
    self.ranges = ranges
    self.element = element
    iconSet = attributes.string("icon-set-type") ?? ""
    if let colour = attributes.string("positive-color").flatMap(RGB.init(hash:)) { colours = [colour] }
    condition = attributes.string("value") ?? ""
    styleName = attributes.string("apply-style-name") ?? ""
    anchor = OpenFormula.places(attributes.string("base-cell-address") ?? "").first?.range.first
  }

  mutating func addStop(_ attributes: XMLAttributes) {
    guard stops.count < Self.mostStops else { return }
    if let colour = attributes.string("color").flatMap(RGB.init(hash:)) { colours.append(colour) }
    let kind = Self.stopKinds[attributes.string("type") ?? ""] ?? .number
    var stop = ConditionalFormat.Stop(kind, value: OpenFormula.translated(attributes.string("value") ?? ""))
    stop.isExclusive = attributes.flag("greater-equal") == false
    stops.append(stop)
  }

  func format(styles: StatedStyles) -> ConditionalFormat? {
    guard var format = ConditionalFormat(.other, ranges: ranges) else { return nil }
    format.anchor = anchor ?? format.anchor
    switch element {
    case "color-scale": format.test = .scale(stops, colours)
    case "data-bar": format.test = colours.first.map { .bar(stops, $0) } ?? .other
    case "icon-set": format.test = .icons(stops, IconSet.icons(named: iconSet))
    default: format.test = test(of: format.anchor)
    }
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
