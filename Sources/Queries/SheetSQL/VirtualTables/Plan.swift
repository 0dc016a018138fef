import CSQLite
import SheetSQLite
import SheetTable

/// One way for a query to read a table: which columns, and by which of them it looks rows up.
final class Plan {
  /// The last bit of SQLite's mask stands for its own column and all later ones.
  private static let lastColumnOfMask: Int = 63
  private static let rowsPerLookUp: Int64 = 10

  let columns: [ColumnID]
  /// Each column's place among `columns`, by its index.
  let places: [Int?]
  /// The places of the columns that the arguments of a look-up are for.
  let keys: [Int]
  /// Whether the table has been gone through in this way before.
  var wasUsed: Bool = false
  var heldRows: HeldRows?

  /// Answers SQLite's `question`, in place. The table that `isLargest` is made dear to hold, so that it is streamed.
  init(for table: VirtualTable, isLargest: Bool, question: UnsafeMutablePointer<sqlite3_index_info>) {
    let mask = question.pointee.colUsed
    let used = table.columnNames.indices.filter { mask >> UInt64(min($0, Self.lastColumnOfMask)) & 1 != 0 }
    var places = [Int?](repeating: nil, count: table.columnNames.count)
    for (place, index) in used.enumerated() { places[index] = place }
    var keys: [Int] = []
    for index in 0..<question.pointee.nConstraint where Self.isJoinKey(index, in: question) {
      let column = Int(question.pointee.aConstraint[Int(index)].iColumn)
      guard column >= 0, let place = places[column] else { continue }
      keys.append(place)
      question.pointee.aConstraintUsage[Int(index)].argvIndex = Int32(keys.count)
    }
    columns = used.map(ColumnID.init)
    self.places = places
    self.keys = keys
    let costOfLookUp = isLargest ? table.estimatedRows / 2 : 1
    question.pointee.estimatedCost = keys.isEmpty ? table.estimatedRows : costOfLookUp
    question.pointee.estimatedRows = keys.isEmpty ? Int64(table.estimatedRows) : Self.rowsPerLookUp
  }

  /// A constant or a list is tested as the rows go by, for which nothing has to be held.
  private static func isJoinKey(_ index: Int32, in question: UnsafeMutablePointer<sqlite3_index_info>) -> Bool {
    let constraint = question.pointee.aConstraint[Int(index)]
    guard constraint.usable != 0, constraint.op == SQLITE_INDEX_CONSTRAINT_EQ else { return false }
    var constant: OpaquePointer?
    let isConstant = sqlite.sqlite3_vtab_rhs_value(question, index, &constant) == SQLITE_OK
    let onlyAsks: Int32 = -1
    return !isConstant && sqlite.sqlite3_vtab_in(question, index, onlyAsks) == 0
  }
}
