/// Numbers 64-bit words in the order in which they are first seen. One thread at a time.
@usableFromInline package final class WordIndex {
  /// By their numbers.
  @usableFromInline package let words: Buffer<UInt64> = Buffer()
  @usableFromInline let table: HashTable = .roomy()

  package init() {}

  @inlinable package var count: Int { words.count }
  package var byteCount: Int { table.byteCount + words.capacity * MemoryLayout<UInt64>.stride }

  @inlinable @inline(__always) package func contains(_ word: UInt64) -> Bool { find(word).entry != nil }

  @inlinable @inline(__always) package func number(of word: UInt64) -> UInt32 {
    let found = find(word)
    return found.entry.map(UInt32.init(truncatingIfNeeded:)) ?? add(word, at: found.slot)
  }

  @inlinable @inline(__always) package func find(_ word: UInt64) -> HashTable.Found {
    table.finder.find(Self.hash(word)) { words[$0] == word }
  }

  @usableFromInline @inline(never) func add(_ word: UInt64, at slot: Int) -> UInt32 {
    table.insert(words.count, hash: Self.hash(word), at: slot)
    words.append(word)
    return UInt32(truncatingIfNeeded: words.count &- 1)
  }

  /// Both halves of the product are used, so that pairs of small numbers do not crowd together.
  @inlinable @inline(__always) static func hash(_ word: UInt64) -> UInt64 {
    let product = word.multipliedFullWidth(by: .goldenRatio)
    return (product.high ^ product.low) &* .goldenRatio
  }
}

/// Two numbers as one word, which sorts by the first and then by the second.
extension UInt64 {
  @inlinable @inline(__always) package init(first: UInt32, second: UInt32) {
    self = UInt64(first) &<< UInt32.bitWidth | UInt64(second)
  }

  @inlinable @inline(__always) package var first: UInt32 { UInt32(truncatingIfNeeded: self &>> UInt32.bitWidth) }
  @inlinable @inline(__always) package var second: UInt32 { UInt32(truncatingIfNeeded: self) }
}
