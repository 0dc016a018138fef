import SheetBase

extension Buffer where Element == UInt8 {
  /// Decodes, in place from `start` on, the `_xHHHH_` that stand for UTF-16 units which XML cannot hold.
  func decodeEscapes(from start: Int = 0) {
    guard count - start >= 7, var read = contents.position(of: UInt8(ascii: "_"), from: start) else { return }
    var written = read
    while read < count {
      guard var value = escapedUnit(at: read) else {
        base[written] = base[read]
        (read, written) = (read + 1, written + 1)
        continue
      }
      read += 7
      if value & 0xFC00 == 0xD800, let low = escapedUnit(at: read), low & 0xFC00 == 0xDC00 {
        value = 0x10000 + (value & 0x3FF) << 10 + low & 0x3FF
        read += 7
      }
      UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { byte in
        base[written] = byte
        written += 1
      }
    }
    count = written
  }

  private func escapedUnit(at index: Int) -> UInt32? {
    guard index + 7 <= count, base[index] == "_", base[index + 1] == "x", base[index + 6] == "_" else { return nil }
    let digits = contents.part(index + 2, index + 6)
    return digits.allSatisfy { $0.isDigit || $0.isLetter } ? UInt32(digits.string, radix: 16) : nil
  }
}

extension String {
  var decodingEscapes: String {
    let buffer = Buffer<UInt8>()
    buffer.append(self)
    buffer.decodeEscapes()
    return withExtendedLifetime(buffer) { buffer.contents.string }
  }
}
