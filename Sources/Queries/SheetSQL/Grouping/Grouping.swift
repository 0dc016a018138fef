import SheetBase
import SheetQuery

/// What a GROUP BY asks of the columns that a plan uses.
struct Grouping {
  struct Key {
    /// Among the used columns.
    let place: Int
    let isDescending: Bool
    let trait: QueryRewriter.Trait

    var isDate: Bool { if case .date = trait { true } else { false } }
  }

  /// In SQLite's order.
  private enum Rank: UInt8 { case null, number, text, blob }

  /// There is at least one.
  private let keys: [Key]
  /// The places of the keys that are the same in all rows of a group, and so are held once.
  let shared: [Int]
  /// Those of the columns that each row holds for itself. One instant or number may be spelled in several ways.
  let others: [Int]
  let columnCount: Int
  private let dates: InstantOrder

  init(keys: [Key], columnCount: Int, dates: InstantOrder) {
    self.keys = keys
    self.dates = dates
    self.columnCount = columnCount
    let shared = keys.filter { $0.trait == .text }.map(\.place)
    self.shared = shared
    others = (0..<columnCount).filter { !shared.contains($0) }
  }

  /// Appends bytes that are the same for all rows of a group, and that order the groups as SQLite does.
  @inline(__always) func appendIdentity(ofRow row: Int, in cells: Batch.Cells, to bytes: Buffer<UInt8>) {
    for key in keys {
      let first = bytes.count
      switch cells.value(row: row, place: key.place) {
      case .null:
        bytes.append(Rank.null.rawValue)
      case .integer(let integer):
        Self.append(Double(integer), plus: Int16(Int128(integer) - Int128(Double(integer))), to: bytes)
      case .float(let float):
        Self.append(float, plus: 0, to: bytes)
      case .text(let start, let count, false) where !key.isDate:
        // It is what `append(ended:)` gives, without the search.
        bytes.append(Rank.text.rawValue)
        bytes.append(inBuffer: cells.text(start: start, count: count &+ 1))
        bytes.append(0)
      case .text(let start, let count, _):
        bytes.append(Rank.text.rawValue)
        let text = cells.text(start: start, count: count)
        if key.isDate { dates.appendKey(of: text, to: bytes) } else { bytes.append(ended: text) }
      case .blob(let start, let count):
        bytes.append(Rank.blob.rawValue)
        bytes.append(ended: cells.text(start: start, count: count))
      }
      if key.isDescending { for index in first..<bytes.count { bytes[index] = ~bytes[index] } }
    }
  }

  /// `rest` is what a long integer has beyond the float that is nearest to it.
  @inline(__always) private static func append(_ float: Double, plus rest: Int16, to bytes: Buffer<UInt8>) {
    // SQLite takes NaN for NULL.
    guard !float.isNaN else { return bytes.append(Rank.null.rawValue) }
    bytes.append(Rank.number.rawValue)
    let size = Int64(float.magnitude.bitPattern)
    bytes.append(ordered: float < 0 ? -size : size)
    bytes.append(ordered: rest)
  }
}

extension Buffer<UInt8> {
  /// Bytes that order as the numbers do.
  @inline(__always) func append<Number: SignedInteger & FixedWidthInteger & BitwiseCopyable>(ordered number: Number) {
    append(bitsOf: (number ^ .min).bigEndian)
  }
}
