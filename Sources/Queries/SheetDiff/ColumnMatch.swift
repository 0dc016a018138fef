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
  private let old: Schema
  private let new: Schema

  init(old: any Table, new: any Table) {
    self.old = old.schema
    self.new = new.schema
    widths = Sides(old: old.extent.columns, new: new.extent.columns)
    // Where only one has a header, names cannot be compared, and letters have to do.
    let goesByLetter = self.old.header.isEmpty != self.new.header.isEmpty
    func label(_ schema: Schema, _ id: ColumnID) -> String { goesByLetter ? id.letters : schema[id].name }
    let oldLabels = (0..<widths.old).map { (label(old.schema, ColumnID($0)), ColumnID($0)) }
    var unmatched = Dictionary(oldLabels) { first, _ in first }
    for id in (0..<widths.new).map(ColumnID.init) {
      if let before = unmatched.removeValue(forKey: label(self.new, id)) {
        shared.append((before, id))
      } else {
        added.append(id)
      }
    }
    dropped = unmatched.values.sorted()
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
    if isReordered { notices.append(Notice("the columns are in another order")) }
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
    for (old, new) in shared {
      let isShownAlike = before.withCell(old.index) { text in after.withCell(new.index, text.equals) }
      if !isShownAlike {
        change.oldCells[new.index] = before[old.index]
      } else if comparesValues, before.value(old.index) != after.value(new.index) {
        change.oldCells[new.index] = before.value(old.index)
        change.newValues[new.index] = after.value(new.index)
      }
    }
    return change.oldCells.isEmpty ? nil : change
  }
}
