import SheetBase

extension Buffer where Element == UInt8 {
  private static var escapeSize: Int { "_xHHHH_".utf8.count }

  /// From `start` on, replaces the `_xHHHH_` that stand for UTF-16 units which XML cannot hold.
  func decodeEscapes(from start: Int = 0) {
    guard count - start >= Self.escapeSize else { return }
    guard var read = contents.position(of: UInt8(ascii: "_"), from: start) else { return }
    var written = read
    func put(_ byte: UInt8) {
      base[written] = byte
      written += 1
    }
    while read < count {
      if let scalar = takeEscapedScalar(at: &read) {
        UTF8.encode(scalar, into: put)
      } else {
        put(base[read])
        read += 1
      }
    }
    count = written
  }

  /// Moves `index` past one escape, or past two that are a surrogate pair.
  private func takeEscapedScalar(at index: inout Int) -> Unicode.Scalar? {
    guard let first = escapedUnit(at: index) else { return nil }
    index += Self.escapeSize
    guard UTF16.isLeadSurrogate(first), let second = escapedUnit(at: index), UTF16.isTrailSurrogate(second) else {
      return Unicode.Scalar(first) ?? "\u{FFFD}"
    }
    index += Self.escapeSize
    // Each surrogate carries ten bits of how far the character lies beyond U+FFFF.
    let high = UInt32(first) & 0x3FF
    let low = UInt32(second) & 0x3FF
    return Unicode.Scalar(0x10000 + (high << 10) + low)
  }

  private func escapedUnit(at index: Int) -> UInt16? {
    let end = index + Self.escapeSize
    guard end <= count, base[index] == "_", base[index + 1] == "x", base[end - 1] == "_" else { return nil }
    let digits = contents.part(index + 2, end - 1)
    return digits.allSatisfy { $0.isDigit || $0.isLetter } ? UInt16(digits.string, radix: 16) : nil
  }
}

extension String {
  var decodingEscapes: String {
    let buffer = Buffer<UInt8>()
    buffer.append(self)
    buffer.decodeEscapes()
    return buffer.string
  }
}
