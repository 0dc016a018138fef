import SheetBase
import SheetQuery
import SheetWork

/// Which old row is which new row, by a hash of each one's key, and which of those pairs have moved.
package struct Pairing: Sendable {
  private static var noRow: Int32 { -1 }
  private static var prefetchDistance: Int { 16 }

  /// For each new row its old one, and for each old row its new one; negative for none.
  package private(set) var olds: [Int32]
  package private(set) var news: [Int32]
  /// By new row. They are the fewest that explain the new order.
  package private(set) var isMoved: [Bool]
  /// How many rows repeat an earlier row's key, in whichever table has more.
  package private(set) var duplicates: Int = 0

  /// Equal keys are paired in order. With `trimsEnds`, a common start and end are paired first, which keeps
  /// repeated whole rows from looking moved.
  package init(old: UnsafeBufferPointer<UInt64>, new: UnsafeBufferPointer<UInt64>, trimsEnds: Bool) {
    self.init(counts: Sides(old: old.count, new: new.count))
    let head = trimsEnds ? zip(old, new).prefix { $0 == $1 }.count : 0
    let tail = trimsEnds ? zip(old[head...].reversed(), new[head...].reversed()).prefix { $0 == $1 }.count : 0
    pairEnds(head: head, tail: tail)
    let repeats = match(old, head..<old.count - tail, new, head..<new.count - tail)
    duplicates = max(repeats.old, repeats.new)
    markMoves()
  }

  /// The same. Keys that are not held are paired in several passes, each of which takes a slice of all hashes.
  init(_ keys: Sides<HashColumn>, trimsEnds: Bool, _ work: WorkHandle) throws {
    if let old = keys.old.held, let new = keys.new.held {
      self.init(old: old.contents, new: new.contents, trimsEnds: trimsEnds)
      return
    }
    self.init(counts: keys.map(\.count))
    let shorter = trimsEnds ? min(keys.old.count, keys.new.count) : 0
    let head = try Self.commonLength(of: keys, most: shorter, isFromEnd: false)
    let tail = try Self.commonLength(of: keys, most: shorter - head, isFromEnd: true)
    pairEnds(head: head, tail: tail)
    let bytesPerRow = 24
    let slices =
      (keys.old.count + keys.new.count - 2 * (head + tail)) * bytesPerRow / max(MemoryPool.share, MemoryPool.limit / 8)
      + 1
    var repeats = Sides(old: 0, new: 0)
    for slice in 0..<slices {
      try work.check()
      work.report(Double(slice) / Double(slices))
      let own = try keys.map { try Self.slice(slice, of: slices, in: $0, rows: head..<$0.count - tail) }
      var part = Pairing(counts: own.map(\.rows.count))
      let found = part.match(
        own.old.keys.contents, 0..<own.old.rows.count, own.new.keys.contents, 0..<own.new.rows.count)
      repeats = Sides(old: repeats.old + found.old, new: repeats.new + found.new)
      for (new, old) in part.olds.enumerated() where old >= 0 {
        pair(old: Int(own.old.rows[Int(old)]), new: Int(own.new.rows[new]))
      }
      withExtendedLifetime(own) {}
    }
    duplicates = max(repeats.old, repeats.new)
    markMoves()
  }

  private init(counts: Sides<Int>) {
    olds = [Int32](repeating: Self.noRow, count: counts.new)
    news = [Int32](repeating: Self.noRow, count: counts.old)
    isMoved = [Bool](repeating: false, count: counts.new)
  }

  private static func commonLength(of keys: Sides<HashColumn>, most: Int, isFromEnd: Bool) throws -> Int {
    for start in stride(from: 0, to: most, by: HashColumn.pieceLength) {
      let end = min(most, start + HashColumn.pieceLength)
      let pieces = try keys.map { try $0.hashes(of: isFromEnd ? $0.count - end..<$0.count - start : start..<end) }
      let differs = { (offset: Int) in
        let index = isFromEnd ? end - start - 1 - offset : offset
        return pieces.old[index] != pieces.new[index]
      }
      if let offset = (0..<end - start).first(where: differs) { return start + offset }
    }
    return most
  }

  private static func slice(_ slice: Int, of slices: Int, in column: HashColumn, rows all: Range<Int>) throws
    -> (keys: Buffer<UInt64>, rows: Buffer<Int32>)
  {
    let (keys, rows) = (Buffer<UInt64>(), Buffer<Int32>())
    try column.forEachPiece(of: all) { piece, hashes in
      for (row, hash) in zip(piece, hashes) where Partitions.part(forHash: hash, among: slices) == slice {
        keys.append(hash)
        rows.append(Int32(truncatingIfNeeded: row))
      }
    }
    return (keys, rows)
  }

  private mutating func pairEnds(head: Int, tail: Int) {
    for index in 0..<head { pair(old: index, new: index) }
    for back in 0..<tail { pair(old: news.count - 1 - back, new: olds.count - 1 - back) }
  }

  /// Each row of `more` had no partner.
  mutating func add(_ more: [Sides<Int>]) {
    guard !more.isEmpty else { return }
    for rows in more { pair(old: rows.old, new: rows.new) }
    markMoves()
  }

  /// Whether a new row has a partner, and has not moved.
  func hasStayed(_ row: Int) -> Bool { olds[row] >= 0 && !isMoved[row] }

  @inline(__always) private mutating func pair(old: Int, new: Int) {
    olds[new] = Int32(truncatingIfNeeded: old)
    news[old] = Int32(truncatingIfNeeded: new)
  }

  /// Returns how many rows of each table repeat an earlier one's key.
  private mutating func match(
    _ old: UnsafeBufferPointer<UInt64>, _ oldRows: Range<Int>, _ new: UnsafeBufferPointer<UInt64>, _ newRows: Range<Int>
  ) -> Sides<Int> {
    var duplicates = 0
    // Each entry is the first old row of its key that is still free, or the last one once none is.
    let table = HashTable(expecting: oldRows.count)
    let sameKeyAfter = Buffer<Int32>(repeating: Self.noRow, count: old.count)
    @inline(__always) func find(_ key: UInt64) -> HashTable.Found { table.finder.find(key) { old[$0] == key } }
    for row in oldRows.reversed() {
      let upcoming = row &- Self.prefetchDistance
      if upcoming >= 0 { table.finder.prefetch(old[upcoming]) }
      let found = find(old[row])
      if let later = found.entry {
        duplicates += 1
        sameKeyAfter[row] = Int32(truncatingIfNeeded: later)
      }
      table.put(row, hash: old[row], at: found)
    }
    var unmatched: [UInt64] = []
    var repeats = 0
    var expected = oldRows.lowerBound
    let isUnique = duplicates == 0
    for row in newRows {
      // Most rows follow the one before, which spares the lookup.
      let isNext = isUnique && expected < oldRows.upperBound && old[expected] == new[row]
      let place = isNext ? nil : find(new[row])
      let found = isNext ? expected : place?.entry ?? -1
      if found < 0 {
        unmatched.append(new[row])
      } else if news[found] >= 0 {
        repeats += 1
      } else {
        pair(old: found, new: row)
        expected = found + 1
        if let place, sameKeyAfter[found] >= 0 { table.put(Int(sameKeyAfter[found]), hash: new[row], at: place) }
      }
    }
    let unmatchedRepeats = unmatched.count - Set(unmatched).count
    return Sides(old: duplicates, new: repeats + unmatchedRepeats)
  }

  /// The longest run of pairs that is in the same order in both tables stays; the rest have moved.
  private mutating func markMoves() {
    let paired = olds.lazy.filter { $0 >= 0 }
    guard zip(paired, paired.dropFirst()).contains(where: { $0 > $1 }) else { return }
    // Patience sorting: `ends[n]` is the row that ends the best run of n + 1, and `before` links each run backwards.
    var ends: [Int32] = []
    ends.reserveCapacity(olds.count)
    var before = [Int32](repeating: Self.noRow, count: olds.count)
    for (row, old) in olds.enumerated() where old >= 0 {
      let isLongest = ends.last.map { olds[Int($0)] < old } ?? true
      let length = isLongest ? ends.count : ends.indices.firstIndex { olds[Int(ends[$0])] > old }
      if length > 0 { before[row] = ends[length - 1] }
      if isLongest { ends.append(Int32(row)) } else { ends[length] = Int32(row) }
      isMoved[row] = true
    }
    var row = ends.last ?? Self.noRow
    while row >= 0 {
      isMoved[Int(row)] = false
      row = before[Int(row)]
    }
  }
}
