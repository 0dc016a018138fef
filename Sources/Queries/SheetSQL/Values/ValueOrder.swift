import SheetBase

/// SQLite's own order: NULL, then numbers, then texts and last blobs by their bytes.
extension SQLValue {
  /// Negative, zero or positive. `dates` is for a column of those.
  func compare(in own: Batch.Cells, with other: SQLValue, in others: Batch.Cells, dates: InstantOrder?) -> Int {
    switch (canonical, other.canonical) {
    case (.text(let start, let count), .text(let otherStart, let otherCount)) where dates != nil:
      dates?.compare(own.text(start: start, count: count), others.text(start: otherStart, count: otherCount)) ?? 0
    case (.text(let start, let count), .text(let otherStart, let otherCount)),
      (.blob(let start, let count), .blob(let otherStart, let otherCount)):
      own.text(start: start, count: count).compare(others.text(start: otherStart, count: otherCount))
    case (.integer(let left), .integer(let right)): Self.compare(left, right)
    case (.float(let left), .float(let right)): Self.compare(left, right)
    case (.integer(let left), .float(let right)): Double(left) <= right ? -1 : 1
    case (.float(let left), .integer(let right)): left < Double(right) ? -1 : 1
    case (.null, .null): 0
    case (.null, _), (_, .blob): -1
    case (_, .null), (.blob, _): 1
    case (_, .text): -1
    case (.text, _): 1
    }
  }

  /// The same for values that compare as equal.
  func hash(in batch: Batch.Cells, seed: UInt64, dates: InstantOrder?) -> UInt64 {
    var word: UInt64 = 0
    switch canonical {
    case .null: break
    case .integer(let number): word = UInt64(bitPattern: number)
    case .float(let number): word = number.bitPattern
    case .text(let start, let count), .blob(let start, let count):
      let text = batch.text(start: start, count: count)
      word = dates?.hash(text) ?? text.hash()
    }
    return seed.mixed(with: word)
  }

  /// A whole float equals its integer, and SQLite takes NaN for NULL.
  private var canonical: SQLValue {
    guard case .float(let number) = self else { return self }
    if number.isNaN { return .null }
    return Int64(exactly: number).map(SQLValue.integer) ?? self
  }

  private static func compare<Value: Comparable>(_ left: Value, _ right: Value) -> Int {
    if left == right { return 0 }
    return left < right ? -1 : 1
  }
}

extension UInt64 {
  /// One step of a hash. Adding the constant keeps a zero from being lost.
  func mixed(with word: UInt64) -> UInt64 {
    let product = ((self &+ .goldenRatio) ^ word).multipliedFullWidth(by: .goldenRatio)
    return product.high ^ product.low
  }
}
