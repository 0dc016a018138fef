import SheetBase

/// A row in the compact form that is kept: a fixed header, and then its cells.
struct RowRecord {
  struct Header: BitwiseCopyable {
    var number: UInt32
    /// Above 1 for a run of equal rows.
    var rows: UInt32 = 1
    /// The bytes of its cells.
    var size: UInt32 = 0
    /// Up to the last cell that has a value.
    var width: UInt32 = 0
    /// About the bytes that it takes in a `Block`, where shared strings and empty cells are spelled out.
    var weight: UInt32 = 0
    /// Of the cells that it does not state.
    var style: UInt32?
    var isHidden: Bool = false
    /// Whether it has nothing but white space.
    var isBlank: Bool = true
    /// Whether it has no value and no formula, which makes it an empty row in all but its look.
    var hasOnlyLooks: Bool = true
  }

  static let headerSize: Int = MemoryLayout<Header>.size

  var header: Header
  let cells: Bytes

  var number: Int { Int(header.number) }
  var lastNumber: Int { number + Int(header.rows) - 1 }

  /// Visits records that lie one after another, for as long as `visit` returns true.
  @inline(__always) static func forEach(in bytes: Bytes, _ visit: (RowRecord) throws -> Bool) rethrows {
    guard let base = UnsafeRawPointer(bytes.baseAddress) else { return }
    var offset = 0
    while offset < bytes.count {
      let header = base.loadUnaligned(fromByteOffset: offset, as: Header.self)
      let start = offset + headerSize
      offset = start + Int(header.size)
      guard try visit(RowRecord(header: header, cells: bytes.part(start, offset))) else { return }
    }
  }

  /// The part of a run that lies within `numbers`, which it overlaps.
  func limited(to numbers: Range<Int>) -> RowRecord {
    let kept = (number..<lastNumber + 1).clamped(to: numbers)
    var record = self
    record.header.number = UInt32(kept.lowerBound)
    record.header.rows = UInt32(kept.count)
    return record
  }

  func write(to out: Buffer<UInt8>) {
    out.append(bitsOf: header)
    out.append(cells)
  }

  @inline(__always) func forEachCell(_ visit: (CellRecord) throws -> Void) rethrows {
    var rest = cells
    while !rest.isEmpty { try visit(CellRecord(taking: &rest)) }
  }
}
