import SheetBase
import SheetTable
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// The styles part of a workbook.
struct Styles {
  let sheet: StyleSheet
  /// The number in `sheet` for each that a cell may state.
  let numbers: [Int]

  init(_ path: String?, in archive: ZipArchive, dateSystem: DateSystem, work: WorkHandle) throws {
    var lists = StyleLists()
    try archive.walk(path, work: work) { name, parent, attributes, _ in lists.read(name, in: parent, attributes) }
    let sheet = StyleSheet(dateSystem: dateSystem)
    numbers = lists.cellStyles.map { stated in
      var style = CellStyle(format: lists.formatCodes[stated.formatID] ?? NumberFormat.builtInCode(stated.formatID))
      let font = lists.fonts[ifPresent: stated.fontID] ?? StyleLists.Font()
      style.look.alignment = stated.alignment
      style.look.wraps = stated.wraps
      style.look.isBold = font.isBold
      style.look.isItalic = font.isItalic
      return sheet.number(of: style)
    }
    self.sheet = sheet
  }
}

/// The lists of the styles part, which refer to one another by number.
private struct StyleLists {
  struct Font {
    var isBold: Bool = false
    var isItalic: Bool = false
  }

  struct CellStyle {
    var formatID: Int
    var fontID: Int
    var alignment: CellDetail.Alignment?
    var wraps: Bool = false
  }

  private(set) var formatCodes: [Int: String] = [:]
  private(set) var fonts: [Font] = []
  private(set) var cellStyles: [CellStyle] = []
  private var currentList: String = ""

  /// Four times what Excel can hold. Any beyond it are plain, so that memory stays bounded.
  private static let mostStyles: Int = 1 << 18
  private static let mostFormats: Int = 1 << 13

  mutating func read(_ name: String, in parent: String, _ attributes: XMLAttributes) {
    if parent == "styleSheet" { currentList = name }
    switch (currentList, name) {
    case ("numFmts", "numFmt") where formatCodes.count < Self.mostFormats:
      if let id = attributes.integer("numFmtId") { formatCodes[id] = attributes.string("formatCode") }
    case ("fonts", "font") where fonts.count < Self.mostStyles: fonts.append(Font())
    case ("fonts", "b") where !fonts.isEmpty: fonts[fonts.count - 1].isBold = attributes.flag("val") ?? true
    case ("fonts", "i") where !fonts.isEmpty: fonts[fonts.count - 1].isItalic = attributes.flag("val") ?? true
    case ("cellXfs", "xf") where cellStyles.count < Self.mostStyles:
      cellStyles.append(
        CellStyle(formatID: attributes.integer("numFmtId") ?? 0, fontID: attributes.integer("fontId") ?? 0))
    case ("cellXfs", "alignment") where !cellStyles.isEmpty:
      cellStyles[cellStyles.count - 1].alignment = Self.alignment(attributes.string("horizontal"))
      cellStyles[cellStyles.count - 1].wraps = attributes.flag("wrapText") ?? false
    default: break
    }
  }

  private static func alignment(_ name: String?) -> CellDetail.Alignment? {
    switch name {
    case "left", "justify", "fill": .left
    case "center", "centerContinuous", "distributed": .center
    case "right": .right
    default: nil
    }
  }
}
