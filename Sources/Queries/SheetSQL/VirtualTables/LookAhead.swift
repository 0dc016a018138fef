import SheetBase
import SheetSQLite

/// Asks the cache for the partners of the rows that a join will come to next. It changes no result.
///
/// One look-up in a large table waits for memory four times in turn. Those of many rows can wait side by side.
final class LookAhead {
  private static var rowsAtOnce: Int { 32 }
  /// Where more rows than this are passed over, most of the asking would be in vain.
  private static var longestStep: Int { 3 }

  private let outer: Cursor
  /// Those of the keys among the columns of `outer`.
  private let places: [Int]
  private let hashes: Buffer<UInt64> = Buffer()
  private var lastRow: Int = 0
  private var askedRows: Range<Int> = 0..<0

  /// Nil unless each value of `key` is in the current row of `outer`.
  init?(for key: [ValueReference], from outer: Cursor, order: InstantOrder) {
    guard let cells = outer.cells else { return nil }
    let held = (0..<outer.columnCount).map { KeyHash(of: [$0], row: outer.row, in: cells, order: order)?.bits }
    places = key.compactMap { held.firstIndex(of: KeyHash(of: CollectionOfOne($0), order: order)?.bits) }
    self.outer = outer
    guard places.count == key.count else { return nil }
  }

  /// Call it before each look-up.
  @inline(__always) func prepare(_ index: HeldRows) {
    let row = outer.row
    defer { lastRow = row }
    if !askedRows.contains(row), (1...Self.longestStep).contains(row &- lastRow) { ask(index, from: row) }
  }

  private func ask(_ index: HeldRows, from first: Int) {
    guard let cells = outer.cells, first < cells.rowCount, places.allSatisfy({ $0 < outer.columnCount }) else { return }
    askedRows = first..<min(first + Self.rowsAtOnce, cells.rowCount)
    hashes.count = 0
    for row in askedRows {
      if let hash = KeyHash(of: places, row: row, in: cells, order: index.order) { hashes.append(hash.bits) }
    }
    index.prefetch(hashes.contents)
  }
}
