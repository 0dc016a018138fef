import SheetBase

/// What spilled work puts aside: a key and a payload, after their lengths. It lies in a `Buffer`.
package struct KeyedRecord {
  @inline(__always) fileprivate static var headSize: Int { 2 * MemoryLayout<UInt32>.size }

  package let key: Bytes
  package let payload: Bytes

  /// The one that `bytes` start with.
  @inline(__always) init(startOf bytes: Bytes) {
    let lengths = bytes.part(0, Self.headSize).packed
    key = bytes.part(Self.headSize, Self.headSize &+ Int(lengths.first))
    payload = bytes.part(Self.headSize &+ key.count, Self.headSize &+ key.count &+ Int(lengths.second))
  }

  @inline(__always) var size: Int { Self.headSize &+ key.count &+ payload.count }
}

extension Buffer<UInt8> {
  /// Appends a record of what `key` and then `payload` append.
  @inline(__always) package func appendRecord(key: () -> Void, payload: () -> Void) {
    append(bitsOf: UInt64(0))
    let start = count
    key()
    let middle = count
    payload()
    let lengths = UInt64(
      first: UInt32(truncatingIfNeeded: middle &- start), second: UInt32(truncatingIfNeeded: count &- middle))
    UnsafeMutableRawPointer(base + start - KeyedRecord.headSize).storeBytes(of: lengths, as: UInt64.self)
  }

  @inline(__always) package func forEachRecord(_ body: (KeyedRecord) throws -> Void) rethrows {
    defer { withExtendedLifetime(self) {} }
    var rest = contents
    while !rest.isEmpty {
      let record = KeyedRecord(startOf: rest)
      try body(record)
      rest = rest.part(from: record.size)
    }
  }
}
