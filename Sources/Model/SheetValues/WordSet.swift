/// A few words of at most eight bytes, looked up as `Bytes.packed` gives them.
struct WordSet: Sendable {
  private let words: [UInt64]
  /// One bit for each word's hash, which turns most other text away at once.
  private var sieve: [UInt64] = Array(repeating: 0, count: 8)

  /// `list` has spaces between the words.
  init(_ list: String) {
    self.init(packed: list.utf8.split(separator: .space).map { $0.reversed().reduce(0) { $0 << 8 | UInt64($1) } })
  }

  init(packed: [UInt64]) {
    words = packed
    for word in packed {
      let bit = Self.sieveBit(of: word)
      sieve[bit.index] |= bit.mask
    }
  }

  func contains(_ word: UInt64) -> Bool {
    let bit = Self.sieveBit(of: word)
    return sieve[bit.index] & bit.mask != 0 && words.contains(word)
  }

  /// A hash of nine bits picks one of the sieve's 512.
  private static func sieveBit(of word: UInt64) -> (index: Int, mask: UInt64) {
    let hash = (word &* .goldenRatio) >> (64 - 9)
    return (Int(truncatingIfNeeded: hash / 64), 1 &<< (hash % 64))
  }
}
