import SheetBase
import SheetTable
import SheetWorkbook

/// What attributes and CSS say of an element, as far as a terminal can show it. Nil leaves a thing as it was.
struct Appearance: Hashable {
  var fill: RGB?
  var colour: RGB?
  var alignment: CellDetail.Alignment?
  var verticalAlignment: CellDetail.VerticalAlignment?
  var isBold: Bool?
  var isItalic: Bool?
  var isUnderlined: Bool?
  var isStruck: Bool?
  var keepsSpaces: Bool?
  var isHidden: Bool?
  /// A number format's code, from `mso-number-format`.
  var format: String?

  init() {}

  init(_ declarations: [CSSSyntax.Declaration]) {
    for (property, value) in declarations { set(property, to: value) }
  }

  var style: CellStyle {
    var look = CellDetail()
    look.fill = fill
    look.colour = colour == .black ? nil : colour
    look.alignment = alignment
    look.verticalAlignment = verticalAlignment
    look.isBold = isBold ?? false
    look.isItalic = isItalic ?? false
    look.isUnderlined = isUnderlined ?? false
    look.isStruck = isStruck ?? false
    return CellStyle(format: format ?? CellStyle().format, look: look)
  }

  mutating func override(with other: Appearance) {
    fill = other.fill ?? fill
    colour = other.colour ?? colour
    alignment = other.alignment ?? alignment
    verticalAlignment = other.verticalAlignment ?? verticalAlignment
    isBold = other.isBold ?? isBold
    isItalic = other.isItalic ?? isItalic
    isUnderlined = other.isUnderlined ?? isUnderlined
    isStruck = other.isStruck ?? isStruck
    keepsSpaces = other.keepsSpaces ?? keepsSpaces
    isHidden = other.isHidden ?? isHidden
    format = other.format ?? format
  }

  /// What an element within this one starts from. A fill shows through it, and so counts as inherited.
  var inherited: Appearance {
    var result = self
    result.isHidden = nil
    return result
  }

  /// Keeps only the looks that the other has too.
  mutating func intersect(with other: Appearance) {
    if fill != other.fill { fill = nil }
    if colour != other.colour { colour = nil }
    if alignment != other.alignment { alignment = nil }
    if isBold != other.isBold { isBold = nil }
    if isItalic != other.isItalic { isItalic = nil }
    if isUnderlined != other.isUnderlined { isUnderlined = nil }
    if isStruck != other.isStruck { isStruck = nil }
  }

  /// An unknown property or value changes nothing.
  mutating func set(_ property: String, to stated: String) {
    let value = stated.lowercased()
    let words = value.split(whereSeparator: \.isWhitespace).map(String.init)
    switch property {
    case "color": colour = RGB(css: value) ?? colour
    case "background", "background-color": fill = ([value] + words).compactMap(RGB.init(css:)).first ?? fill
    case "text-align": alignment = Self.alignments[value] ?? alignment
    case "vertical-align": verticalAlignment = Self.verticalAlignments[value] ?? verticalAlignment
    case "font-weight": isBold = value.hasPrefix("bold") || (Int(value) ?? 0) >= CellStyle.leastBoldWeight
    case "font-style": isItalic = value == "italic" || value == "oblique"
    case "font":
      isBold = words.contains("bold")
      isItalic = words.contains("italic")
    case "text-decoration", "text-decoration-line":
      isUnderlined = words.contains("underline")
      isStruck = words.contains("line-through")
    case "white-space": keepsSpaces = value.hasPrefix("pre") || value == "break-spaces"
    case "display": isHidden = value == "none"
    case "visibility" where value == "hidden" || value == "collapse": isHidden = true
    case "mso-number-format": format = NumberFormat.code(named: CSSSyntax.unescaped(stated))
    default: break
    }
  }

  private static let alignments: [String: CellDetail.Alignment] = [
    "left": .left, "start": .left, "justify": .left, "center": .center, "middle": .center, "right": .right,
    "end": .right,
  ]
  private static let verticalAlignments: [String: CellDetail.VerticalAlignment] = [
    "top": .top, "middle": .center, "center": .center, "bottom": .bottom,
  ]
}
