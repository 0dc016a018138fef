import SheetBase
import SheetPlatform
import SheetTable

/// Which columns two tables share: by name, and where that does not tell them apart, by their cells.
package struct ColumnMatch: Sendable {
  /// In the new table's order.
  package private(set) var shared: [Comparison.ColumnPair] = []
  /// In the new table.
  package private(set) var added: [ColumnID] = []
  /// In the old table.
  package private(set) var dropped: [ColumnID] = []
  let widths: Sides<Int>
  /// For each new column where the old table has it, and the other way round.
  private(set) var oldColumns: [Int?] = []
  private(set) var newColumns: [Int?] = []
  private let old: Schema
  private let new: Schema

  init(_ tables: Sides<any Table>) {
    old = tables.old.schema
    new = tables.new.schema
    widths = tables.map(\.extent.columns)
    oldColumns = ColumnAlignment(tables).oldColumns
    newColumns = [Int?](repeating: nil, count: widths.old)
    for case (let after, let before?) in oldColumns.enumerated() { newColumns[before] = after }
    // A union's first column says where its rows lie, and is no part of them.
    let firstOwn = Sides(old: old.isUnion ? 1 : 0, new: new.isUnion ? 1 : 0)
    for (index, before) in oldColumns.enumerated() {
      if let before {
        if index >= firstOwn.new || before >= firstOwn.old { shared.append((ColumnID(before), ColumnID(index))) }
      } else if index >= firstOwn.new {
        added.append(ColumnID(index))
      }
    }
    dropped = newColumns.indices.filter { newColumns[$0] == nil && $0 >= firstOwn.old }.map(ColumnID.init)
  }

  var notices: [Notice] {
    func notice(_ ids: [ColumnID], of schema: Schema, were fate: String) -> Notice {
      let names = ids.map { schema[$0].name }.joined(separator: ", ")
      return Notice("\(ids.count.counted("column")) \(fate): \(names.abridged)")
    }
    var notices: [Notice] = []
    if !added.isEmpty { notices.append(notice(added, of: new, were: "added")) }
    if !dropped.isEmpty { notices.append(notice(dropped, of: old, were: "dropped")) }
    let isReordered = zip(shared, shared.dropFirst()).contains { $0.old > $1.old }
    if isReordered { notices.append(Notice.routine("the columns are in another order")) }
    return notices
  }

  func pair(named name: String) throws -> Comparison.ColumnPair {
    let id = try new.column(named: name)
    if let pair = shared.first(where: { $0.new == id }) { return pair }
    let isOldEmpty = widths.old == 0
    guard isOldEmpty else { throw Failure("the key column '\(new[id].name.abridged)' is not in the old table") }
    return (old: id, new: id)
  }
}
