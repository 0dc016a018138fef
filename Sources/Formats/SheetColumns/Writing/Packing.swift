import CZstd
import SheetBase
import SheetPlatform

extension Buffer where Element == UInt8 {
  /// As one frame of zstd, at the level that is made for speed.
  package func append(compressing bytes: Bytes) throws {
    let room = ZSTD_compressBound(bytes.count)
    reserve(count + room)
    let size = ZSTD_compress(base + count, room, bytes.baseAddress, bytes.count, 1)
    guard ZSTD_isError(size) == 0 else { throw Failure("out of memory") }
    count += size
  }

  /// Each in `width` bits, from the lowest bit of a byte on. Zeros fill the last byte.
  @inlinable package func append<Value: BinaryInteger>(packing values: UnsafeBufferPointer<Value>, width: Int) {
    reserve(count + (values.count * width + 7) / 8 + MemoryLayout<UInt64>.size)
    var target = UnsafeMutableRawPointer(base + count)
    var (pending, bits): (UInt64, Int) = (0, 0)
    for value in values {
      pending |= UInt64(truncatingIfNeeded: value) &<< bits
      bits &+= width
      target.storeBytes(of: pending, as: UInt64.self)
      target += bits &>> 3
      pending &>>= bits & ~7
      bits &= 7
    }
    target.storeBytes(of: pending, as: UInt64.self)
    count += (values.count * width + 7) / 8
  }

  package func append(bits flags: UnsafeBufferPointer<Bool>) {
    flags.withMemoryRebound(to: UInt8.self) { append(packing: $0, width: 1) }
  }

  package func append(_ bytes: [UInt8]) { bytes.withUnsafeBufferPointer { append($0) } }
}
