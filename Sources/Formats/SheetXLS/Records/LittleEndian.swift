import SheetBase

extension Bytes {
  /// The little-endian integer at `offset`, which has to lie within.
  func integer<Value: FixedWidthInteger & BitwiseCopyable>(_ type: Value.Type, at offset: Int) -> Value {
    precondition(offset >= 0 && offset + MemoryLayout<Value>.size <= count)
    return Value(littleEndian: UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: offset, as: type))
  }
}

extension Int {
  func bit(_ place: Int) -> Bool { bits(place...place) == 1 }

  /// The number that the bits at `places` make, where the lowest bit is at 0.
  func bits(_ places: ClosedRange<Int>) -> Int { (self >> places.lowerBound) & ((1 << places.count) - 1) }
}
