import SheetBase

/// Eight bytes of a text, tested all at once. Each test leaves its answer in the top bit of each byte.
struct EightBytes {
  static var count: Int { 8 }
  private static var eachByte: UInt64 { 0x0101_0101_0101_0101 }
  private static var topBit: UInt8 { 0x80 }
  private static var topBits: UInt64 { eachByte &* UInt64(topBit) }

  private let word: UInt64

  @inline(__always) init(_ text: Bytes, at start: Int) { word = text.part(start, start &+ Self.count).packed }

  @inline(__always) var isPrintableASCII: Bool { between(" ", and: "~") & ~word == Self.topBits }

  /// Only for ASCII.
  @inline(__always) var lowercased: UInt64 { word | between("A", and: "Z") / UInt64(Self.topBit / .lowercaseBit) }

  /// Only for ASCII.
  @inline(__always) var countBeforeDigit: Int { between("0", and: "9").trailingZeroBitCount / UInt8.bitWidth }

  /// No sum of an ASCII byte carries into the next.
  @inline(__always) private func between(_ first: Unicode.Scalar, and last: Unicode.Scalar) -> UInt64 {
    let fromFirst = word &+ Self.eachByte &* UInt64(Self.topBit &- UInt8(ascii: first))
    let pastLast = word &+ Self.eachByte &* UInt64(Self.topBit &- 1 &- UInt8(ascii: last))
    return fromFirst & ~pastLast & Self.topBits
  }
}
