import SheetBase
import SheetSQLite
import SheetValues

/// A hash of the values that a join looks rows up by. Values that SQLite might find equal, by any of its affinities
/// and collations, have the same one; it then tests each row itself.
struct KeyHash {
  private let order: InstantOrder
  private(set) var bits: UInt64 = 0

  init(order: InstantOrder) { self.order = order }

  mutating func add(_ value: SQLValue, of batch: Batch) {
    switch value {
    case .null: break
    case .integer(let number): add(Double(number))
    case .float(let number): add(number)
    case .text(let start, let count), .blob(let start, let count): add(batch.text(start: start, count: count))
    }
  }

  mutating func add(_ value: ValueReference) {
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
    for byte in bare { mix(UInt64(byte.lowercased)) }
  }

  private mutating func mix(_ word: UInt64) { bits = bits.mixed(with: word) }

  private static func number(in text: Bytes) -> Double? {
    let isNumeric = text.allSatisfy { $0.isDigit || $0.isPlusOrMinus || $0 == "." || $0.lowercased == "e" }
    return isNumeric ? Double(text.string) : nil
  }
}
