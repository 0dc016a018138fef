import SheetBase
import SheetSQLite
import SheetValues

/// A hash of the values that a join looks rows up by. Values that SQLite might find equal, by any of its affinities
/// and collations, have the same one; it then tests each row itself.
struct KeyHash {
  private static var caseBits: UInt64 { 0x2020_2020_2020_2020 }

  private let order: InstantOrder
  private(set) var bits: UInt64 = 0

  /// Of the values at `places` in a row. Nil where one is NULL, which equals nothing.
  @inline(__always) init?(of places: [Int], row: Int, in batch: Batch.Cells, order: InstantOrder) {
    self.order = order
    for place in places {
      let value = batch.value(row: row, place: place)
      if case .null = value { return nil }
      add(value, of: batch)
    }
  }

  @inline(__always) init?(of values: some Sequence<ValueReference>, order: InstantOrder) {
    self.order = order
    for value in values {
      guard value.storageClass != .null else { return nil }
      add(value)
    }
  }

  private mutating func add(_ value: SQLValue, of batch: Batch.Cells) {
    switch value {
    case .null: break
    case .integer(let number): add(Double(number))
    case .float(let number): add(number)
    case .text(let start, let count, _), .blob(let start, let count): add(batch.text(start: start, count: count))
    }
  }

  private mutating func add(_ value: ValueReference) {
    switch value.storageClass {
    case .null: break
    case .blob: add(value.blob)
    case .integer, .float: add(value.float)
    case .text: add(value.text)
    }
  }

  private mutating func add(_ number: Double) { mix(number == 0 ? 0 : number.bitPattern) }

  private mutating func add(_ text: Bytes) {
    let bare = text.withoutOuterBlanks
    if let number = Self.number(in: bare) { return add(number) }
    if let isTrue = Word.truth(bare) { return add(isTrue ? 1 : 0) }
    if let instant = order.hash(bare) { return mix(instant) }
    // Only letters need to lose their case, but it does no harm that some signs then count as others.
    for start in stride(from: 0, to: bare.count, by: MemoryLayout<UInt64>.size) {
      mix(bare.part(from: start).packed | Self.caseBits)
    }
  }

  /// Adding the constant keeps a zero from being lost.
  private mutating func mix(_ word: UInt64) {
    let product = ((bits &+ .goldenRatio) ^ word).multipliedFullWidth(by: .goldenRatio)
    bits = product.high ^ product.low
  }

  private static func number(in text: Bytes) -> Double? {
    let isNumeric = text.allSatisfy { $0.isDigit || $0.isPlusOrMinus || $0 == "." || $0.lowercased == "e" }
    return isNumeric ? Double(text.string) : nil
  }
}
