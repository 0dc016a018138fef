/// A file's name or an argument is any bytes, and a `String` holds only UTF-8. So each other byte is kept as one of the
/// last 128 characters for private use, and is turned back on its way to the system.
extension String {
  package init(systemText start: UnsafePointer<CChar>) {
    let count = (0...).first { start[$0] == 0 } ?? 0
    self.init(systemBytes: UnsafeBufferPointer(start: start, count: count).map { UInt8(truncatingIfNeeded: $0) })
  }

  package init(systemBytes bytes: [UInt8]) {
    self = ""
    var rest = bytes[...]
    while let first = rest.first {
      let encoded = rest.prefix(Swift.max(1, (~first).leadingZeroBitCount))
      // One of those characters in the name itself is kept as its bytes, so that it comes back too.
      if let text = String(validating: encoded, as: UTF8.self), text.unicodeScalars.first?.escapedByte == nil {
        self += text
        rest = rest.dropFirst(encoded.count)
      } else {
        unicodeScalars.append(Unicode.Scalar(Unicode.Scalar.escapeBase + UInt32(first)) ?? "?")
        rest = rest.dropFirst()
      }
    }
  }

  package var systemBytes: [UInt8] { unicodeScalars.flatMap { $0.escapedByte.map { [$0] } ?? Array($0.utf8) } }

  /// As the C library takes it.
  var systemText: [CChar] { systemBytes.map(CChar.init(truncatingIfNeeded:)) + [0] }
}

extension Unicode.Scalar {
  fileprivate static var escapeBase: UInt32 { 0x10_FF00 }

  /// The byte of a name that it stands for, if it does.
  package var escapedByte: UInt8? { value >= Self.escapeBase + 0x80 ? UInt8(value - Self.escapeBase) : nil }
}
