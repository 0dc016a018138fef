import SheetBase
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// A colour as an element's attributes state it.
struct StatedColour {
  fileprivate let rgb: RGB?
  fileprivate let index: Int?
  fileprivate let theme: Int?
  /// From -1, which makes it black, to 1, which makes it white.
  fileprivate let tint: Double

  /// The theme's number for the colour of ordinary text.
  private static let textColour: Int = 1

  init(_ attributes: XMLAttributes) {
    let isAutomatic = attributes.flag("auto") ?? false
    // Its first two digits, for opacity, mean nothing to a spreadsheet.
    rgb = isAutomatic ? nil : attributes.string("rgb").flatMap { UInt32($0, radix: 16) }.map { RGB($0) }
    index = isAutomatic ? nil : attributes.integer("indexed")
    theme = attributes.integer("theme")
    tint = (attributes.number("tint") ?? 0).clamped(-1, 1)
  }

  var isOfOrdinaryText: Bool { theme == Self.textColour && tint == 0 }
}

/// What a workbook's numbers for colours mean.
struct Colours: Sendable {
  var palette: IndexedColours = IndexedColours()
  /// Those of Office 2007, for a workbook that has no theme.
  private var theme: [RGB] = [
    0xFFFFFF, 0x000000, 0xEEECE1, 0x1F497D, 0x4F81BD, 0xC0504D, 0x9BBB59, 0x8064A2, 0x4BACC6, 0xF79646, 0x0000FF,
    0x800080,
  ].map { RGB($0) }

  /// In the order that cells number them, which has the light ones first, unlike the theme itself.
  private static let themeNames: [String] = [
    "lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink",
  ]

  init(themePath: String?, in archive: ZipArchive, work: WorkHandle) throws {
    var found: [String: RGB] = [:]
    // A damaged theme need not keep the cells shut.
    try? archive.walk(themePath, work: work) { name, parent, attributes, _ in
      guard found[parent] == nil, Self.themeNames.contains(parent) else { return }
      let digits = attributes.string(name == "sysClr" ? "lastClr" : "val")
      found[parent] = digits.flatMap { UInt32($0, radix: 16) }.map { RGB($0) }
    }
    try work.check()
    theme = zip(Self.themeNames, theme).map { found[$0] ?? $1 }
  }

  /// One of the theme's six accents, counted from 1; for any other number, the colour of text.
  func accent(_ number: Int) -> RGB { theme[Self.themeNames.firstIndex(of: "accent\(number)") ?? 1] }

  /// Nil for the automatic colour.
  subscript(stated: StatedColour?) -> RGB? {
    guard let stated else { return nil }
    let base = stated.theme.flatMap { theme[ifPresent: $0] } ?? stated.rgb ?? stated.index.flatMap { palette[$0] }
    return base?.tinted(stated.tint)
  }
}

extension RGB {
  /// Moves its lightness towards black or white, and keeps its hue and saturation.
  fileprivate func tinted(_ tint: Double) -> RGB {
    guard tint != 0 else { return self }
    let full = Double(UInt8.max)
    let lightness = (Double(max(red, green, blue)) + Double(min(red, green, blue))) / 2
    let wanted = tint < 0 ? lightness * (1 + tint) : lightness + (full - lightness) * tint
    // At one saturation, a channel's distance from grey is in proportion to the room that the lightness leaves.
    let room = min(lightness, full - lightness)
    let spread = room > 0 ? min(wanted, full - wanted) / room : 0
    func moved(_ channel: UInt8) -> UInt8 {
      UInt8((wanted + (Double(channel) - lightness) * spread).rounded().clamped(0, full))
    }
    return RGB(red: moved(red), green: moved(green), blue: moved(blue))
  }
}
