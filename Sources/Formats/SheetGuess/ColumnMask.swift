/// Some of a table's first 64 columns, which are all that a guess looks at.
struct ColumnMask: Hashable, Sendable, Sequence, ExpressibleByArrayLiteral {
  static let capacity: Int = UInt64.bitWidth

  private var bits: UInt64

  private init(bits: UInt64) { self.bits = bits }

  init(arrayLiteral columns: Int...) { bits = columns.reduce(0) { $0 | Self.only($1).bits } }

  static func only(_ column: Int) -> ColumnMask { ColumnMask(bits: 1 << UInt64(column)) }

  var count: Int { bits.nonzeroBitCount }
  var isEmpty: Bool { bits == 0 }
  var first: Int? { isEmpty ? nil : bits.trailingZeroBitCount }

  func has(_ column: Int) -> Bool { column >= 0 && !intersection(.only(column)).isEmpty }
  func union(_ other: ColumnMask) -> ColumnMask { ColumnMask(bits: bits | other.bits) }
  func intersection(_ other: ColumnMask) -> ColumnMask { ColumnMask(bits: bits & other.bits) }
  func subtracting(_ other: ColumnMask) -> ColumnMask { ColumnMask(bits: bits & ~other.bits) }

  mutating func formUnion(_ other: ColumnMask) { self = union(other) }
  mutating func subtract(_ other: ColumnMask) { self = subtracting(other) }

  func makeIterator() -> UnfoldSequence<Int, UInt64> {
    sequence(state: bits) { rest in
      guard rest != 0 else { return nil }
      defer { rest &= rest - 1 }
      return rest.trailingZeroBitCount
    }
  }
}
