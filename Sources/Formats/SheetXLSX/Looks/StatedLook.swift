import SheetBase
import SheetTable
import SheetWorkbook
import SheetXML

/// What a `font`, `fill` or `border` element says, or a `dxf`, which may hold all three.
struct StatedLook {
  private(set) var fontColour: StatedColour?
  private var flags: LookChange = LookChange()
  private var pattern: String?
  private var foreground: StatedColour?
  private var background: StatedColour?
  private var gradient: [StatedColour] = []

  private static let mostStops: Int = 8
  /// How much of a cell each pattern covers with its foreground.
  private static let coverage: [String: Double] = [
    "gray0625": 0.0625, "gray125": 0.125, "lightGray": 0.25, "mediumGray": 0.5, "darkGray": 0.75,
    "lightHorizontal": 0.25, "lightVertical": 0.25, "lightDown": 0.25, "lightUp": 0.25, "lightGrid": 0.4375,
    "lightTrellis": 0.375, "darkHorizontal": 0.5, "darkVertical": 0.5, "darkDown": 0.5, "darkUp": 0.5, "darkGrid": 0.5,
    "darkTrellis": 0.75,
  ]

  /// Takes any element inside it.
  mutating func read(_ name: String, in parent: String, _ attributes: XMLAttributes) {
    switch (parent, name) {
    case ("font", "b"): flags.isBold = attributes.flag("val") ?? true
    case ("font", "i"): flags.isItalic = attributes.flag("val") ?? true
    case ("font", "strike"): flags.isStruck = attributes.flag("val") ?? true
    case ("font", "u"): flags.isUnderlined = attributes.string("val") != "none"
    case ("font", "color"): fontColour = StatedColour(attributes)
    case ("fill", "patternFill"): pattern = attributes.string("patternType")
    case ("patternFill", "fgColor"): foreground = StatedColour(attributes)
    case ("patternFill", "bgColor"): background = StatedColour(attributes)
    case ("stop", "color") where gradient.count < Self.mostStops: gradient.append(StatedColour(attributes))
    case ("border", "top"): flags.borders.top = Self.line(attributes)
    case ("border", "bottom"): flags.borders.bottom = Self.line(attributes)
    case ("border", "left"), ("border", "start"): flags.borders.left = Self.line(attributes)
    case ("border", "right"), ("border", "end"): flags.borders.right = Self.line(attributes)
    default: break
    }
  }

  /// A conditional format has its solid colour where others have a pattern's background.
  func change(with colours: Colours, isConditional: Bool = false) -> LookChange {
    var change = flags
    change.colour = colours[fontColour]
    if !gradient.isEmpty {
      // Most gradients fade one colour to white.
      change.fill = gradient.compactMap { colours[$0] }.min { Self.brightness($0) < Self.brightness($1) }
    } else if let share = pattern.flatMap({ Self.coverage[$0] }) {
      change.fill = (colours[background] ?? .white).blended(with: colours[foreground] ?? .black, share: share)
    } else if isConditional, pattern != "none" {
      change.fill = colours[background] ?? colours[foreground]
    } else if pattern == "solid" {
      change.fill = colours[foreground]
    }
    return change
  }

  private static func brightness(_ colour: RGB) -> Int { Int(colour.red) + Int(colour.green) + Int(colour.blue) }

  private static func line(_ attributes: XMLAttributes) -> CellDetail.Borders.Line {
    switch attributes.string("style") {
    case nil, "none": .none
    case "double": .double
    case "thick", "medium", "mediumDashed", "mediumDashDot", "mediumDashDotDot", "slantDashDot": .thick
    default: .thin
    }
  }
}
