import SheetBase
import SheetPlatform
import SheetWork

/// The data rows of a report's main table, each with the labels that are merged over it. They keep their numbers.
package final class RecordTable: RoundingTable {
  /// With all its rows.
  package let whole: any Table
  package let report: Report
  private let labels: [Int: LabelRuns]
  /// Its findings are the indexes of the rows that are left out, in order.
  private let survey: SpanSurvey<[Int], [Int]>

  fileprivate init(_ whole: any Table, report: Report, labels: [Int: LabelRuns], signal: ProgressSignal) {
    self.whole = whole
    self.report = report
    self.labels = labels
    survey = SpanSurvey(
      of: whole, columns: report.readsCells ? nil : [], from: [], signal: signal,
      summarize: { block in
        block.rows.filter { report.role(ofRow: $0 - block.firstRow, of: block, in: report.main) != .data }
      }, add: { leftOut, _, more in leftOut += more })
  }

  package var schema: Schema {
    var schema = whole.schema
    schema.report = nil
    if let columns = report.area.columns {
      schema.foreignColumns = Set(schema.columnIDs.filter { !columns.contains($0.index) })
    }
    return schema
  }

  package var extent: Extent {
    var extent = survey.extent { leftOut, surveyed in surveyed - leftOut.count }
    // Where other totals are left out, the last one would be all that is left of a layout.
    if survey.findings({ !$0.isEmpty }) { extent.footer = [] }
    return extent
  }

  package var design: SheetDesign? { whole.design }
  package var facts: [Fact] { whole.facts }
  package var revision: Int { whole.revision }

  /// The indexes that the rows which are not data have in `whole`, as far as that has been read.
  package var leftOutRows: [Int] { survey.findings { $0 } }

  package func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> { try whole.roundedColumns(work) }
  package func advance(for request: ScanRequest?) -> Bool { survey.advance() }
  package func index(ofNumber number: Int) -> Int { min(index(ofWholeRow: whole.index(ofNumber: number)), extent.rows) }

  /// Of that row, or of the next that is data.
  package func index(ofWholeRow row: Int) -> Int {
    survey.findings { leftOut in row - leftOut.indices.firstIndex { leftOut[$0] >= row } }
  }

  package func span(from start: Int) -> Range<Int> {
    start..<max(start, min(index(ofWholeRow: whole.span(from: wholeRow(at: start)).upperBound), extent.rows))
  }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let covered = wholeRow(at: rows.lowerBound)..<wholeRow(at: rows.upperBound - 1) + 1
    let filled = labels.filter { request?.columns?.contains(ColumnID($0.key)) ?? true }
    let own = filled.isEmpty ? request : request?.passedOn(columns: request?.columns, prefilter: nil, bounds: [])
    guard try whole.load(covered, into: block, for: own) else { return false }
    let leftOut = survey.findings { all in
      Set(all[all.indices.firstIndex { all[$0] >= covered.lowerBound }...].prefix(while: covered.contains))
    }
    block.keepRows(from: rows.lowerBound) { !leftOut.contains(covered.lowerBound + $0) }
    let numbers = filled.isEmpty ? [] : (0..<block.count).map(block.number)
    for (column, runs) in filled {
      block.replaceColumns(
        column..<column + 1, byCount: 1, isRead: { _ in true },
        fill: { runs.fill($1, numbers: numbers) { block.borrowedCell($0, column) } })
    }
    return true
  }

  package func row(at index: Int) -> Row? {
    guard (0..<extent.rows).contains(index), let row = whole.row(at: wholeRow(at: index)) else { return nil }
    let runs = labels.compactMapValues { $0.run(at: row.number) }
    guard let last = runs.keys.max() else { return row }
    var filled = Row(number: row.number, cells: (0..<max(row.count, last + 1)).map { runs[$0]?.text ?? row[$0] })
    filled.details = row.details
    filled.change = row.change
    for (column, run) in runs { filled.details[column, default: CellDetail()].stored = run.stored }
    return filled
  }

  private func wholeRow(at index: Int) -> Int {
    survey.findings { leftOut in index + leftOut.indices.firstIndex { leftOut[$0] - $0 > index } }
  }
}

extension Table {
  /// What the steps take of it, which is mostly itself. A workbook states its merges last, so it is read to its end.
  package func records(_ work: WorkHandle) throws -> any Table {
    guard let report = schema.report else { return self }
    if design != nil { try wait(forRows: .max, work) }
    let extent = extent
    let labels = mergedLabels()
    let end = (extent.footer.first ?? extent.notes.first)?.number ?? .max
    guard !labels.isEmpty || report.hasOtherRows(before: end) else { return self }
    let records = RecordTable(self, report: report, labels: labels, signal: work.signal)
    try records.readAhead(toRows: report.lastJudged, work)
    return records
  }

  /// Those that are left out unless they are asked for: hidden in a workbook, or another table's.
  package var hiddenColumns: Set<ColumnID> { schema.foreignColumns.union(design?.hiddenColumns ?? []) }

  /// `chosen` without another table's columns, and without those that have neither a name nor a value, as a margin has.
  /// Nil stands for all, in both. It may read the table to be sure.
  package func columnsOfRecords(among chosen: [ColumnID]?, _ work: WorkHandle) throws -> [ColumnID]? {
    let columns = chosen ?? schema.columnIDs
    let leftOut = try schema.foreignColumns.union(unusedColumns(among: columns, work))
    guard !leftOut.isEmpty, columns.contains(where: { !leftOut.contains($0) }) else { return chosen }
    return (chosen ?? schema.columnIDs).filter { !leftOut.contains($0) }
  }

  private func unusedColumns(among columns: [ColumnID], _ work: WorkHandle) throws -> Set<ColumnID> {
    let schema = schema
    guard !schema.traits.isTyped else { return [] }
    let blank = columns.filter { column in
      schema[column].guess.basis == .nothing && schema[column].name == column.letters
        && schema.header.allSatisfy { $0[column.index].trimmed.isEmpty }
    }
    guard !blank.isEmpty, blank.count < columns.count, !extent.isOpenPipe else { return [] }
    let filled = try Scan(self, columns: blank, work).reduce {
      Set<ColumnID>()
    } visit: { filled, block in
      for column in blank where (0..<block.count).contains(where: { !block.cell($0, column.index).trimmed.isEmpty }) {
        filled.insert(column)
      }
    }
    return Set(blank).subtracting(filled.joined())
  }
}
