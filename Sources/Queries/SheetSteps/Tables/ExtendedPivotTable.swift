import SheetQuery
import SheetTable
import SheetWork

/// A pivot with added columns. Its rows show figures rounded, so the added cells are taken from a block, which is exact.
final class ExtendedPivotTable: RoundingTable {
  let schema: Schema
  private let computed: ComputedTable

  init(_ computed: ComputedTable) {
    self.computed = computed
    var schema = computed.schema
    // The totals are no longer the last columns.
    schema.traits.totalColumns = 0
    self.schema = schema
  }

  var extent: Extent { computed.extent }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> { try computed.roundedColumns(work) }

  func span(from start: Int) -> Range<Int> { computed.span(from: start) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    try computed.load(rows, into: block, for: request)
  }

  func index(ofNumber number: Int) -> Int { computed.index(ofNumber: number) }

  func row(at index: Int) -> Row? { row(at: index, showing: schema.columnIDs) }

  func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    let added = computed.addedColumns
    guard let own = computed.base.row(at: index, showing: columns.filter { !added.contains($0) }) else { return nil }
    let block = Block()
    let isLoaded = (try? computed.load(index..<index + 1, into: block, for: ScanRequest(columns: added))) ?? false
    let cells = withExtendedLifetime(block) { added.map { isLoaded ? block.cell(0, $0.index).string : "" } }
    var row = Row(number: own.number, cells: own.cells + cells)
    row.details = own.details
    return row
  }
}
