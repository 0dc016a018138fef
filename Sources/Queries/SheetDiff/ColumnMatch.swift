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
  package let widths: [Int]
  private let old: Schema
  private let new: Schema

  init(old: any Table, new: any Table) {
    (self.old, self.new, widths) = (old.schema, new.schema, [old.extent.columns, new.extent.columns])
    // Where only one has a header, names cannot be compared, and places have to do.
    let byPlace = self.old.header.isEmpty != self.new.header.isEmpty
    let label = { (schema: Schema, id: ColumnID) in byPlace ? id.letters : schema[id].name }
    var unmatched = Dictionary((0..<widths[0]).map { (label(old.schema, ColumnID($0)), ColumnID($0)) }) { first, _ in
      first
    }
    for id in (0..<widths[1]).map(ColumnID.init) {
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
    let list = { (names: [String]) in names.joined(separator: ", ").abridged }
    let isReordered = zip(shared, shared.dropFirst()).contains { $0.old > $1.old }
    return [
      added.isEmpty ? nil : "\(added.count.counted("column")) added: \(list(added.map { new[$0].name }))",
      dropped.isEmpty ? nil : "\(dropped.count.counted("column")) dropped: \(list(dropped.map { old[$0].name }))",
      isReordered ? "the columns are in another order" : nil,
    ].compactMap { $0 }.map { Notice($0) }
  }

  func pair(named name: String) throws -> Comparison.ColumnPair {
    let id = try new.column(named: name)
    guard let pair = shared.first(where: { $0.new == id }) ?? (widths[0] == 0 ? (id, id) : nil) else {
      throw Failure("the key column '\(new[id].name.abridged)' is not in the old table")
    }
    return pair
  }

  /// Nil where the shared cells are the same, byte for byte.
  package func change(from before: Row?, to after: Row?) -> RowChange? {
    guard let before, let after else {
      return RowChange(kinds: after == nil ? .deleted : .inserted, oldNumber: before?.number)
    }
    var change = RowChange(kinds: .updated, oldNumber: before.number)
    for (old, new) in shared {
      if !before.withCell(old.index, { text in after.withCell(new.index, text.equals) }) {
        change.oldCells[new.index] = before[old.index]
      } else if comparesValues, before.value(old.index) != after.value(new.index) {
        (change.oldCells[new.index], change.newValues[new.index]) = (before.value(old.index), after.value(new.index))
      }
    }
    return change.oldCells.isEmpty ? nil : change
  }
}

/// Finds columns that might tell rows apart, from the first rows of both tables.
enum KeyGuess {
  /// Likeliest first.
  static func candidates(old: any Table, new: any Table, columns: [Comparison.ColumnPair]) -> [Comparison.ColumnPair] {
    guard columns.count > 1 else { return [] }
    let samples = [old, new].map { table in (0..<min(table.extent.rows, 1000)).compactMap(table.row) }
    let isNamedLikeKey = { (pair: Comparison.ColumnPair) in
      let words = new.schema[pair.new].name.lowercased().split { !$0.isLetter }
      return words.last.map { ["id", "key", "uuid", "sku", "code", "no", "number"].contains($0) } == true
    }
    let ranked = columns.filter(isNamedLikeKey) + columns.filter { !isNamedLikeKey($0) }
    let fitting = ranked.prefix(20).lazy.filter { pair in
      let values = zip(samples, [pair.old, pair.new]).map { rows, column in rows.map { $0[column.index] } }
      let sets = values.map(Set.init)
      guard zip(values, sets).allSatisfy({ $0.count == $1.count && !$1.contains("") }) else { return false }
      // Amounts may happen to be unique, but they are what changes.
      let isAmount =
        new.schema[pair.new].type.kind == .number && values[1].contains { $0.contains { $0 == "." || $0 == "," } }
      let overlaps = sets[0].intersection(sets[1]).count * 2 >= min(sets[0].count, sets[1].count)
      return isNamedLikeKey(pair) || (!isAmount && (overlaps || values[0].count == 1000))
    }
    return Array(fitting.prefix(2))
  }
}
