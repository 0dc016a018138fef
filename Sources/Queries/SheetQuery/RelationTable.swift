import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

extension Relation {
  /// For one who takes only a table. Its row indexes are this relation's positions, and its rows keep their numbers.
  package func asTable(withFooter: Bool = true) -> any Table {
    let isAsItIs = isWhole && (withFooter || footer.isEmpty)
    return isAsItIs ? table : RelationTable(self, footer: withFooter ? footer : [])
  }
}

/// A relation's rows, read from its table when they are asked for. The relation must not grow.
private final class RelationTable: RoundingTable {
  let schema: Schema
  private let relation: Relation
  private let footer: [Row]
  /// Nil in the table's own order.
  private let windows: SortedWindows?

  init(_ relation: Relation, footer: [Row]) {
    self.relation = relation
    self.footer = footer
    var schema = relation.table.schema
    for column in schema.columnIDs { schema.columns[column.index].guess = relation.types.guess(column) }
    schema.traits.gainsNamedColumns = false
    self.schema = schema
    windows = relation.order == nil ? nil : SortedWindows(of: relation)
  }

  var extent: Extent {
    var extent = relation.table.extent
    extent.rows = relation.count
    extent.settledRows = extent.rows
    extent.columns = schema.columns.count
    extent.phase = .done
    extent.footer = footer
    return extent
  }

  var design: SheetDesign? { relation.table.design }

  var revision: Int { relation.table.revision }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> { try relation.table.roundedColumns(work) }

  func span(from start: Int) -> Range<Int> {
    if let windows { return windows.span(from: start) }
    let end = relation.table.span(from: relation.rowIndex(at: start)).upperBound
    return start..<relation.position(ofRow: end)
  }

  func load(_ positions: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    guard let first = positions.first, let last = positions.last else { return false }
    if let windows {
      try windows.load(positions, columns: request?.columns, into: block)
      return true
    }
    let rows = relation.rowIndex(at: first)..<relation.rowIndex(at: last) + 1
    // Bounds go by this schema's types, which the relation may have revised.
    let passedOn = request.map { $0.passedOn(columns: $0.columns, prefilter: $0.prefilter, bounds: []) }
    guard try relation.table.load(rows, into: block, for: passedOn) else { return false }
    guard let kept = relation.kept else { return true }
    let firstRow = block.firstRow
    block.keepRows(from: first) { kept.contains(firstRow + $0) }
    return true
  }

  func row(at position: Int) -> Row? { rowIndex(at: position).flatMap(relation.table.row(at:)) }

  func row(at position: Int, showing columns: [ColumnID]) -> Row? {
    rowIndex(at: position).flatMap { relation.table.row(at: $0, showing: columns) }
  }

  func index(ofNumber number: Int) -> Int { relation.position(ofRow: relation.table.index(ofNumber: number)) }

  private func rowIndex(at position: Int) -> Int? {
    (0..<relation.count).contains(position) ? relation.rowIndex(at: position) : nil
  }
}

extension Relation {
  /// Those of its rows that are data, for what counts rows that no step has touched.
  package func ofRecords(_ work: WorkHandle) throws -> Relation {
    guard let records = try table.records(work) as? RecordTable, records !== table else { return self }
    guard !isWhole else { return Relation(records) }
    try records.wait(forRows: records.index(ofWholeRow: kept?.bounds.upperBound ?? count), work)
    let leftOut = Set(records.leftOutRows)
    let rows = (0..<count).lazy.map(rowIndex).filter { !leftOut.contains($0) }.map(records.index(ofWholeRow:))
    return Relation(records).subset(rows.map { $0..<$0 + 1 })
  }
}
