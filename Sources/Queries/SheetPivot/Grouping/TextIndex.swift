import SheetBase

/// Numbers texts in the order in which they are first seen, and keeps them. One thread at a time may add to it.
final class TextIndex: @unchecked Sendable {
  private static var bytesInTwoWords: Int { 2 * MemoryLayout<UInt64>.size }

  private let bytes: Buffer<UInt8> = Buffer()
  /// Where each text starts in `bytes`, and then where the next one would.
  private let starts: Buffer<Int> = Buffer(repeating: 0, count: 1)
  private let numbering: Numbering = Numbering()

  var count: Int { numbering.count }
  var byteCount: Int { numbering.byteCount + bytes.capacity + starts.capacity * MemoryLayout<Int>.stride }

  /// It lives until the next text is added.
  @inline(__always) subscript(number: Int) -> Bytes {
    Bytes(start: bytes.base + starts[number], count: starts[number &+ 1] &- starts[number])
  }

  /// `text` lies in a `Buffer`.
  @inline(__always) func number(of text: Bytes) -> UInt32 {
    numbering.find(text.hash()) { Self.isSame(self[$0], text) } ?? add(text)
  }

  @inline(never) private func add(_ text: Bytes) -> UInt32 {
    bytes.append(text)
    starts.append(bytes.count)
    return numbering.add { self[$0].hash() }
  }

  @inline(__always) private static func isSame(_ left: Bytes, _ right: Bytes) -> Bool {
    guard left.count == right.count else { return false }
    return left.count <= bytesInTwoWords ? left.paddedWords == right.paddedWords : left.equals(right)
  }
}
