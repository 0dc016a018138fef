import SheetBase
import SheetPlatform
import SheetQuery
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
      var parts: [String] = []
      if inserted > 0 { parts.append("+\(inserted.grouped) added") }
      if deleted > 0 { parts.append("-\(deleted.grouped) deleted") }
      if updated > 0 { parts.append("~\(updated.grouped) changed") }
      if moved > 0 { parts.append("↕\(moved.grouped) moved") }
      return parts.isEmpty ? "no rows changed" : parts.joined(separator: " ")
    }
  }

  /// For the hashes and the pairing.
  private static let bytesPerRow: Int = 36

  package let old: any Table
  package let new: any Table
  package let columns: ColumnMatch
  /// Empty where whole rows were matched.
  package let key: [ColumnPair]
  package let isKeyGuessed: Bool
  package let pairing: Pairing
  package let totals: Totals
  package let notices: [Notice]
  /// The footers, paired in order.
  package let footer: [(old: Row?, new: Row?)]
  private let isUpdated: [Bool]

  /// Without `key`, one is guessed.
  package init(old: any Table, new: any Table, key names: [String], _ work: WorkHandle) throws {
    self.old = old
    self.new = new
    let extents = Sides(old: try old.finish(work), new: try new.finish(work))
    guard max(extents.old.rows, extents.new.rows) < Int32.max else {
      throw Failure("a comparison takes at most \(Int(Int32.max).grouped) rows")
    }
    try MemoryBudget(for: "this comparison").take((extents.old.rows + extents.new.rows) * Self.bytesPerRow)
    let given = try Self.keyColumns(named: names, old: old, new: new, work)
    isKeyGuessed = given.isEmpty
    var columns = ColumnMatch(old: old, new: new)
    var keysToTry = [KeyGuess.Candidate(columns: given)]
    if given.isEmpty {
      let wholeRows = KeyGuess.Candidate(columns: [])
      keysToTry = KeyGuess.candidates(old: old, new: new, columns: columns.shared) + [wholeRows]
    }
    var hashes: Sides<RowHashes>
    var pairing: Pairing
    while true {
      let key = keysToTry[0].columns
      let oldHashes = try RowHashes(
        old, rows: extents.old.rows, columns: columns.shared.map(\.old), key: key.map(\.old),
        usesValues: columns.comparesValues, work)
      let newHashes = try RowHashes(
        new, rows: extents.new.rows, columns: columns.shared.map(\.new), key: key.map(\.new),
        usesValues: columns.comparesValues, work)
      hashes = Sides(old: oldHashes, new: newHashes)
      // A long row late in a file adds columns.
      let columnsNow = ColumnMatch(old: old, new: new)
      guard columnsNow.widths == columns.widths else {
        columns = columnsNow
        continue
      }
      pairing = Pairing(old: hashes.old.keys.contents, new: hashes.new.keys.contents, trimsEnds: key.isEmpty)
      guard keysToTry.count > 1, !keysToTry[0].holds(for: hashes, duplicates: pairing.duplicates) else { break }
      keysToTry.removeFirst()
    }
    // Some formats find damage only when their rows are loaded.
    if let failure = old.extent.failure { throw Failure("in the old table, \(failure)") }
    if let failure = new.extent.failure { throw failure }
    self.columns = columns
    self.pairing = pairing
    key = keysToTry[0].columns
    isUpdated = pairing.olds.enumerated().map { newRow, oldRow in
      oldRow >= 0 && hashes.old.rows[Int(oldRow)] != hashes.new.rows[newRow]
    }
    footer = (0..<max(extents.old.footer.count, extents.new.footer.count)).map {
      (old: extents.old.footer[ifPresent: $0], new: extents.new.footer[ifPresent: $0])
    }
    var totals = Self.totals(of: pairing, isUpdated: isUpdated)
    for (before, after) in footer { totals.add(columns.change(from: before, to: after)?.kinds ?? []) }
    self.totals = totals
    let keyNames = key.map { new.schema[$0.new].name }
    notices = columns.notices + Self.notices(onKey: keyNames, isGuessed: isKeyGuessed, duplicates: pairing.duplicates)
  }

  /// Whether both tables have the columns of `key`.
  package static func canUse(key: [String], old: any Table, new: any Table, _ work: WorkHandle) throws -> Bool {
    let columns = try? keyColumns(named: key, old: old, new: new, work)
    try work.check()
    return columns != nil
  }

  private static func keyColumns(named names: [String], old: any Table, new: any Table, _ work: WorkHandle) throws
    -> [ColumnPair]
  {
    try LateColumns.finding(in: old, new, work: work) { try names.map(ColumnMatch(old: old, new: new).pair(named:)) }
  }

  private static func totals(of pairing: Pairing, isUpdated: [Bool]) -> Totals {
    var totals = Totals()
    totals.inserted = pairing.olds.count { $0 < 0 }
    totals.deleted = pairing.news.count { $0 < 0 }
    totals.updated = isUpdated.count { $0 }
    totals.moved = pairing.isMoved.count { $0 }
    return totals
  }

  private static func notices(onKey names: [String], isGuessed: Bool, duplicates: Int) -> [Notice] {
    let name = names.joined(separator: ", ")
    if isGuessed {
      let text = names.isEmpty ? "no key found, so whole rows are matched" : "key guessed: \(name)"
      return [Notice.routine(text, remedy: "--key names one")]
    }
    guard duplicates > 0 else { return [] }
    return [Notice("\(duplicates.counted("duplicate key")) in \(name), paired in order")]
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
