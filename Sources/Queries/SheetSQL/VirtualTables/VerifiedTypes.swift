import SheetQuery
import SheetTable
import SheetWork

/// A table with what is known of its columns' types. It outlasts one attempt at a query.
struct VerifiedTypes: Sendable {
  let table: any Table
  var types: ColumnTypes
  /// The columns that have values which their type cannot read.
  private(set) var withMisfits: Set<ColumnID> = []
  private(set) var isVerified: Bool = false

  init(of table: any Table, _ work: WorkHandle) throws {
    // SQL has to know every column before it starts.
    if table.schema.traits.gainsNamedColumns { try table.findAllColumns(work) }
    try table.wait(forRows: 1, work)
    self.table = table
    types = ColumnTypes(table)
  }

  /// Reads `columns` whole. Returns whether that has shown anything which their first rows did not.
  mutating func verify(_ columns: [ColumnID], _ work: WorkHandle) throws -> Bool {
    let before = columns.map { types[$0] }
    withMisfits = Set(try types.verify(columns, work))
    isVerified = true
    return !withMisfits.isEmpty || before != columns.map { types[$0] }
  }
}
