import SheetBase
import SheetPlatform
import SheetTable

/// Which columns two tables share, by name.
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

  init(old: any Table, new: any Table) {
    self.old = old.schema
    self.new = new.schema
    widths = Sides(old: old.extent.columns, new: new.extent.columns)
    // Where only one has a header, names cannot be compared, and letters have to do.
    let goesByLetter = self.old.header.isEmpty != self.new.header.isEmpty
    // A late column is named by its letter, which the header may have used already.
    func labels(of schema: Schema, width: Int) -> [String] {
      ColumnName.madeUnique((0..<width).map(ColumnID.init).map { goesByLetter ? $0.letters : schema[$0].name })
    }
    var unmatched = Dictionary(zip(labels(of: self.old, width: widths.old), 0...)) { first, _ in first }
    newColumns = [Int?](repeating: nil, count: widths.old)
    for (index, label) in labels(of: self.new, width: widths.new).enumerated() {
      let before = unmatched.removeValue(forKey: label)
      oldColumns.append(before)
      guard let before else {
        added.append(ColumnID(index))
        continue
      }
      shared.append((ColumnID(before), ColumnID(index)))
      newColumns[before] = index
    }
    dropped = unmatched.values.sorted().map(ColumnID.init)
  }

  /// Two workbooks differ where their stored values do, even if a number format hides that.
  var comparesValues: Bool { old.traits.hasStoredValues && new.traits.hasStoredValues }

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

  /// Nil where the shared cells are the same, byte for byte.
  package func change(from before: Row?, to after: Row?) -> RowChange? {
    guard let before, let after else {
      return RowChange(kinds: after == nil ? .deleted : .inserted, oldNumber: before?.number)
    }
    var change = RowChange(kinds: .updated, oldNumber: before.number)
    func compare(old: Int, new: Int) {
      let isShownAlike = before.withCell(old) { text in after.withCell(new, text.equals) }
      if !isShownAlike {
        change.oldCells[new] = before[old]
      } else if comparesValues, before.value(old) != after.value(new) {
        change.oldCells[new] = before.value(old)
        change.newValues[new] = after.value(new)
      }
    }
    // Only the cells that either row has, since a long row elsewhere may have made the columns many.
    for case (let new, let old?) in oldColumns.prefix(after.count).enumerated() { compare(old: old, new: new) }
    for case (let old, let new?) in newColumns.prefix(before.count).enumerated() where new >= after.count {
      compare(old: old, new: new)
    }
    return change.oldCells.isEmpty ? nil : change
  }
}
