import SheetBase
import SheetTable
import SheetValues
import SheetWorkbook
import SheetXML

/// The styles of a document by their identifiers. Each starts from its parent, or else from the default.
struct NamedStyles {
  private static let defaultID: String = "Default"
  private static let leastThickWeight: Double = 2
  private static let alignments: [String: CellDetail.Alignment] = [
    "Left": .left, "Fill": .left, "Justify": .left, "Center": .center, "CenterAcrossSelection": .center,
    "Distributed": .center, "Right": .right,
  ]
  /// Excel states the bottom wherever the author has chosen nothing.
  private static let verticalAlignments: [String: CellDetail.VerticalAlignment] = [
    "Top": .top, "Justify": .top, "Center": .center, "Distributed": .center,
  ]

  let sheet: StyleSheet
  private var known: [String: (style: CellStyle, number: Int)] = [:]
  private var id: String?
  private var style: CellStyle = CellStyle()

  init(dateSystem: DateSystem) { sheet = StyleSheet(dateSystem: dateSystem) }

  var defaultNumber: Int { known[Self.defaultID]?.number ?? StyleSheet.plain }

  /// Of the style that an element names, if it names a known one.
  func number(statedIn attributes: XMLAttributes) -> Int? { attributes.string("StyleID").flatMap { known[$0]?.number } }

  /// Each element within a style replaces all that its parent's namesake said.
  mutating func start(_ name: Bytes, _ attributes: XMLAttributes) {
    switch name {
    case "Style":
      id = attributes.string("ID")
      style = known[attributes.string("Parent") ?? Self.defaultID]?.style ?? CellStyle()
    case "NumberFormat": style.format = NumberFormat.code(named: attributes.string("Format") ?? "")
    case "Alignment": readAlignment(attributes)
    case "Font": readFont(attributes)
    case "Interior": style.look.fill = attributes.string("Pattern") == "None" ? nil : Self.colour(attributes)
    case "Borders": style.look.borders = CellDetail.Borders()
    case "Border": readBorder(attributes)
    default: break
    }
  }

  mutating func end(_ name: Bytes) {
    guard "Style" ~= name, let id, known.count < StyleSheet.mostStyles else { return }
    known[id] = (style, sheet.number(of: style))
  }

  private mutating func readAlignment(_ attributes: XMLAttributes) {
    style.look.alignment = attributes.string("Horizontal").flatMap { Self.alignments[$0] }
    style.look.verticalAlignment = attributes.string("Vertical").flatMap { Self.verticalAlignments[$0] }
    style.look.indent = min(attributes.integer("Indent") ?? 0, CellStyle.deepestIndent)
    style.look.wraps = attributes.flag("WrapText") ?? false
  }

  private mutating func readFont(_ attributes: XMLAttributes) {
    style.look.isBold = attributes.flag("Bold") ?? false
    style.look.isItalic = attributes.flag("Italic") ?? false
    style.look.isStruck = attributes.flag("StrikeThrough") ?? false
    style.look.isUnderlined = attributes.string("Underline") ?? "None" != "None"
    let colour = Self.colour(attributes)
    style.look.colour = colour == .black ? nil : colour
  }

  private mutating func readBorder(_ attributes: XMLAttributes) {
    let line = Self.line(attributes)
    switch attributes.string("Position") {
    case "Top": style.look.borders.top = line
    case "Bottom": style.look.borders.bottom = line
    case "Left": style.look.borders.left = line
    case "Right": style.look.borders.right = line
    default: break
    }
  }

  private static func line(_ attributes: XMLAttributes) -> CellDetail.Borders.Line {
    switch attributes.string("LineStyle") {
    case nil, "None": .none
    case "Double": .double
    default: attributes.number("Weight") ?? 0 >= leastThickWeight ? .thick : .thin
    }
  }

  /// Nil for `Automatic`.
  private static func colour(_ attributes: XMLAttributes) -> RGB? {
    attributes.string("Color").flatMap(RGB.init(hash:))
  }
}
