import SheetTable
import SheetWork

/// A set of row indexes at one bit each, which also counts and finds its members by rank.
package struct RowSet: Equatable, Sendable {
  /// Some rows that follow each other, at one bit each.
  struct Run {
    fileprivate let firstRow: Int
    fileprivate let words: [UInt64]

    /// Multiplying eight bytes of 0 or 1 by this gathers them as the bits of the top byte.
    private static var gatherer: UInt64 { 0x0102_0408_1020_4080 }

    init(_ areMembers: [Bool], firstRow: Int) {
      self.firstRow = firstRow
      var words = [UInt64](repeating: 0, count: RowSet.wordIndex(of: areMembers.count) + 1)
      let octets = areMembers.count / UInt8.bitWidth
      areMembers.withUnsafeBytes { flags in
        words.withUnsafeMutableBytes { target in
          for octet in 0..<octets {
            let eight = flags.loadUnaligned(fromByteOffset: octet &* UInt8.bitWidth, as: UInt64.self)
            target[octet] = UInt8(truncatingIfNeeded: (eight &* Self.gatherer) &>> (UInt64.bitWidth - UInt8.bitWidth))
          }
        }
      }
      for row in octets * UInt8.bitWidth..<areMembers.count where areMembers[row] {
        words[RowSet.wordIndex(of: row)] |= RowSet.bit(of: row)
      }
      self.words = words
    }
  }

  package private(set) var count: Int = 0
  private var words: [UInt64] = []
  /// How many members come before each group of words.
  private var ranks: [Int] = []

  package init() {}

  /// From members in any order.
  package init(_ rows: some Sequence<Int>) {
    for row in rows {
      let index = Self.wordIndex(of: row)
      if index >= words.count { words += repeatElement(0, count: index + 1 - words.count) }
      words[index] |= Self.bit(of: row)
    }
    for (index, word) in words.enumerated() {
      if Self.startsGroup(index) { ranks.append(count) }
      count += word.nonzeroBitCount
    }
  }

  /// `row` is above every member.
  @inline(__always) package mutating func append(_ row: Int) { append(Self.bit(of: row), at: Self.wordIndex(of: row)) }

  /// `run` is above every member.
  mutating func append(_ run: Run) {
    let firstIndex = Self.wordIndex(of: run.firstRow)
    let shift = run.firstRow % UInt64.bitWidth
    for (offset, word) in run.words.enumerated() where word != 0 {
      append(word << shift, at: firstIndex + offset)
      append(word >> (UInt64.bitWidth - shift), at: firstIndex + offset + 1)
    }
  }

  @inline(__always) private mutating func append(_ bits: UInt64, at index: Int) {
    guard bits != 0 else { return }
    while words.count <= index {
      if Self.startsGroup(words.count) { ranks.append(count) }
      words.append(0)
    }
    words[index] |= bits
    count += bits.nonzeroBitCount
  }

  @inline(__always) package func contains(_ row: Int) -> Bool {
    let index = Self.wordIndex(of: row)
    return index < words.count && words[index] & Self.bit(of: row) != 0
  }

  /// How many members are below `row`.
  package func rank(_ row: Int) -> Int {
    let index = Self.wordIndex(of: row)
    guard index < words.count else { return count }
    let group = index >> Self.groupShift
    let lowerBits = Self.bit(of: row) &- 1
    var rank = ranks[group] + (words[index] & lowerBits).nonzeroBitCount
    for earlier in (group << Self.groupShift)..<index { rank += words[earlier].nonzeroBitCount }
    return rank
  }

  /// The member that has `rank` members below it.
  package subscript(rank: Int) -> Int {
    let group = ranks.indices.firstIndex { ranks[$0] > rank } - 1
    var index = group << Self.groupShift
    var toSkip = rank - ranks[group]
    while words[index].nonzeroBitCount <= toSkip {
      toSkip -= words[index].nonzeroBitCount
      index += 1
    }
    var word = words[index]
    for _ in 0..<toSkip { word &= word - 1 }
    return Self.lowestRow(in: word, at: index)
  }

  package func overlaps(_ rows: Range<Int>) -> Bool { rank(rows.upperBound) > rank(rows.lowerBound) }

  /// From the lowest member to just past the highest.
  package var bounds: Range<Int> { count == 0 ? 0..<0 : self[0]..<self[count - 1] + 1 }

  package func forEachMember(_ body: (Int) -> Void) {
    for (index, var word) in words.enumerated() {
      while word != 0 {
        body(Self.lowestRow(in: word, at: index))
        word &= word - 1
      }
    }
  }

  /// A word holds 64 rows, and a group 8 words.
  @inline(__always) private static var wordShift: Int { 6 }
  @inline(__always) private static var groupShift: Int { 3 }

  @inline(__always) private static func wordIndex(of row: Int) -> Int { row >> wordShift }

  @inline(__always) private static func bit(of row: Int) -> UInt64 { 1 &<< UInt64(row & (UInt64.bitWidth - 1)) }

  @inline(__always) private static func startsGroup(_ index: Int) -> Bool { index & ((1 << groupShift) - 1) == 0 }

  @inline(__always) private static func lowestRow(in word: UInt64, at index: Int) -> Int {
    (index << wordShift) + word.trailingZeroBitCount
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
  /// Visits the block's rows that are in `kept`, by their index in the block.
  @inline(__always) package func forEachRow(in kept: RowSet?, _ body: (Int) throws -> Void) rethrows {
    guard let kept else {
      for row in 0..<count { try body(row) }
      return
    }
    for row in 0..<count where kept.contains(firstRow &+ row) { try body(row) }
  }
}
