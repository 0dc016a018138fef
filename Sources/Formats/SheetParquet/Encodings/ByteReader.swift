import SheetBase
import SheetColumns
import SheetPlatform

/// Takes values from the front of some bytes, and never reads past their end.
struct ByteReader {
  struct EndOfData: Error, CustomStringConvertible {
    var description: String { "its data ends too soon" }
  }

  let bytes: Bytes
  private(set) var position: Int = 0

  init(_ bytes: Bytes) { self.bytes = bytes }

  var rest: Bytes { bytes.part(from: position) }

  @inline(__always) mutating func byte() throws -> UInt8 {
    guard position < bytes.count else { throw EndOfData() }
    defer { position &+= 1 }
    return bytes[position]
  }

  @inline(__always) mutating func take(_ count: Int) throws -> Bytes {
    guard count >= 0, count <= bytes.count &- position else { throw EndOfData() }
    defer { position &+= count }
    return bytes.part(position, position &+ count)
  }

  /// Four bytes, the lowest first.
  @inline(__always) mutating func word() throws -> UInt32 { try take(MemoryLayout<UInt32>.size).load() }

  /// Bytes that follow their count.
  @inline(__always) mutating func takeCounted() throws -> Bytes { try take(Int(word())) }

  /// Seven bits from each byte, the lowest first, up to a byte whose top bit is clear.
  @inline(__always) mutating func varint() throws -> UInt64 {
    var value: UInt64 = 0
    var shift: UInt64 = 0
    while shift < UInt64.bitWidth {
      let next = try byte()
      value |= UInt64(next & 0x7F) &<< shift
      if next.isASCII { return value }
      shift &+= 7
    }
    throw Failure("a number has too many digits")
  }

  /// A varint whose lowest bit is its sign.
  @inline(__always) mutating func zigzag() throws -> Int {
    let value = try varint()
    return Int(truncatingIfNeeded: (value &>> 1) ^ (0 &- (value & 1)))
  }

  /// A varint that counts something.
  @inline(__always) mutating func count() throws -> Int {
    let value = try varint()
    guard value <= UInt32.max else { throw Failure("a count is too large") }
    return Int(value)
  }
}
