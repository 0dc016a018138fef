import SheetBase
import SheetTable
import SheetWork

/// How the cells of a workbook look, by the style number that each cell states.
final class Styles: Sendable {
  struct Style {
    var format: NumberFormat
    var alignment: CellDetail.Alignment?
    var isBold: Bool = false
    var isItalic: Bool = false
    var wraps: Bool = false
  }

  let dateSystem: DateSystem
  private let styles: [Style]
  private let plain: Style

  /// Four times what Excel can hold. Any beyond it are plain, so that memory stays bounded.
  private static let mostStyles: Int = 1 << 18
  private static let mostFormats: Int = 1 << 13

  init(_ path: String?, in archive: ZipArchive, dateSystem: DateSystem, work: WorkHandle) throws {
    let plain = Style(format: NumberFormat("General"))
    var codes: [Int: String] = [:]
    var fonts: [(isBold: Bool, isItalic: Bool)] = []
    var stated: [(format: Int, font: Int, style: Style)] = []
    var list = ""
    try archive.walk(path, work: work) { name, parent, attributes, _ in
      if parent == "styleSheet" { list = name }
      switch (list, name) {
      case ("numFmts", "numFmt") where codes.count < Self.mostFormats:
        if let id = attributes.integer("numFmtId") { codes[id] = attributes.string("formatCode") }
      case ("fonts", "font") where fonts.count < Self.mostStyles: fonts.append((false, false))
      case ("fonts", "b") where !fonts.isEmpty: fonts[fonts.count - 1].isBold = attributes.flag("val") ?? true
      case ("fonts", "i") where !fonts.isEmpty: fonts[fonts.count - 1].isItalic = attributes.flag("val") ?? true
      case ("cellXfs", "xf") where stated.count < Self.mostStyles:
        stated.append((attributes.integer("numFmtId") ?? 0, attributes.integer("fontId") ?? 0, plain))
      case ("cellXfs", "alignment") where !stated.isEmpty:
        stated[stated.count - 1].style.alignment = Self.alignment(attributes.string("horizontal"))
        stated[stated.count - 1].style.wraps = attributes.flag("wrapText") ?? false
      default: break
      }
    }
    var formats: [String: NumberFormat] = ["General": plain.format]
    styles = stated.map { id, font, style in
      var style = style
      let code = codes[id] ?? NumberFormat.builtInCode(id)
      style.format = formats[code] ?? NumberFormat(code, system: dateSystem)
      formats[code] = style.format
      (style.isBold, style.isItalic) = fonts[ifPresent: font] ?? (false, false)
      return style
    }
    self.plain = plain
    self.dateSystem = dateSystem
  }

  @inline(__always) subscript(number: Int) -> Style { number < styles.count ? styles[number] : plain }

  private static func alignment(_ name: String?) -> CellDetail.Alignment? {
    switch name {
    case "left", "justify", "fill": .left
    case "center", "centerContinuous", "distributed": .center
    case "right": .right
    default: nil
    }
  }
}
