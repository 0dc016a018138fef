import CKernels
import SheetBase

/// The vector loops that this processor can run, with portable twins for those that cannot.
@usableFromInline package struct Kernels: @unchecked Sendable {
  /// Nil selects the portable code. The set is constant, so threads may share it.
  @usableFromInline package let vector: UnsafePointer<kernel_set>?

  /// Fastest first; the last is the portable one.
  package static var all: [Kernels] {
    [kernels_avx512(), kernels_avx2(), kernels_neon()].filter { $0 != nil }.map(Kernels.init) + [Kernels(vector: nil)]
  }

  package static let best: Kernels = all[0]

  package func isUTF8(_ bytes: Bytes) -> Bool {
    guard let vector, let base = bytes.baseAddress else { return bytes.firstInvalidUTF8 == nil }
    return vector.pointee.is_utf8(base, bytes.count)
  }

  /// With `foldsCase`, `needle` is in lower case and the case of ASCII letters is ignored.
  @inlinable @inline(__always) package func contains(_ needle: Bytes, in bytes: Bytes, foldsCase: Bool) -> Bool {
    guard let wanted = needle.baseAddress, !needle.isEmpty else { return true }
    guard let base = bytes.baseAddress, bytes.count >= needle.count else { return false }
    if let vector { return vector.pointee.contains(base, bytes.count, wanted, needle.count, foldsCase) }
    return (0...bytes.count - needle.count).contains { start in
      needle.indices.allSatisfy { (foldsCase ? bytes[start + $0].lowercased : bytes[start + $0]) == needle[$0] }
    }
  }
}

extension Bytes {
  /// The character at `index` and its length in bytes; nil where the bytes there are not UTF-8.
  @inlinable @inline(__always) package func scalar(at index: Int) -> (value: UInt32, length: Int)? {
    let lead = self[index]
    guard lead >= 128 else { return (UInt32(lead), 1) }
    let length = (~lead).leadingZeroBitCount
    guard length >= 2, length <= 4, index + length <= count else { return nil }
    var value = UInt32(lead & (0x7F >> UInt8(length)))
    for tail in self[index + 1..<index + length] {
      guard tail & 0xC0 == 0x80 else { return nil }
      value = value << 6 | UInt32(tail & 0x3F)
    }
    let least: UInt32 =
      switch length {
      case 2: 0x80
      case 3: 0x800
      default: 0x10000
      }
    return value >= least && Unicode.Scalar(value) != nil ? (value, length) : nil
  }

  package var firstInvalidUTF8: Int? {
    var index = 0
    while index < count {
      guard let (_, length) = scalar(at: index) else { return index }
      index += length
    }
    return nil
  }
}

extension Buffer where Element == UInt8 {
  package func append(scalar: UInt32) {
    guard scalar >= 128 else { return append(UInt8(scalar)) }
    for byte in (Unicode.Scalar(scalar) ?? "\u{FFFD}").utf8 { append(byte) }
  }
}
