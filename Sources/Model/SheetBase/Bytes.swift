import SheetPlatform

/// Borrowed UTF-8. It lives only as long as the block or buffer that it points into.
@usableFromInline package typealias Bytes = UnsafeBufferPointer<UInt8>

extension Bytes {
  @inlinable package static var none: Bytes { Bytes(start: nil, count: 0) }

  @inlinable package var string: String { String(decoding: self, as: UTF8.self) }

  @inlinable @inline(__always) package init(literal: StaticString) {
    self.init(start: literal.utf8Start, count: literal.utf8CodeUnitCount)
  }

  @inlinable @inline(__always) package func part(_ start: Int, _ end: Int) -> Bytes {
    Bytes(start: baseAddress?.advanced(by: start), count: end &- start)
  }

  @inlinable @inline(__always) package func part(from start: Int) -> Bytes { part(start, count) }

  /// Without its outer white space and colour codes: the part that is a value.
  @inlinable @inline(__always) package var trimmed: Bytes {
    guard count > 0 else { return self }
    let last = self[count &- 1]
    let isSurelyBare = self[0] > .space && last > .space && last != ColourCode.finalByte
    return _fastPath(isSurelyBare) ? self : withoutOuterBlanksAndColours
  }

  @inlinable package var withoutOuterBlanks: Bytes {
    var start = 0
    var end = count
    while start < end, self[start].isBlank { start &+= 1 }
    while start < end, self[end &- 1].isBlank { end &-= 1 }
    return part(start, end)
  }

  @inlinable package var isASCII: Bool {
    var seen: UInt8 = 0
    for byte in self { seen |= byte }
    return seen.isASCII
  }

  @inlinable package func position(of byte: UInt8, from start: Int = 0) -> Int? {
    guard let base = baseAddress, start < count else { return nil }
    return Memory.offset(of: byte, at: base + start, count: count - start).map { start + $0 }
  }

  /// Negative, zero or positive, as `memcmp` orders them; a prefix comes first.
  @inlinable package func compare(_ other: Bytes) -> Int {
    guard let mine = baseAddress, let theirs = other.baseAddress else { return count - other.count }
    let order = Memory.compare(mine, theirs, count: Swift.min(count, other.count))
    return order != 0 ? order : count - other.count
  }

  @inlinable package func equals(_ other: Bytes) -> Bool {
    count == other.count && (baseAddress == other.baseAddress || compare(other) == 0)
  }

  /// Up to eight bytes as one word, first byte lowest, padded with zeros.
  @inlinable @inline(__always) package var packed: UInt64 {
    guard let base = baseAddress.map(UnsafeRawPointer.init), count > 0 else { return 0 }
    if count > 8 { return base.loadUnaligned(as: UInt64.self) }
    // The loads may overlap, which does no harm and spares a loop.
    if count >= 4 {
      let head = UInt64(base.loadUnaligned(as: UInt32.self))
      let tail = UInt64(base.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self))
      return head | tail.movedUp(bytes: count &- 4)
    }
    let middle = count &>> 1
    let last = count &- 1
    return UInt64(self[0]) | UInt64(self[middle]).movedUp(bytes: middle) | UInt64(self[last]).movedUp(bytes: last)
  }

  /// Up to sixteen bytes as two words, padded with zeros. Only for bytes that lie in a `Buffer`.
  @inlinable @inline(__always) package var paddedWords: (UInt64, UInt64) {
    guard let base = baseAddress.map(UnsafeRawPointer.init) else { return (0, 0) }
    // A literal, since a table in another module would cost a call. Each 1 becomes a byte of the mask.
    let ones: StaticString = """
      \u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\u{1}\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0
      """
    let mask = UnsafeRawPointer(ones.utf8Start + (16 &- count)).loadUnaligned(as: (UInt64, UInt64).self)
    let words = base.loadUnaligned(as: (UInt64, UInt64).self)
    return (words.0 & (mask.0 &* 0xFF), words.1 & (mask.1 &* 0xFF))
  }

  /// The most bytes that `paddedWords` holds.
  @inlinable package static var mostPadded: Int { 16 }

  /// Both lie in a `Buffer`.
  @inlinable @inline(__always) package func equalsInBuffer(_ other: Bytes) -> Bool {
    guard count == other.count else { return false }
    guard _fastPath(count <= Self.mostPadded) else { return equals(other) }
    let mine = paddedWords
    let theirs = Bytes(start: other.baseAddress, count: count).paddedWords
    return (mine.0 ^ theirs.0) | (mine.1 ^ theirs.1) == 0
  }

  /// A 64-bit hash of bytes that lie in a `Buffer`. Passing one hash as the next one's seed hashes a run of cells.
  @inlinable @inline(__always) package func hash(seed: UInt64 = 0) -> UInt64 {
    // The constants are arbitrary, with about half of their bits set.
    func mix(_ words: (UInt64, UInt64), _ state: UInt64) -> UInt64 {
      let left = words.0 ^ 0xA076_1D64_78BD_642F
      let right = words.1 ^ state ^ 0xE703_7ED1_A0B4_28DB
      let product = left.multipliedFullWidth(by: right)
      return product.high ^ product.low
    }
    var state = seed &+ UInt64(truncatingIfNeeded: count) &* .goldenRatio
    if _fastPath(count <= Self.mostPadded) { return mix(paddedWords, state) }
    var offset = 0
    while offset &+ 16 < count {
      state = mix(part(offset, offset &+ 16).paddedWords, state)
      offset &+= 16
    }
    return mix(part(from: offset).paddedWords, state)
  }
}

extension UInt64 {
  /// Two to the 64th over the golden ratio. Multiplying by it spreads similar values over the high bits.
  @inlinable package static var goldenRatio: UInt64 { 0x9E37_79B9_7F4A_7C15 }

  @inlinable @inline(__always) func movedUp(bytes: Int) -> UInt64 { self &<< UInt64(truncatingIfNeeded: bytes &* 8) }
}

extension String {
  @inlinable package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    var copy = self
    return try copy.withUTF8(body)
  }

  @inlinable package var trimmed: String {
    withBytes { bytes in
      let inner = bytes.trimmed
      return inner.count == bytes.count ? self : inner.string
    }
  }

  package var withoutOuterBlanks: String { withBytes { $0.withoutOuterBlanks.string } }
}

extension FixedWidthInteger {
  /// The lowest first.
  package var bytes: [UInt8] { withUnsafeBytes(of: littleEndian) { Array($0) } }
}
