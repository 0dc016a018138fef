import SheetBase

/// Says that fields are still as a well-formed CSV file has them: perhaps quoted, perhaps ending in CR.
@usableFromInline package struct Quoting: Equatable, Sendable {
  @usableFromInline package var quote: UInt8

  package init(quote: UInt8) { self.quote = quote }

  @inlinable @inline(__always) func unwrap(_ field: Bytes) -> (inner: Bytes, hasDoubledQuotes: Bool) {
    var end = field.count
    if end > 0, _slowPath(field[end &- 1] == .carriageReturn) { end &-= 1 }
    guard end > 1, field[0] == quote else { return (field.part(0, end), false) }
    let inner = field.part(1, end &- 1)
    return (inner, inner.position(of: quote) != nil)
  }

  /// `target` may be where `inner` itself lies.
  @usableFromInline package func undouble(_ inner: Bytes, into target: UnsafeMutablePointer<UInt8>) -> Bytes {
    var read = 0
    var written = 0
    while read < inner.count {
      let byte = inner[read]
      target[written] = byte
      written += 1
      read += byte == quote ? 2 : 1
    }
    return Bytes(start: target, count: written)
  }
}
