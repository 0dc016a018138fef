extension String {
  private static let escapeLength: Int = "%20".utf8.count

  /// Writers spell a slash as `%2F`. Where that reading gives no UTF-8, the signs were meant as they are.
  package var withoutPercentEscapes: String {
    var bytes: [UInt8] = []
    var rest = Array(utf8)[...]
    while let byte = rest.first {
      let escaped = Self.escapedByte(at: rest)
      bytes.append(escaped ?? byte)
      rest = rest.dropFirst(escaped == nil ? 1 : Self.escapeLength)
    }
    return String(validating: bytes, as: UTF8.self) ?? self
  }

  private static func escapedByte(at text: ArraySlice<UInt8>) -> UInt8? {
    guard text.first == "%", text.count >= escapeLength else { return nil }
    let digits = String(decoding: text.prefix(escapeLength).dropFirst(), as: UTF8.self)
    return digits.allSatisfy(\.isHexDigit) ? UInt8(digits, radix: 16) : nil
  }
}
