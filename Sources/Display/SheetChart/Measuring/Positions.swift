import SheetQuery

/// Where each of a table's rows stands in a view.
struct Positions: Sendable {
  private let kept: RowSet?
  /// By row index, for a view in another order than the table's.
  private var ofRows: [UInt32] = []

  init(in rows: Relation) {
    kept = rows.kept
    guard let order = rows.order else { return }
    ofRows = [UInt32](repeating: 0, count: Int(order.contents.max() ?? 0) + 1)
    for (position, row) in order.contents.enumerated() { ofRows[Int(row)] = UInt32(position) }
  }

  subscript(row: Int) -> Int { ofRows.indices.contains(row) ? Int(ofRows[row]) : kept?.rank(row) ?? row }
}
