import SheetBase
import SheetTable
import SheetText
import SheetValues

/// Writes values as bytes that sort as the values do, with empty and unreadable ones last in both directions.
package struct KeyWriter {
  /// The first byte of a value's key.
  private static var readableTag: UInt8 { 1 }
  private static var unreadableTag: UInt8 { 2 }
  private static var emptyTag: UInt8 { 3 }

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

  /// As `append`, but only cells of one group tie: equal numbers, dates and booleans, and else those spelled alike.
  package func appendDistinct(_ cell: SpelledValue, type: ValueType, isDescending: Bool, to key: Buffer<UInt8>) -> Bool
  {
    let start = key.count + 1
    key.append(Self.readableTag)
    guard !cell.appendIdentity(as: type, to: key) else {
      let hash = key.contents.part(from: start).hash()
      if isDescending { for index in start..<key.count { key[index] = ~key[index] } }
      key.append(bitsOf: hash)
      return true
    }
    key.count -= 1
    let isReadable = append(cell.value, type: type, isDescending: isDescending, to: key)
    if !isReadable { _ = append(cell.shown, type: .text, isDescending: false, to: key) }
    let canonical = normalizer.canonical(cell.shown)
    key.append(ended: canonical)
    key.append(bitsOf: canonical.hash())
    return isReadable
  }

  /// As `appendDistinct`, but all that stands for nothing is one group, and the last. Unless it is to be `whole`, only a
  /// start of the key is written, which some other groups may share.
  package func appendGroup(_ cell: SpelledValue, type: ValueType, whole: Bool = true, to key: Buffer<UInt8>) {
    guard type.isFilled(cell.value) else { return key.append(Self.emptyTag) }
    _ =
      whole
      ? appendDistinct(cell, type: type, isDescending: false, to: key)
      : append(cell.value, type: type, isDescending: false, to: key)
  }

  /// Makes the hash that a distinct key ends with stand for the `earlier` keys of its row too, and returns it.
  @inline(__always) static func joinIdentity(endingIn key: Buffer<UInt8>, to earlier: UInt64) -> UInt64 {
    let joined = Sections.identity(joining: identity(in: key.contents), to: earlier)
    UnsafeMutableRawPointer(key.base + key.count - MemoryLayout<UInt64>.size).storeBytes(of: joined, as: UInt64.self)
    return joined
  }

  /// The hash that a distinct key ends with, which is the same in either direction.
  static func identity(in key: Bytes) -> UInt64 { key.part(from: key.count - MemoryLayout<UInt64>.size).packed }
}

extension Buffer<UInt8> {
  /// Bytes that order as `text` does, whatever follows them: two zeros end it, and a mark follows any zero within.
  package func append(ended text: Bytes) {
    var rest = text
    while let zero = rest.position(of: 0) {
      append(rest.part(0, zero + 1))
      append(UInt8.max)
      rest = rest.part(from: zero + 1)
    }
    append(rest)
    append(bitsOf: UInt16(0))
  }
}
