import SheetBase

/// Up to eight digits with at most one mark, read all at once, so that no branch depends on their length.
@usableFromInline struct ShortDigits {
  /// The value of one digit in each byte: the first lowest, after as many zeros as make eight.
  @usableFromInline let digits: UInt64
  @usableFromInline let exponent: Int

  /// From the first `count` bytes of `word`. Nil where they are anything else.
  @inlinable @inline(__always) init?(_ word: UInt64, count: Int, mark: UInt8) {
    guard count > 0, count <= 8 else { return nil }
    let eachByte: UInt64 = 0x0101_0101_0101_0101
    let zero = UInt8(ascii: "0")
    let unusedBits = UInt64(truncatingIfNeeded: 64 &- count &* 8)
    let values = (word ^ (eachByte &* UInt64(zero))) &<< unusedBits
    // The sum sets the top bit of each byte from 10 up.
    let nonDigits = ((values &+ eachByte &* (0x80 - 10)) | values) & (eachByte &* 0x80)
    guard nonDigits != 0 else {
      digits = values
      exponent = 0
      return
    }
    let markShift = UInt64(truncatingIfNeeded: nonDigits.trailingZeroBitCount &- 7)
    let isOnlyOne = nonDigits & (nonDigits &- 1) == 0
    guard isOnlyOne, UInt8(truncatingIfNeeded: values &>> markShift) == mark ^ zero, count > 1 else { return nil }
    let afterMark = values & (~0xFF &<< markShift)
    let beforeMark = values & ~(UInt64.max &<< markShift)
    digits = afterMark | (beforeMark &<< 8)
    exponent = Int(truncatingIfNeeded: markShift &>> 3) &- 7
  }

  /// Neighbouring digits are joined into pairs, fours and then all eight.
  @inlinable @inline(__always) static func value(of digits: UInt64) -> UInt64 {
    let pairs = ((digits &* (10 << 8 + 1)) &>> 8) & 0x00FF_00FF_00FF_00FF
    let fours = ((pairs &* (100 << 16 + 1)) &>> 16) & 0x0000_FFFF_0000_FFFF
    return (fours &* (10_000 << 32 + 1)) &>> 32
  }
}

extension Numeral {
  /// The value of a sign and up to eight digits with at most one mark, which lie in a `Buffer`; else nil.
  @inlinable @inline(__always) package static func short(_ text: Bytes, mark: UInt8) -> (digits: Int, exponent: Int)? {
    guard let first = text.first, let base = text.baseAddress else { return nil }
    let signLength = first == "-" ? 1 : 0
    let word = UnsafeRawPointer(base + signLength).loadUnaligned(as: UInt64.self)
    guard let short = ShortDigits(word, count: text.count &- signLength, mark: mark) else { return nil }
    let size = Int(truncatingIfNeeded: ShortDigits.value(of: short.digits))
    return (signLength == 1 ? 0 &- size : size, short.exponent)
  }
}
