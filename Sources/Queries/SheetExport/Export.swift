import SheetArrow
import SheetBase
import SheetParquet
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText
import SheetWork

/// Writes a relation in one of the formats, a block at a time.
package struct Export: Sendable {
  /// In a table, a wider cell does not widen its column.
  static var widestColumn: Int { 200 }
  private static var mostMeasuredRows: Int { 100_000 }

  package var relation: Relation
  package var format: ExportFormat
  /// Nil for all, with the extra cells of long rows.
  package var columns: [ColumnID]?
  /// The rows above and below the data. JSON and Markdown use the columns' names in place of a header.
  package var header: [Row]
  /// Nil for the table's own, which is known only once it has been read.
  package var footer: [Row]?
  /// Whether to put `'` before text that a spreadsheet would run.
  package var guardsFormulas: Bool = false
  /// Whether JSON has numbers, booleans and nulls by the columns' types. That of a typed table always has.
  package var isTyped: Bool = false
  /// For the formats that keep one. It is asked once the table has been read, and the header is final.
  package var layout: @Sendable (Export, WorkHandle) throws -> ExportLayout = { export, _ in
    ExportLayout(frozenRows: export.header.count)
  }
  /// Is given the guesses that typed output rests on.
  package var tell: @Sendable ([Notice]) -> Void = { _ in }

  /// Those that are written by their stored values.
  private(set) var roundedColumns: Set<ColumnID> = []

  package init(_ relation: Relation, as format: ExportFormat, columns: [ColumnID]? = nil) {
    self.relation = relation
    self.format = format
    self.columns = columns
    header = Self.header(of: relation.table.schema, over: columns)
  }

  /// Returns how many cells were guarded.
  @discardableResult package func write(_ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void) throws
    -> Int
  {
    var export = self
    if format.hasOnlyRecords { try export.keepOnlyRecords(work) }
    if format == .xlsx { try refuseTooManyRows(work) }
    try relation.table.schema.checkUsable(columns ?? relation.table.schema.columnIDs)
    try export.findColumns(work)
    if !format.keepsAllDigits { export.applyStyles() }
    if format.keepsAllDigits { export.roundedColumns = try relation.table.roundedColumns(work) }
    if writesTypedJSON || format.isBinary { try export.settleTypes(work) }
    switch format {
    case .xlsx: try WorkbookWriter.write(SheetPlan(export, work), work, to: emit)
    case .html: try PageWriter.write(SheetPlan(export, work), work, to: emit)
    case .parquet: try ColumnarExport(export, work).write(as: ParquetWriter.self, work, to: emit)
    case .arrow: try ColumnarExport(export, work).write(as: ArrowWriter.self, work, to: emit)
    default: return try export.writeText(work, to: emit)
    }
    return 0
  }

  var writesTypedJSON: Bool { format.isJSON && (isTyped || relation.table.schema.traits.isTyped) }

  private func writeText(_ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void) throws -> Int {
    let encoder = RowEncoder(self, widths: format == .table ? try tableWidths(work) : [])
    let isFirst = Locked(true)
    // Every JSON row starts with the comma that parts it from the one before.
    let emitRows: @Sendable (Bytes) throws -> Void = { [format] bytes in
      guard !bytes.isEmpty else { return }
      let startsOutput = isFirst.with { $0.take(leaving: false) }
      try emit(startsOutput && format == .json ? bytes.part(from: 1) : bytes)
    }
    try encoder.opening.withBytes(emit)
    if [.csv, .tsv, .table].contains(format) { try encoder.encode(header.map(\.asShown), emit: emitRows) }
    try relation.render(
      columns: columns, work, state: { encoder.makeState() },
      encode: { state, block, row, output in encoder.encode(block, row: row, to: output, state: &state) },
      emit: emitRows)
    try encoder.encode(footer ?? relation.footer, emit: emitRows)
    if format == .json { try (isFirst.current ? "]\n" : "\n]\n").withBytes(emit) }
    return encoder.guarded.current
  }

  /// From the first rows only, so that the output can start; a later cell that is wider pushes its line along.
  private func tableWidths(_ work: WorkHandle) throws -> [Int] {
    let most = Self.mostMeasuredRows
    let indexes = columns?.map(\.index)
    let kept = relation.kept == nil ? nil : relation.subset([0..<min(most, relation.count)]).kept
    var scan = Scan(relation.table, columns: columns, only: kept, work)
    if kept == nil { scan.rows = 0..<most }
    @Sendable func measure(_ widths: inout [Int], _ block: Block, kept: RowSet?) {
      block.forEachRow(in: kept) { row in
        let count = indexes?.count ?? block.width(row)
        widths += repeatElement(0, count: max(0, count - widths.count))
        for index in 0..<count {
          let width = Glyphs.width(of: block.cell(row, indexes?[index] ?? index), limit: Self.widestColumn)
          if width <= Self.widestColumn { widths[index] = max(widths[index], width) }
        }
      }
    }
    let parts = try scan.reduce {
      [Int]()
    } visit: { widths, block in
      measure(&widths, block, kept: kept)
    }
    var widths = [Int](repeating: 0, count: parts.map(\.count).max() ?? 0)
    for part in parts {
      for index in part.indices { widths[index] = max(widths[index], part[index]) }
    }
    let isReadToEnd = relation.table.extent.rows < most
    let knownFooter = footer ?? (isReadToEnd ? relation.footer : [])
    measure(&widths, Block(header + knownFooter), kept: nil)
    return widths
  }
}

extension Row {
  /// A name is its text, whatever value lies under it.
  fileprivate var asShown: Row { Row(number: number, cells: cells) }
}

extension Bool {
  fileprivate mutating func take(leaving value: Bool) -> Bool {
    defer { self = value }
    return self
  }
}
