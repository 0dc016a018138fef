import CKernels
import SheetBase

/// The vector loops that this processor can run, with portable twins for those that cannot.
@usableFromInline package struct Kernels: @unchecked Sendable {
  package typealias Run = kernel_run

  /// Nil selects the portable code. The set is constant, so threads may share it.
  @usableFromInline package let vector: UnsafePointer<kernel_set>?

  /// Fastest first; the last is the portable one.
  package static var all: [Kernels] {
    [kernels_avx512(), kernels_avx2(), kernels_neon()].filter { $0 != nil }.map(Kernels.init) + [Kernels(vector: nil)]
  }

  package static let best: Kernels = all[0]

  /// The exponent of a cell that is no short number.
  @inlinable package static var notShort: Int64 { Int64(KERNEL_NOT_SHORT) }

  package func isUTF8(_ bytes: Bytes) -> Bool {
    guard let vector, let base = bytes.baseAddress else { return bytes.firstInvalidUTF8 == nil }
    return vector.pointee.is_utf8(base, bytes.count)
  }

  /// Writes what `Numeral.plainKey` gives for each cell. False where there are no vector loops.
  package func readKeys(of cells: UnsafeBufferPointer<Bytes>, mark: UInt8, into keys: Buffer<UInt64>) -> Bool {
    guard let vector, let first = cells.baseAddress else { return false }
    keys.reserve(cells.count + KERNEL_SLACK_NUMBERS)
    first.withMemoryRebound(to: kernel_cell.self, capacity: cells.count) {
      vector.pointee.read_keys($0, cells.count, mark, keys.resize(to: cells.count))
    }
    return true
  }

  /// Writes what `Numeral.short` gives for each cell, or `notShort` as its exponent.
  /// False where there are no vector loops.
  package func readNumbers(
    of cells: UnsafeBufferPointer<Bytes>, mark: UInt8, digits: Buffer<Int64>, exponents: Buffer<Int64>
  ) -> Bool {
    guard let vector, let first = cells.baseAddress else { return false }
    digits.reserve(cells.count + KERNEL_SLACK_NUMBERS)
    exponents.reserve(cells.count + KERNEL_SLACK_NUMBERS)
    first.withMemoryRebound(to: kernel_cell.self, capacity: cells.count) {
      vector.pointee.read_numbers(
        $0, cells.count, mark, digits.resize(to: cells.count), exponents.resize(to: cells.count))
    }
    return true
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

  package func contains(_ run: Run, in bytes: Bytes) -> Bool {
    guard let base = bytes.baseAddress else { return false }
    if let vector { return vector.pointee.has_run(base, bytes.count, run) }
    var length: UInt8 = 0
    return bytes.contains { byte in
      let folded = run.folds ? byte | UInt8(ascii: " ") : byte
      let isMember = (run.low...run.high).contains(folded) || (run.takes_non_ascii && !byte.isASCII)
      length = isMember ? length + 1 : 0
      return length == run.length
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
