import SheetBase
import SheetTable
import SheetWorkbook
import SheetXML

/// A style of cells, of columns or of sheets, as the properties that it sets.
struct StatedStyle: Sendable {
  let family: String
  let parent: String?
  let shownName: String?
  private var properties: [String: String] = [:]

  private static let wanted: Set<String> = [
    "background-color", "border", "border-top", "border-bottom", "border-left", "border-right", "vertical-align",
    "wrap-option", "text-align-source", "text-align", "margin-left", "margin-right", "color", "use-window-font-color",
    "font-weight", "font-style", "text-underline-style", "text-line-through-style", "column-width", "display",
  ]
  private static let pointsPerUnit: [String: Double] = [
    "pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75,
  ]
  private static let pointsPerIndent: Double = 10
  private static let thickLinePoints: Double = 1.5

  init(_ attributes: XMLAttributes) {
    family = attributes.string("family") ?? ""
    parent = attributes.string("parent-style-name")
    shownName = attributes.string("display-name")
    properties["data-style-name"] = attributes.string("data-style-name")
  }

  /// Takes any element inside it.
  mutating func read(_ element: String, _ attributes: XMLAttributes) {
    attributes.forEachPair { name, value in
      let name = name.string
      let isOfText = element == "text-properties" || element == "paragraph-properties"
      // Text has a background and a `display` of its own.
      if isOfText, name == "background-color" || name == "display" || name.hasPrefix("border") { return }
      if Self.wanted.contains(name) { properties[name] = value.string }
    }
  }

  mutating func inherit(from parent: StatedStyle) {
    var inherited = parent.properties
    if properties["border"] != nil { inherited = inherited.filter { !$0.key.hasPrefix("border") } }
    if properties["color"] != nil { inherited["use-window-font-color"] = nil }
    properties.merge(inherited) { own, _ in own }
  }

  var numberStyleName: String? { properties["data-style-name"] }

  var isHidden: Bool { properties["display"] == "false" }

  /// In characters.
  var width: Int? { Self.points(properties["column-width"]).map(ColumnWidth.characters(inPoints:)) }

  var change: LookChange {
    var change = LookChange()
    change.fill = properties["background-color"].flatMap(RGB.init(hash:))
    if properties["use-window-font-color"] != "true" { change.colour = properties["color"].flatMap(RGB.init(hash:)) }
    change.isBold = properties["font-weight"].map { $0 == "bold" || Int($0) ?? 0 >= CellStyle.leastBoldWeight }
    change.isItalic = properties["font-style"].map { $0 != "normal" }
    change.isUnderlined = properties["text-underline-style"].map { $0 != "none" }
    change.isStruck = properties["text-line-through-style"].map { $0 != "none" }
    change.borders.top = line("top")
    change.borders.bottom = line("bottom")
    change.borders.left = line("left")
    change.borders.right = line("right")
    return change
  }

  var look: CellDetail {
    var look = CellDetail()
    change.apply(to: &look)
    look.wraps = properties["wrap-option"] == "wrap"
    switch properties["vertical-align"] {
    case "top": look.verticalAlignment = .top
    case "middle": look.verticalAlignment = .center
    case "bottom": look.verticalAlignment = .bottom
    default: break
    }
    guard properties["text-align-source"] != "value-type" else { return look }
    switch properties["text-align"] {
    case "start", "left", "justify": look.alignment = .left
    case "center": look.alignment = .center
    case "end", "right": look.alignment = .right
    default: break
    }
    let margin = ["margin-left", "margin-right"].compactMap { Self.points(properties[$0]) }.max() ?? 0
    look.indent = Int((margin / Self.pointsPerIndent).rounded().clamped(0, Double(CellStyle.deepestIndent)))
    return look
  }

  /// As in `0.74pt solid #000000`.
  private func line(_ side: String) -> CellDetail.Borders.Line {
    let words = (properties["border-" + side] ?? properties["border"] ?? "none").split(separator: " ").map(String.init)
    if words.contains("none") || words.contains("hidden") { return .none }
    if words.contains(where: { $0.hasPrefix("double") }) { return .double }
    let isThick = words.contains { $0 == "thick" || $0 == "medium" || Self.points($0) ?? 0 >= Self.thickLinePoints }
    return isThick ? .thick : .thin
  }

  private static func points(_ length: String?) -> Double? {
    guard let length, let unit = pointsPerUnit[String(length.suffix(2))] else { return nil }
    return String(length.dropLast(2)).withBytes(\.spelledNumber).map { $0 * unit }
  }
}
