import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// What has to be settled before the first byte is written.
extension Export {
  static func header(of schema: Schema, over columns: [ColumnID]?) -> [Row] {
    schema.header.map { namingGroups(in: $0, over: columns ?? [], schema) }
  }

  /// For the formats that programs read, where a total would pass for a record.
  mutating func keepOnlyRecords(_ work: WorkHandle) throws {
    relation = try relation.ofRecords(work)
    columns = try relation.table.columnsOfRecords(among: columns, work)
    footer = footer ?? []
  }

  /// Without reading all of a file that is far too long.
  func refuseTooManyRows(_ work: WorkHandle) throws {
    if relation.isWhole { try relation.table.wait(forRows: WorkbookLimit.rows + 1, work) }
    try WorkbookLimit.check(rows: relation.count)
  }

  /// Reads the table beforehand where the first line has to name columns that may come late.
  mutating func findColumns(_ work: WorkHandle) throws {
    let table = relation.table
    let traits = table.schema.traits
    // Only typed JSON can do without a key in the records that come before its column.
    if traits.gainsNamedColumns, columns == nil, !(format.isJSON && traits.isTyped) {
      try table.findAllColumns(work)
    } else if format == .markdown, columns == nil, !table.extent.isOpenPipe {
      // Markdown drops the cells that its first line has no column for.
      try Scan(table, columns: nil, only: relation.kept, work).forEachBlock { _ in }
    }
    guard traits.namesItsColumns, let last = header.last else { return }
    if !format.hasLayout {
      header = [Row(number: last.number, cells: table.schema.columns.map(\.name))]
    } else if traits.gainsNamedColumns {
      header = Self.header(of: table.schema, over: columns)
    }
  }

  /// Where the sample does not tell day from month, or what a comma means, the rest of the column may.
  mutating func settleTypes(_ work: WorkHandle) throws {
    let schema = relation.table.schema
    guard !schema.traits.isTyped else { return }
    let written = columns ?? schema.columnIDs
    if !relation.table.extent.isOpenPipe {
      let doubted = written.filter { [.nothing, .ambiguous].contains(relation.types.guess($0).basis) }
      _ = try relation.types.reading(doubted, work) { _, _ in }
    }
    let typed = written.filter { relation.types[$0].kind != .text }
    let choices = typed.flatMap { relation.types.guess($0).notices(column: schema[$0].name) }
    tell(choices + relation.types.noticesOfUnits(in: typed))
  }

  /// With each group's name over the first of each run of its columns, since its own first may be left out.
  private static func namingGroups(in row: Row, over columns: [ColumnID], _ schema: Schema) -> Row {
    var cells = row.cells
    for merge in schema.headerMerges where merge.first.number == row.number {
      let width = (columns.max()?.index ?? 0) + 1
      cells += repeatElement("", count: max(0, width - cells.count))
      for (index, column) in columns.enumerated() where merge.columns.contains(column.index) {
        let isContinued = index > 0 && merge.columns.contains(columns[index - 1].index)
        cells[column.index] = isContinued ? "" : row[merge.columns.lowerBound]
      }
    }
    var named = Row(number: row.number, cells: cells)
    named.details = row.details
    // The stored value of a cell that has lost or gained a name is another cell's.
    for column in cells.indices where cells[column] != row[column] { named.details[column]?.stored = nil }
    return named
  }
}
