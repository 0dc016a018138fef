import SheetBase

extension Buffer where Element == UInt8 {
  /// A value of bytes: as text where they are UTF-8, else `\x` and hex digits.
  package func append(textOrHex bytes: Bytes) {
    guard !bytes.isASCII, bytes.firstInvalidUTF8 != nil else { return append(bytes) }
    append("\\x")
    for byte in bytes { appendHex(of: byte) }
  }

  /// The reverse of that.
  package func append(bytesSpelled text: Bytes) {
    let start = count
    guard text.starts(with: "\\x".utf8), text.count.isMultiple(of: 2) else { return append(text) }
    let bytes = stride(from: 2, to: text.count, by: 2).compactMap { UInt8(text.part($0, $0 + 2).string, radix: 16) }
    bytes.withUnsafeBufferPointer { append($0) }
    guard (bytes.count + 1) * 2 != text.count || contents.part(from: start).firstInvalidUTF8 == nil else { return }
    count = start
    append(text)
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
