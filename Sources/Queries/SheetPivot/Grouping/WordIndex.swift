import SheetBase

/// Numbers 64-bit words in the order in which they are first seen. One thread at a time.
final class WordIndex {
  /// By their numbers.
  let words: Buffer<UInt64> = Buffer()
  private let numbering: Numbering = Numbering()

  var count: Int { words.count }
  var byteCount: Int { numbering.byteCount + words.capacity * MemoryLayout<UInt64>.stride }

  @inline(__always) func number(of word: UInt64) -> UInt32 {
    numbering.finder.find(Self.hash(word)) { words[$0] == word } ?? add(word)
  }

  @inline(never) private func add(_ word: UInt64) -> UInt32 {
    words.append(word)
    return numbering.add { [words] in Self.hash(words[$0]) }
  }

  /// Both halves of the product are used, so that pairs of small numbers do not crowd together.
  @inline(__always) private static func hash(_ word: UInt64) -> UInt64 {
    let product = word.multipliedFullWidth(by: .goldenRatio)
    return (product.high ^ product.low) &* .goldenRatio
  }
}

/// Two numbers as one word, which sorts by the first and then by the second.
extension UInt64 {
  @inline(__always) init(first: UInt32, second: UInt32) { self = UInt64(first) &<< UInt32.bitWidth | UInt64(second) }

  @inline(__always) var first: UInt32 { UInt32(truncatingIfNeeded: self &>> UInt32.bitWidth) }
  @inline(__always) var second: UInt32 { UInt32(truncatingIfNeeded: self) }
}
