import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// How a table differs from an older one. Rows are compared by hash, and read again only to be shown.
package final class Comparison: Sendable {
  package typealias ColumnPair = (old: ColumnID, new: ColumnID)

  package struct Totals: Equatable, Sendable, CustomStringConvertible {
    package var inserted: Int = 0
    package var deleted: Int = 0
    package var updated: Int = 0
    package var moved: Int = 0

    package init() {}

    package mutating func add(_ kinds: RowChange.Kinds) {
      if kinds.contains(.inserted) { inserted += 1 }
      if kinds.contains(.deleted) { deleted += 1 }
      if kinds.contains(.updated) { updated += 1 }
      if kinds.contains(.moved) { moved += 1 }
    }

    package var description: String {
      let parts = [
        ("+", inserted, "added"), ("-", deleted, "deleted"), ("~", updated, "changed"), ("↕", moved, "moved"),
      ]
      return self == Totals()
        ? "no rows changed" : parts.filter { $0.1 > 0 }.map { "\($0)\($1.grouped) \($2)" }.joined(separator: " ")
    }
  }

  package let old: any Table
  package let new: any Table
  package let columns: ColumnMatch
  /// Empty where whole rows were matched.
  package let key: [ColumnPair]
  package let pairing: Pairing
  package let totals: Totals
  package let notices: [Notice]
  /// The footers, paired by place.
  package let footer: [(old: Row?, new: Row?)]
  private let isUpdated: [Bool]

  /// Without `key`, one is guessed.
  package init(old: any Table, new: any Table, key names: [String], _ work: WorkHandle) throws {
    self.old = old
    self.new = new
    let extents = [try old.finish(work), try new.finish(work)]
    guard extents.allSatisfy({ $0.rows < Int32.max }) else {
      throw Failure("a comparison takes at most \(Int(Int32.max).grouped) rows")
    }
    try MemoryBudget(for: "this comparison").take((extents[0].rows + extents[1].rows) * 36)
    var columns = ColumnMatch(old: old, new: new)
    let given = try names.map { try columns.pair(named: $0) }
    var keys =
      given.isEmpty ? KeyGuess.candidates(old: old, new: new, columns: columns.shared).map { [$0] } + [[]] : [given]
    var hashes: [RowHashes]
    var pairing: Pairing
    while true {
      hashes = [
        try RowHashes(
          old, rows: extents[0].rows, columns: columns.shared.map(\.old), key: keys[0].map(\.old),
          usesValues: columns.comparesValues, work),
        try RowHashes(
          new, rows: extents[1].rows, columns: columns.shared.map(\.new), key: keys[0].map(\.new),
          usesValues: columns.comparesValues, work),
      ]
      // A long row late in a file adds columns.
      if case let wider = ColumnMatch(old: old, new: new), wider.widths != columns.widths {
        columns = wider
        continue
      }
      pairing = Pairing(old: hashes[0].keys.contents, new: hashes[1].keys.contents, trimsEnds: keys[0].isEmpty)
      guard keys.count > 1, pairing.duplicates > 0 else { break }
      keys.removeFirst()
    }
    (self.columns, self.pairing, key) = (columns, pairing, keys[0])
    isUpdated = pairing.olds.enumerated().map { $1 >= 0 && hashes[0].rows[Int($1)] != hashes[1].rows[$0] }
    footer = (0..<max(extents[0].footer.count, extents[1].footer.count)).map {
      (extents[0].footer[ifPresent: $0], extents[1].footer[ifPresent: $0])
    }
    var totals = Totals()
    (totals.inserted, totals.deleted) = (pairing.olds.count { $0 < 0 }, pairing.news.count { $0 < 0 })
    (totals.updated, totals.moved) = (isUpdated.count { $0 }, pairing.isMoved.count { $0 })
    for (before, after) in footer { totals.add(columns.change(from: before, to: after)?.kinds ?? []) }
    self.totals = totals

    let keyName = key.map { new.schema[$0.new].name }.joined(separator: ", ")
    var notices = columns.notices
    if given.isEmpty {
      notices.append(
        Notice(
          key.isEmpty ? "no key found, so whole rows are matched" : "key guessed: \(keyName)", remedy: "--key names one"
        ))
    } else if pairing.duplicates > 0 {
      notices.append(Notice("\(pairing.duplicates.counted("duplicate key")) in \(keyName), paired in order"))
    }
    self.notices = notices
  }

  package var hasDifferences: Bool { totals != Totals() || !columns.added.isEmpty || !columns.dropped.isEmpty }

  package func kinds(ofNewRow index: Int) -> RowChange.Kinds {
    guard let old = pairing.olds[ifPresent: index] else { return .unchanged }
    guard old >= 0 else { return .inserted }
    var kinds = isUpdated[index] ? RowChange.Kinds.updated : .unchanged
    if pairing.isMoved[index] { kinds.formUnion(.moved) }
    return kinds
  }

  /// Nil for a row that is as it was.
  package func change(ofNewRow index: Int, _ row: Row) -> RowChange? {
    let kinds = kinds(ofNewRow: index)
    guard !kinds.isEmpty else { return nil }
    let before = old.row(at: Int(pairing.olds[index]))
    var change = columns.change(from: before, to: row) ?? RowChange(kinds: [], oldNumber: before?.number)
    change.kinds = kinds
    return change
  }
}

/// A hash of each row, and of each row's key.
private struct RowHashes {
  let rows: Buffer<UInt64>
  let keys: Buffer<UInt64>

  init(_ table: any Table, rows count: Int, columns: [ColumnID], key: [ColumnID], usesValues: Bool, _ work: WorkHandle)
    throws
  {
    let rows = Buffer<UInt64>(capacity: count)
    let keys = key.isEmpty ? rows : Buffer<UInt64>(capacity: count)
    (rows.count, keys.count, self.rows, self.keys) = (count, count, rows, keys)
    var scan = Scan(table, columns: nil, work)
    scan.rows = 0..<count
    try scan.forEachBlock { block in
      for (hashes, columns) in key.isEmpty ? [(rows, columns)] : [(rows, columns), (keys, key)] {
        let target = hashes.base + block.firstRow
        target.update(repeating: 0, count: block.count)
        // Down each column, so that no hash waits for the one before it.
        for column in columns {
          block.forEachCell(in: column.index) { row, cell in target[row] = cell.hash(seed: target[row]) }
          guard usesValues else { continue }
          block.forEachCell(in: column.index, usesValues: true) { target[$0] = $1.hash(seed: target[$0]) }
        }
      }
    }
  }
}
