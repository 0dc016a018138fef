import SheetBase
import SheetText

/// The styles that a workbook's cells have, numbered as they are met.
struct WorkbookStyles {
  /// Some XML elements, each once.
  private struct List {
    private(set) var elements: [String] = []
    private var numbers: [String: Int] = [:]

    init(_ first: String...) {
      for element in first { _ = number(of: element, most: .max) }
    }

    /// Nil where it is new and there is no room for it.
    mutating func number(of element: String, most: Int) -> Int? {
      if let number = numbers[element] { return number }
      guard elements.count < most else { return nil }
      numbers[element] = elements.count
      elements.append(element)
      return elements.count - 1
    }

    func xml(_ name: String) -> String { "<\(name) count=\"\(elements.count)\">\(elements.joined())</\(name)>" }
  }

  private struct Style: Hashable {
    let look: CellLook
    let format: [UInt8]
  }

  /// Excel's limits. Past them a cell keeps its value, and is plainer.
  private static let mostFormats: Int = 200
  private static let mostFonts: Int = 500
  private static let mostStyles: Int = 64_000
  /// Fills stop short of the styles, so that there is always a style for a date.
  private static let mostLooks: Int = 60_000
  private static let firstOwnFormat: Int = 164

  private var formats: List = List()
  private var fonts: List = List(Self.font(for: CellLook()))
  /// The first two are fixed by the format.
  private var fills: List = List(
    #"<fill><patternFill patternType="none"/></fill>"#, #"<fill><patternFill patternType="gray125"/></fill>"#)
  private var styles: List = List(#"<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>"#)
  private var numbers: [Style: Int] = [Style(look: CellLook(), format: []): 0]
  /// By column. Most cells are like the one above them.
  private var latest: [(style: Style, number: Int)]

  init(columns: Int) { latest = Array(repeating: (Style(look: CellLook(), format: []), 0), count: columns) }

  mutating func number(of cell: DraftCell, inColumn column: Int) -> Int {
    let above = latest[column]
    if above.style.look == cell.look, above.style.format.elementsEqual(cell.format) { return above.number }
    let style = Style(look: cell.look, format: Array(cell.format))
    let number = numbers[style] ?? add(style)
    latest[column] = (style, number)
    return number
  }

  var xml: String {
    let codes = formats.elements.enumerated().map { index, code in
      "<numFmt numFmtId=\"\(Self.firstOwnFormat + index)\" formatCode=\"\(XMLText.escaped(code))\"/>"
    }
    return [
      codes.isEmpty ? "" : "<numFmts count=\"\(codes.count)\">\(codes.joined())</numFmts>",
      fonts.xml("fonts"), fills.xml("fills"),
      #"<borders count="4">\#((0..<4).map(Self.border).joined())</borders>"#,
      #"<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>"#,
      styles.xml("cellXfs"), #"<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
    ].joined()
  }

  private mutating func add(_ style: Style) -> Int {
    let hasRoom = styles.elements.count < Self.mostLooks
    let look = hasRoom ? style.look : CellLook()
    let format = number(ofFormat: String(decoding: style.format, as: UTF8.self))
    let font = fonts.number(of: Self.font(for: look), most: Self.mostFonts) ?? 0
    let fill = look.fill.flatMap { fills.number(of: Self.fill(of: $0), most: Self.mostLooks) } ?? 0
    let border = (look.hasTopRule ? 1 : 0) + (look.hasBottomRule ? 2 : 0)
    let element = """
      <xf numFmtId="\(format)" fontId="\(font)" fillId="\(fill)" borderId="\(border)" xfId="0" applyNumberFormat="1" \
      applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">\(Self.alignment(for: look))</xf>
      """
    let number = styles.number(of: element, most: Self.mostStyles) ?? 0
    if numbers.count < Self.mostStyles { numbers[style] = number }
    return number
  }

  private mutating func number(ofFormat code: String) -> Int {
    guard !code.isEmpty else { return 0 }
    // There are few formats of dates, and without one a date would be a number.
    let isOfDate = code.lowercased().contains("yy") || code.contains(":mm")
    return formats.number(of: code, most: isOfDate ? .max : Self.mostFormats).map { Self.firstOwnFormat + $0 } ?? 0
  }

  private static func font(for look: CellLook) -> String {
    var element = "<font>"
    if look.isBold { element += "<b/>" }
    if look.isItalic { element += "<i/>" }
    if look.isStruck { element += "<strike/>" }
    if look.isUnderlined { element += "<u/>" }
    element += #"<sz val="11"/>"#
    if let colour = look.colour { element += "<color rgb=\"\(opaque(colour))\"/>" }
    return element + #"<name val="Calibri"/><family val="2"/></font>"#
  }

  /// Its lower bit is for a line above, and the other for one below.
  private static func border(numbered number: Int) -> String {
    let (top, bottom) = (number & 1 == 0 ? "" : #" style="thin""#, number & 2 == 0 ? "" : #" style="thin""#)
    return "<border><left/><right/><top\(top)/><bottom\(bottom)/><diagonal/></border>"
  }

  private static func fill(of colour: UInt32) -> String {
    "<fill><patternFill patternType=\"solid\"><fgColor rgb=\"\(opaque(colour))\"/></patternFill></fill>"
  }

  private static func alignment(for look: CellLook) -> String {
    var attributes = (look.alignment ?? (look.indent > 0 ? .left : nil)).map { " horizontal=\"\($0.rawValue)\"" } ?? ""
    if look.indent > 0 { attributes += " indent=\"\(look.indent)\"" }
    if look.isMerged { attributes += #" vertical="center""# }
    if look.wraps { attributes += #" wrapText="1""# }
    return attributes.isEmpty ? "" : "<alignment\(attributes)/>"
  }

  private static func opaque(_ colour: UInt32) -> String { "FF" + RGB(colour).description.dropFirst() }
}
