import SheetBase

/// The values of one field in some rows, laid out as Arrow has them. One thread at a time.
@usableFromInline package final class ColumnArray: @unchecked Sendable {
  package let field: ColumnField
  @usableFromInline package let isPresent: Buffer<Bool> = Buffer()
  /// A null takes the room of a value too, unless their sizes vary.
  @usableFromInline package let values: Buffer<UInt8> = Buffer()
  /// Of texts and lists: where each starts, and then where the next would.
  @usableFromInline package let starts: Buffer<Int32> = Buffer(repeating: 0, count: 1)
  package let children: [ColumnArray]
  private let width: Int

  package init(_ field: ColumnField) {
    self.field = field
    width = field.width
    children = field.children.map(ColumnArray.init)
  }

  @inlinable package var count: Int { isPresent.count }
  package var nullCount: Int { isPresent.contents.count { !$0 } }
  package var byteCount: Int { children.reduce(count + values.count + starts.count * 4) { $0 + $1.byteCount } }

  /// Of a text, or of a value that has that `width`.
  @inlinable @inline(__always) package func value(at index: Int, width: Int) -> Bytes {
    guard width == 0 else { return Bytes(start: values.base + index &* width, count: width) }
    return Bytes(start: values.base + Int(starts[index]), count: Int(starts[index &+ 1] &- starts[index]))
  }

  /// Of an array that has no children.
  package func removeLast() {
    isPresent.count -= 1
    if width == 0 { starts.count -= 1 }
    values.count = width == 0 ? Int(starts[count]) : count * width
  }

  package func appendNull() {
    isPresent.append(false)
    if width > 0 { return values.append(0, times: width) }
    guard field.kind == .object else { return starts.append(starts[starts.count - 1]) }
    for child in children { child.appendNull() }
  }

  @inlinable @inline(__always) package func append<Value: BitwiseCopyable>(_ value: Value) {
    isPresent.append(true)
    values.reserve(values.count &+ MemoryLayout<Value>.size)
    UnsafeMutableRawPointer(values.base + values.count).storeBytes(of: value, as: Value.self)
    values.count &+= MemoryLayout<Value>.size
  }

  @inlinable @inline(__always) package func append(text: Bytes) {
    values.append(text)
    endText()
  }

  /// Ends a text that was appended to `values`.
  @inlinable @inline(__always) package func endText() {
    isPresent.append(true)
    starts.append(Int32(truncatingIfNeeded: values.count))
  }

  /// Ends a list or an object whose parts were appended to the children.
  package func endContainer() {
    isPresent.append(true)
    if field.kind == .list { starts.append(Int32(truncatingIfNeeded: children[0].count)) }
  }

  package func append(contentsOf later: ColumnArray) {
    let base = starts[starts.count - 1]
    for start in later.starts.contents.dropFirst() { starts.append(base &+ start) }
    isPresent.append(later.isPresent.contents)
    values.append(later.values.contents)
    for (child, more) in zip(children, later.children) { child.append(contentsOf: more) }
  }
}
