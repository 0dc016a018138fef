import SheetTable
import SheetWork

/// A set of row indexes at one bit each, which also counts and finds its members by rank.
package struct RowSet: Equatable, Sendable {
  package private(set) var count: Int = 0
  private var words: [UInt64] = []
  /// How many members come before each group of eight words.
  private var ranks: [Int] = []

  package init() {}

  /// From members in any order.
  package init(_ rows: some Sequence<Int>) {
    for row in rows {
      if row >> 6 >= words.count { words += repeatElement(0, count: row >> 6 + 1 - words.count) }
      words[row >> 6] |= 1 &<< UInt64(row & 63)
    }
    for (index, word) in words.enumerated() {
      if index & 7 == 0 { ranks.append(count) }
      count += word.nonzeroBitCount
    }
  }

  /// `row` is above every member.
  @inline(__always) package mutating func append(_ row: Int) {
    while words.count <= row >> 6 {
      if words.count & 7 == 0 { ranks.append(count) }
      words.append(0)
    }
    words[row >> 6] |= 1 &<< UInt64(row & 63)
    count += 1
  }

  @inline(__always) package func contains(_ row: Int) -> Bool {
    row >> 6 < words.count && words[row >> 6] &>> UInt64(row & 63) & 1 == 1
  }

  /// How many members are below `row`.
  package func rank(_ row: Int) -> Int {
    let word = row >> 6
    guard word < words.count else { return count }
    var rank = ranks[word >> 3] + (words[word] & (1 &<< UInt64(row & 63) &- 1)).nonzeroBitCount
    for index in word & ~7..<word { rank += words[index].nonzeroBitCount }
    return rank
  }

  /// The member that has `rank` members below it.
  package subscript(rank: Int) -> Int {
    let group = ranks.indices.firstIndex { ranks[$0] > rank } - 1
    var (index, left) = (group << 3, rank - ranks[group])
    while words[index].nonzeroBitCount <= left {
      left -= words[index].nonzeroBitCount
      index += 1
    }
    var word = words[index]
    for _ in 0..<left { word &= word - 1 }
    return index << 6 + word.trailingZeroBitCount
  }

  package func overlaps(_ rows: Range<Int>) -> Bool { rank(rows.upperBound) > rank(rows.lowerBound) }

  /// From the lowest member to just past the highest.
  package var bounds: Range<Int> { count == 0 ? 0..<0 : self[0]..<self[count - 1] + 1 }

  package func forEachMember(_ body: (Int) -> Void) {
    for (index, var word) in words.enumerated() {
      while word != 0 {
        body(index << 6 + word.trailingZeroBitCount)
        word &= word - 1
      }
    }
  }
}

extension Scan {
  /// Reads only the blocks that hold members of `kept`; nil stands for all rows.
  package init(_ table: any Table, columns: [ColumnID]?, only kept: RowSet?, _ work: WorkHandle) {
    self.init(table, columns: columns, work)
    guard let kept else { return }
    rows = kept.bounds
    wants = { kept.overlaps($0) }
  }
}

extension Block {
  /// Visits the block's rows that are in `kept`, by their place in the block.
  @inline(__always) package func forEachRow(in kept: RowSet?, _ body: (Int) throws -> Void) rethrows {
    guard let kept else {
      for row in 0..<count { try body(row) }
      return
    }
    for row in 0..<count where kept.contains(firstRow &+ row) { try body(row) }
  }
}
