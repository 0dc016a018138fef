import SheetBase

extension Buffer where Element == UInt8 {
  /// A value of bytes: as text where they are UTF-8, else `\x` and hex digits.
  package func append(textOrHex bytes: Bytes) {
    guard !bytes.isASCII, bytes.firstInvalidUTF8 != nil else { return append(bytes) }
    append("\\x")
    for byte in bytes { appendHex(of: byte) }
  }

  /// Sixteen bytes in their usual form.
  package func append(uuid: Bytes) {
    let groupStarts = [4, 6, 8, 10]
    for (index, byte) in uuid.enumerated() {
      if groupStarts.contains(index) { append(UInt8(ascii: "-")) }
      appendHex(of: byte)
    }
  }
}
