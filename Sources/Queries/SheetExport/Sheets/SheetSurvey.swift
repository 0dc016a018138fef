import SheetBase
import SheetQuery
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// What one pass over the cells finds that has to be known before the first of them is written.
struct SheetSurvey: Sendable {
  struct Width: Sendable {
    var text: Int = 0
    /// A spreadsheet shows a number or a date as `###` in less.
    var least: Int = 0
  }

  /// A longer text does not widen its column further.
  private static let widestText: Int = 60
  private static let dateWidth: Int = "2025-03-01".count
  private static let momentWidth: Int = "2025-03-01 14:05:09.250".count

  private(set) var rows: Int = 0
  /// One for each column that is written.
  private(set) var widths: [Width]
  /// The first cell that is longer than a workbook allows.
  private(set) var overlongCell: Address?
  private let columns: [ColumnID]?
  private let kinds: [ValueType.Kind]

  init(of export: Export, _ work: WorkHandle) throws {
    let relation = export.relation
    let empty = SheetSurvey(columns: export.columns, relation)
    let parts = try Scan(relation.table, columns: export.columns, only: relation.kept, work).reduce {
      empty
    } visit: { survey, block in
      survey.add(block, kept: relation.kept)
    }
    // Made anew, since the scan may have found columns.
    self.init(columns: export.columns, relation)
    for part in parts { add(part) }
    add(Block(export.header + (export.footer ?? relation.footer), of: relation.table.schema), kept: nil)
  }

  private init(columns: [ColumnID]?, _ relation: Relation) {
    self.columns = columns
    kinds = (columns ?? relation.table.schema.columnIDs).map { relation.types[$0].kind }
    widths = kinds.map { _ in Width() }
  }

  private mutating func add(_ block: Block, kept: RowSet?) {
    block.forEachRow(in: kept) { row in
      rows += 1
      for field in 0..<(columns?.count ?? block.width(row)) {
        add(block, row: row, column: columns?[field].index ?? field, field: field)
      }
    }
  }

  /// Makes room for them in their columns. A text that runs across widens none.
  mutating func add(_ lines: [ExportLayout.Line]) {
    add(Block(lines.filter { !$0.runsAcross }.map(\.content)), kept: nil)
    rows += lines.count { $0.runsAcross }
  }

  mutating func add(_ substitutes: [ExportLayout.Substitute], of schema: Schema) {
    let block = Block(substitutes.map(\.content), of: schema)
    for (row, substitute) in substitutes.enumerated() { add(block, row: row, column: 0, field: substitute.column) }
  }

  private mutating func add(_ block: Block, row: Int, column: Int, field: Int) {
    let text = block.cell(row, column)
    guard !text.isEmpty else { return }
    widen(to: field + 1)
    if text.count > widths[field].text, widths[field].text < Self.widestText {
      let width = min(Glyphs.width(of: text, limit: Self.widestText), Self.widestText)
      widths[field].text = max(widths[field].text, width)
    }
    if text.count > WorkbookLimit.cellLength, text.string.utf16.count > WorkbookLimit.cellLength {
      noteOverlong(Address(number: block.number(row), column: ColumnID(column)))
    }
    let value = block.value(row, column)
    let kind = kinds[ifPresent: field]
    if kind == .number, text.count > widths[field].least, text.hasDigit {
      widths[field].least = min(text.count, widths[field].text)
    }
    let mayBeDate = kind == .date || (value.baseAddress != text.baseAddress && !value.isJSONNumber)
    guard mayBeDate, value.hasDigit else { return }
    let hasTime = value.position(of: UInt8(ascii: ":")) != nil
    widths[field].least = max(widths[field].least, hasTime ? Self.momentWidth : Self.dateWidth)
  }

  private mutating func add(_ other: SheetSurvey) {
    rows += other.rows
    widen(to: other.widths.count)
    for (field, width) in other.widths.enumerated() {
      widths[field] = Width(text: max(widths[field].text, width.text), least: max(widths[field].least, width.least))
    }
    if let cell = other.overlongCell { noteOverlong(cell) }
  }

  private mutating func widen(to count: Int) {
    while widths.count < count { widths.append(Width()) }
  }

  private mutating func noteOverlong(_ cell: Address) {
    if cell.number < overlongCell?.number ?? .max { overlongCell = cell }
  }
}
