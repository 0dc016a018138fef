import SheetPlatform

/// A growing array of plain values, with no copy on write and no clearing, for loops over a file.
@usableFromInline package final class Buffer<Element: BitwiseCopyable> {
  @usableFromInline package var base: UnsafeMutablePointer<Element>
  @usableFromInline package var capacity: Int
  /// How many elements are filled. Set it after writing through `base`.
  @usableFromInline package var count: Int = 0

  @inlinable package convenience init() { self.init(capacity: 64) }

  @inlinable package init(capacity: Int) {
    self.capacity = max(capacity, 1)
    base = Self.resized(nil, to: self.capacity)
  }

  @inlinable package convenience init(repeating value: Element, count: Int) {
    self.init(capacity: count)
    base.initialize(repeating: value, count: count)
    self.count = count
  }

  @inlinable deinit { Memory.release(base) }

  @inlinable package var contents: UnsafeBufferPointer<Element> { UnsafeBufferPointer(start: base, count: count) }

  @inlinable @inline(__always) package subscript(index: Int) -> Element {
    get {
      assert(index >= 0 && index < count)
      return base[index]
    }
    set {
      assert(index >= 0 && index < count)
      base[index] = newValue
    }
  }

  @inlinable @inline(__always) package func reserve(_ total: Int) {
    if total > capacity { grow(to: total) }
  }

  /// Makes it `total` long, for the caller to fill through the pointer.
  @inlinable @inline(__always) package func resize(to total: Int) -> UnsafeMutablePointer<Element> {
    reserve(total)
    count = total
    return base
  }

  @inlinable @inline(__always) package func append(_ element: Element) {
    reserve(count &+ 1)
    base[count] = element
    count &+= 1
  }

  @inlinable @inline(__always) package func append(_ elements: UnsafeBufferPointer<Element>) {
    guard let source = elements.baseAddress else { return }
    reserve(count &+ elements.count)
    (base + count).update(from: source, count: elements.count)
    count &+= elements.count
  }

  @inlinable package func append(_ element: Element, times: Int) {
    guard times > 0 else { return }
    reserve(count + times)
    (base + count).initialize(repeating: element, count: times)
    count += times
  }

  @inlinable package func removeFirst(_ dropped: Int) {
    base.update(from: base + dropped, count: count - dropped)
    count -= dropped
  }

  @inlinable package func exchange(with other: Buffer) {
    swap(&base, &other.base)
    swap(&capacity, &other.capacity)
    swap(&count, &other.count)
  }

  @usableFromInline @inline(never) func grow(to total: Int) {
    capacity = max(total, capacity + capacity / 2)
    base = Self.resized(base, to: capacity)
  }

  /// Spare bytes at the end, which let `Bytes.paddedWords` read past a short cell and not branch on its length.
  @inlinable static var padding: Int { 16 }

  @inlinable static func resized(_ old: UnsafeMutablePointer<Element>?, to count: Int) -> UnsafeMutablePointer<Element>
  {
    let size = count * MemoryLayout<Element>.stride + padding
    return Memory.resize(old, to: size).bindMemory(to: Element.self, capacity: count)
  }
}

/// Threads share a buffer only to fill parts that do not overlap, or to read it once it is filled.
extension Buffer: @unchecked Sendable {}

extension Buffer where Element == UInt8 {
  /// A copy of the contents, made while the buffer is sure to live.
  package var string: String { withExtendedLifetime(self) { contents.string } }

  @inlinable package func append(_ text: String) { text.withBytes { append($0) } }

  /// For a cell, which lies in a buffer too. Copying its padding along is quicker than a call.
  @inlinable @inline(__always) package func append(inBuffer text: Bytes) {
    guard let source = UnsafeRawPointer(text.baseAddress) else { return }
    reserve(count &+ text.count)
    var offset = 0
    while offset < text.count {
      let piece = source.loadUnaligned(fromByteOffset: offset, as: SIMD16<UInt8>.self)
      UnsafeMutableRawPointer(base + count).storeBytes(of: piece, toByteOffset: offset, as: SIMD16<UInt8>.self)
      offset &+= Self.padding
    }
    count &+= text.count
  }

  @inlinable @inline(__always) package func append(bitsOf value: some BitwiseCopyable) {
    withUnsafeBytes(of: value) { append($0.assumingMemoryBound(to: UInt8.self)) }
  }
}
