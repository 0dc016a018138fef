import SheetPlatform

/// The key of every `stride`th row of a table, found as it is needed, from whichever end is nearer.
struct KeyIndex: Sendable {
  typealias Key = [StoredValue]

  let rowCount: Int
  private let stride: Int
  private let key: TableKey
  private let selection: String
  /// Set where the rowids have no gaps, so that none has to be looked for.
  private var firstOfUnbrokenRowIDs: Int?
  private var fromStart: [Key] = []
  private var fromEnd: [Key] = []

  /// `table` is as SQL names it, and has `rowCount` rows that can be read.
  init(table: String, key: TableKey, rowCount: Int, stride: Int, isWhole: Bool, on connection: Connection) throws {
    self.rowCount = rowCount
    self.stride = stride
    self.key = key
    selection = "SELECT \(key.columns) FROM \(table)"
    fromStart = try connection.run("\(selection) \(key.order()) LIMIT 1")
    guard isWhole else { return }
    let fromLast = "\(selection) \(key.order(backwards: true)) LIMIT 1 OFFSET ?"
    if key.isRowID, let first = fromStart.first?[0].number {
      let last = try connection.run(fromLast, [StoredValue(0)]).first?[0].number ?? first
      let distance = last.subtractingReportingOverflow(first)
      if !distance.overflow, distance.partialValue == rowCount - 1 { firstOfUnbrokenRowIDs = first }
    }
    fromEnd = try connection.run(fromLast, [StoredValue((rowCount - 1) % stride)])
  }

  /// The parameters with which `TableKey.seeking` gives `rows`.
  mutating func parameters(for rows: Range<Int>, on connection: Connection) throws -> [StoredValue] {
    let limit = StoredValue(rows.count)
    if let first = firstOfUnbrokenRowIDs { return [StoredValue(first + rows.lowerBound), limit, StoredValue(0)] }
    return try key(at: rows.lowerBound / stride, on: connection) + [limit, StoredValue(rows.lowerBound % stride)]
  }

  private mutating func key(at mark: Int, on connection: Connection) throws -> Key {
    let markFromEnd = (rowCount - 1) / stride - mark
    let isEndNearer = !fromEnd.isEmpty && markFromEnd - fromEnd.count < mark - fromStart.count
    let step = "\(selection) \(key.seeking(backwards: isEndNearer))"
    if isEndNearer { return try Self.extend(&fromEnd, to: markFromEnd, by: step, stride: stride, on: connection) }
    return try Self.extend(&fromStart, to: mark, by: step, stride: stride, on: connection)
  }

  private static func extend(_ keys: inout [Key], to mark: Int, by step: String, stride: Int, on connection: Connection)
    throws -> Key
  {
    guard mark >= keys.count else { return keys[mark] }
    let statement = try Statement(step, on: connection)
    while let last = keys.last, mark >= keys.count {
      statement.restart(with: last + [StoredValue(1), StoredValue(stride)])
      guard try statement.step() else { break }
      keys.append(statement.storedValues)
    }
    guard mark < keys.count else { throw SQLiteError.rowsMissing }
    return keys[mark]
  }
}
