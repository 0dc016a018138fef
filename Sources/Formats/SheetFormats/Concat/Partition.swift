import SheetBase

/// What a folder named like `year=2025` says of the rows in it.
struct Partition: Sendable {
  /// What Hive and its kin write for a null.
  private static let nullValue: String = "__HIVE_DEFAULT_PARTITION__"
  private static let escapeLength: Int = "%20".utf8.count

  let name: String
  /// Empty for a null.
  let value: String

  /// Those of the folders on a file's path, outermost first.
  static func all(of path: String) -> [Partition] {
    path.utf8.split(separator: UInt8(ascii: "/")).dropLast().compactMap { Partition(folder: Array($0)) }
  }

  private init?(folder: [UInt8]) {
    guard let sign = folder.firstIndex(of: UInt8(ascii: "=")), sign > 0 else { return nil }
    name = Self.unescaped(folder[..<sign])
    let text = Self.unescaped(folder[sign...].dropFirst())
    value = text == Self.nullValue ? "" : text
  }

  /// Writers spell a slash as `%2F`. Where that reading gives no UTF-8, the signs were meant as they are.
  private static func unescaped(_ text: ArraySlice<UInt8>) -> String {
    var bytes: [UInt8] = []
    var rest = text
    while let byte = rest.first {
      let escaped = escapedByte(at: rest)
      bytes.append(escaped ?? byte)
      rest = rest.dropFirst(escaped == nil ? 1 : escapeLength)
    }
    return String(validating: bytes, as: UTF8.self) ?? String(decoding: text, as: UTF8.self)
  }

  private static func escapedByte(at text: ArraySlice<UInt8>) -> UInt8? {
    guard text.first == "%", text.count >= escapeLength else { return nil }
    let digits = String(decoding: text.prefix(escapeLength).dropFirst(), as: UTF8.self)
    return digits.allSatisfy(\.isHexDigit) ? UInt8(digits, radix: 16) : nil
  }
}
