import SheetValues
import SheetWork

/// A table whose instants are spelled in one zone. In all else it is its base, and it conforms to what that does.
final class ZonedTable<Base: Table>: RoundingTable {
  private let base: Base
  private let conversion: ZoneConversion

  init(_ base: Base, in zone: TimeZone, _ work: WorkHandle) throws {
    self.base = base
    conversion = try ZoneConversion(to: zone, of: base, work)
  }

  var schema: Schema { conversion.converted(base.schema) }

  var extent: Extent {
    var extent = base.extent
    extent.footer = extent.footer.map(converted)
    return extent
  }

  var design: SheetDesign? { base.design }

  var facts: [Fact] { base.facts }
  var revision: Int { base.revision }

  func advance(for request: ScanRequest?) -> Bool { base.advance(for: request.map(passedOn)) }

  func findAllColumns(_ work: WorkHandle) throws { try base.findAllColumns(work) }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> { try base.roundedColumns(work) }

  func span(from start: Int) -> Range<Int> { base.span(from: start) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    guard try base.load(rows, into: block, for: request.map(passedOn)) else { return false }
    conversion.convert(block, columns: request?.columns, schema: schema)
    return true
  }

  func row(at index: Int) -> Row? { base.row(at: index).map(converted) }

  func row(at index: Int, showing columns: [ColumnID]) -> Row? { base.row(at: index, showing: columns).map(converted) }

  func index(ofNumber number: Int) -> Int { base.index(ofNumber: number) }

  private func passedOn(_ request: ScanRequest) -> ScanRequest { conversion.passedOn(request, schema: schema) }

  private func converted(_ row: Row) -> Row { conversion.converted(row, schema: schema) }
}

extension ZonedTable: DatabaseTable where Base: DatabaseTable {
  var logPath: String? { base.logPath }

  var isBehindLog: Bool { base.isBehindLog }

  func stopComputing() { base.stopComputing() }
}

extension ZonedTable: FormulaTable where Base: FormulaTable {
  func storedCells(_ work: WorkHandle) throws -> StoredCells { try base.storedCells(work) }
}

extension Table {
  /// Itself, where there is no zone.
  package func shown(in zone: TimeZone?, _ work: WorkHandle) throws -> any Table {
    guard let zone else { return self }
    return try ZonedTable(self, in: zone, work)
  }
}
