import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText
import SheetWork

/// Writes a projection in one of the formats, a block at a time.
package struct Export: Sendable {
  package var projection: Projection
  package var format: ExportFormat
  /// Nil for all, with the extra cells of long rows.
  package var columns: [ColumnID]?
  /// The rows above and below the data. JSON and Markdown use the columns' names in place of a header.
  package var header: [Row]
  /// Nil for the table's own, which is known only once it has been read.
  package var footer: [Row]?
  /// Whether to put `'` before text that a spreadsheet would run.
  package var guardsFormulas: Bool = false

  package init(_ projection: Projection, as format: ExportFormat, columns: [ColumnID]? = nil) {
    self.projection = projection
    self.format = format
    self.columns = columns
    header = projection.table.schema.header.map {
      Self.namingGroups(in: $0, over: columns ?? [], projection.table.schema)
    }
  }

  /// With each group's name over the first of each run of its columns, since its own first may be left out.
  private static func namingGroups(in row: Row, over columns: [ColumnID], _ schema: Schema) -> Row {
    var cells = row.cells
    for merge in schema.headerMerges where merge.first.number == row.number {
      cells += repeatElement("", count: max(0, (columns.max()?.index ?? 0) + 1 - cells.count))
      for (place, column) in columns.enumerated() where merge.columns.contains(column.index) {
        let isContinued = place > 0 && merge.columns.contains(columns[place - 1].index)
        cells[column.index] = isContinued ? "" : row[merge.columns.lowerBound]
      }
    }
    return Row(number: row.number, cells: cells)
  }

  /// Returns how many cells were guarded.
  @discardableResult package func write(_ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void) throws
    -> Int
  {
    // Markdown drops the cells that its first line has no column for, so a long row has to be found beforehand.
    if format == .markdown, columns == nil, !projection.table.extent.isOpenPipe {
      try Scan(projection.table, columns: nil, only: projection.kept, work).forEachBlock { _ in }
    }
    let encoder = RowEncoder(self, widths: format == .table ? try tableWidths(work) : [])
    let isFirst = Locked(true)
    // Every JSON row starts with the comma that parts it from the one before.
    let emitRows: @Sendable (Bytes) throws -> Void = { [format] bytes in
      guard !bytes.isEmpty else { return }
      try emit(isFirst.with { $0.take(leaving: false) } && format == .json ? bytes.part(from: 1) : bytes)
    }
    try encoder.opening.withBytes(emit)
    if [.csv, .tsv, .table].contains(format) { try encoder.encode(header, emit: emitRows) }
    try projection.render(
      columns: columns, work, state: { Buffer<UInt8>() }, encode: { encoder.encode($1, row: $2, to: $3, scratch: $0) },
      emit: emitRows)
    try encoder.encode(footer ?? projection.footer, emit: emitRows)
    if format == .json { try (isFirst.current ? "]\n" : "\n]\n").withBytes(emit) }
    return encoder.guarded.current
  }

  /// From the first rows only, so that the output can start; a later cell that is wider pushes its line along.
  private func tableWidths(_ work: WorkHandle) throws -> [Int] {
    let (most, indexes) = (100_000, columns?.map(\.index))
    let kept = projection.kept.map { _ in projection.subset([0..<min(most, projection.count)]).kept ?? RowSet() }
    var scan = Scan(projection.table, columns: columns, only: kept, work)
    if kept == nil { scan.rows = 0..<most }
    @Sendable func measure(_ widths: inout [Int], _ block: Block, kept: RowSet?) {
      block.forEachRow(in: kept) { row in
        let count = indexes?.count ?? block.width(row)
        widths += repeatElement(0, count: max(0, count - widths.count))
        for place in 0..<count {
          let width = Glyphs.width(of: block.cell(row, indexes?[place] ?? place), limit: 200)
          if width <= 200 { widths[place] = max(widths[place], width) }
        }
      }
    }
    let parts = try scan.reduce {
      [Int]()
    } visit: {
      measure(&$0, $1, kept: kept)
    }
    var widths = [Int](repeating: 0, count: parts.map(\.count).max() ?? 0)
    for part in parts { for place in part.indices { widths[place] = max(widths[place], part[place]) } }
    let isRead = projection.table.extent.rows < most
    measure(&widths, Block(header + (footer ?? (isRead ? projection.footer : []))), kept: nil)
    return widths
  }
}

extension Bool {
  fileprivate mutating func take(leaving value: Bool) -> Bool {
    defer { self = value }
    return self
  }
}
