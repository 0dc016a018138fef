import CSQLite
import SheetSQLite
import SheetTable

/// One way for a query to read a table: which columns, and by which of them it looks rows up.
final class Plan {
  /// The last bit of SQLite's mask stands for its own column and all later ones.
  private static let lastColumnOfMask: Int = 63
  private static let rowsPerLookUp: Int64 = 10
  /// What `sqlite3_vtab_distinct` says of an order that is asked for by GROUP BY.
  private static let orderForGroups: Int32 = 1
  /// Past so many cells, a query that has a WHERE is grouped by SQLite, which need sort only the rows that pass.
  private static let mostGroupedCells: Double = 4_000_000

  /// By which SQLite knows it.
  let number: Int
  let columns: [ColumnID]
  /// Each column's place among `columns`, by its index.
  let places: [Int?]
  /// The places of the columns that the arguments of a look-up are for.
  let keys: [Int]
  /// Without those, which of the query's `ComputedKeys` the one argument is for.
  let computedKey: Int?
  /// Empty unless the rows are promised in groups.
  let groupKeys: [Grouping.Key]
  let isOfLargestTable: Bool
  /// Whether the table has been gone through in this way before.
  var wasUsed: Bool = false
  var heldRows: HeldRows?
  var groupedRows: GroupedRows?

  /// Answers SQLite's `question`, in place. The table that `isLargest` is made dear to hold, so that it is streamed.
  init(number: Int, for table: VirtualTable, isLargest: Bool, question: UnsafeMutablePointer<sqlite3_index_info>) {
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
    computedKey = keys.isEmpty ? Self.takeComputedKey(in: question) : nil
    let looksUp = !keys.isEmpty || computedKey != nil
    self.number = number
    columns = used.map(ColumnID.init)
    self.places = places
    self.keys = keys
    isOfLargestTable = isLargest
    let isSmall = table.isSizeKnown && table.estimatedRows * Double(used.count) <= Self.mostGroupedCells
    let isWorthGrouping = !looksUp && (isSmall || !table.outline.hasWhere)
    groupKeys = isWorthGrouping ? Self.groupKeys(of: table, in: question, places: places) : []
    if !groupKeys.isEmpty { question.pointee.orderByConsumed = 1 }
    let costOfLookUp = isLargest ? table.estimatedRows / 2 : 1
    question.pointee.estimatedCost = looksUp ? costOfLookUp : table.estimatedRows
    question.pointee.estimatedRows = looksUp ? Self.rowsPerLookUp : Int64(table.estimatedRows)
  }

  var looksUp: Bool { !keys.isEmpty || computedKey != nil }

  private static func takeComputedKey(in question: UnsafeMutablePointer<sqlite3_index_info>) -> Int? {
    let constraints = UnsafeBufferPointer(start: question.pointee.aConstraint, count: Int(question.pointee.nConstraint))
    guard let index = constraints.firstIndex(where: { $0.usable != 0 && $0.op >= SQLITE_INDEX_CONSTRAINT_FUNCTION })
    else { return nil }
    question.pointee.aConstraintUsage[index].argvIndex = 1
    return Int(constraints[index].op) - Int(SQLITE_INDEX_CONSTRAINT_FUNCTION)
  }

  private static func groupKeys(
    of table: VirtualTable, in question: UnsafeMutablePointer<sqlite3_index_info>, places: [Int?]
  )
    -> [Grouping.Key]
  {
    guard sqlite.sqlite3_vtab_distinct?(question) == orderForGroups else { return [] }
    var keys: [Grouping.Key] = []
    for term in UnsafeBufferPointer(start: question.pointee.aOrderBy, count: Int(question.pointee.nOrderBy)) {
      guard term.iColumn >= 0, let place = places[Int(term.iColumn)] else { return [] }
      let trait = table.traits[Int(term.iColumn)]
      guard trait != .boolean(isWords: true) else { return [] }
      let isRepeat = keys.contains { $0.place == place }
      if !isRepeat { keys.append(Grouping.Key(place: place, isDescending: term.desc != 0, trait: trait)) }
    }
    return keys
  }

  /// A constant or a list is tested as the rows go by, for which nothing has to be held.
  private static func isJoinKey(_ index: Int32, in question: UnsafeMutablePointer<sqlite3_index_info>) -> Bool {
    let constraint = question.pointee.aConstraint[Int(index)]
    guard constraint.usable != 0, constraint.op == SQLITE_INDEX_CONSTRAINT_EQ else { return false }
    var constant: OpaquePointer?
    let isConstant = sqlite.sqlite3_vtab_rhs_value?(question, index, &constant) == SQLITE_OK
    let onlyAsks: Int32 = -1
    return !isConstant && (sqlite.sqlite3_vtab_in?(question, index, onlyAsks) ?? 0) == 0
  }
}
