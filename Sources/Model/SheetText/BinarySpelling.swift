import SheetBase

extension Buffer where Element == UInt8 {
  /// A value of bytes: as text where they are UTF-8, else `\x` and hex digits.
  package func append(textOrHex bytes: Bytes) {
    guard !bytes.isASCII, bytes.firstInvalidUTF8 != nil else { return append(bytes) }
    append("\\x")
    for byte in bytes { appendHex(of: byte) }
  }
}
