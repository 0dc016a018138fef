import SheetBase
import SheetPlatform
import SheetWorkbook
import SheetXML

/// Finds one sheet in the content, and reads it.
final class TableStream: SheetStream, XMLHandler {
  let xml: XMLReader
  private let content: ContentReader
  private let table: TableReader
  /// Met anywhere in the content. It is thrown after the rows, since the checksum is one for all the sheets.
  private let damage: Failure?
  private var sheetsToSkip: Int
  private var bodyDepth: Int?
  /// Of the sheet, while it is open.
  private var tableDepth: Int?
  private var hasEnded: Bool = false
  /// Set while a piece is being fed.
  private var rows: RowPacker?

  init(_ content: ContentReader, sheet: Int, outline: SheetOutline, styles: CellStyles, damage: Failure?) {
    xml = XMLReader(part: content.name)
    table = TableReader(outline: outline, styles: styles)
    sheetsToSkip = sheet
    self.content = content
    self.damage = damage
  }

  var outline: SheetOutline { table.outline }

  var progress: Double { content.progress }

  func read(into rows: RowPacker) throws -> Bool {
    self.rows = rows
    defer { self.rows = nil }
    try content.feed(self) { tableDepth == nil }
    guard hasEnded || content.isAtEnd else { return true }
    if let damage { throw damage }
    return false
  }

  func start(_ name: Bytes, _ attributes: XMLAttributes) throws {
    if tableDepth != nil {
      try table.start(name, attributes)
      xml.wantsText = table.cell.wantsText
    } else if "spreadsheet" ~= name {
      bodyDepth = xml.depth
    } else if xml.depth - 1 == bodyDepth, "table" ~= name {
      if sheetsToSkip == 0 { tableDepth = xml.depth }
      sheetsToSkip -= 1
    }
  }

  func text(_ text: Bytes) throws { try table.cell.text(text) }

  func end(_ name: Bytes) throws {
    guard let depth = tableDepth, let rows else { return }
    if xml.depth == depth {
      tableDepth = nil
      hasEnded = true
    } else {
      try table.end(name, into: rows)
      xml.wantsText = table.cell.wantsText
    }
  }
}
