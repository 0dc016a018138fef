import SheetBase
import SheetText
import SheetValues

/// Writes values as bytes that sort as the values do, with empty and unreadable ones last in both directions.
package struct KeyWriter {
  /// The first byte of a value's key.
  private static var readableTag: UInt8 { 1 }
  private static var unreadableTag: UInt8 { 2 }
  /// Follows a zero inside a spelling, so that two zeros can end one.
  private static var zeroEscape: UInt8 { .max }

  package let normalizer: TextNormalizer = TextNormalizer()

  package init() {}

  /// `text` is trimmed. Returns whether it was readable.
  @inline(__always) package func append(_ text: Bytes, type: ValueType, isDescending: Bool, to key: Buffer<UInt8>)
    -> Bool
  {
    let start = key.count + 1
    key.append(Self.readableTag)
    if type.kind != .text {
      type.appendExactKey(text, to: key)
    } else if !text.isEmpty {
      normalizer.appendSortKey(text, to: key)
      key.append(0)
    }
    guard key.count > start else {
      key[start - 1] = Self.unreadableTag
      return false
    }
    if isDescending { for index in start..<key.count { key[index] = ~key[index] } }
    return true
  }

  /// As `append`, but values tie only if they are spelled alike. `value` is what `spelling` stands for.
  package func appendDistinct(
    _ spelling: Bytes, value: Bytes, type: ValueType, isDescending: Bool, to key: Buffer<UInt8>
  )
    -> Bool
  {
    let isReadable = append(value, type: type, isDescending: isDescending, to: key)
    if !isReadable { _ = append(spelling, type: .text, isDescending: false, to: key) }
    let canonical = normalizer.canonical(spelling)
    for byte in canonical {
      key.append(byte)
      if byte == 0 { key.append(Self.zeroEscape) }
    }
    key.append(0, times: 2)
    withUnsafeBytes(of: canonical.hash()) { $0.withMemoryRebound(to: UInt8.self) { key.append($0) } }
    return isReadable
  }

  /// Makes the hash that a distinct key ends with stand for the `earlier` keys of its row too, and returns it.
  @inline(__always) static func joinIdentity(endingIn key: Buffer<UInt8>, to earlier: UInt64) -> UInt64 {
    let joined = Sections.identity(joining: identity(in: key.contents), to: earlier)
    UnsafeMutableRawPointer(key.base + key.count - MemoryLayout<UInt64>.size).storeBytes(of: joined, as: UInt64.self)
    return joined
  }

  /// The hash of the spelling that a distinct key ends with, which is the same in either direction.
  static func identity(in key: Bytes) -> UInt64 { key.part(from: key.count - MemoryLayout<UInt64>.size).packed }
}
