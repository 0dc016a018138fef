/// What the letters after a column's numbers mean. None is ever dropped in order to compare them.
@usableFromInline package enum Measure: Equatable, Sendable {
  case plain
  /// `5%`. Among those, a bare `7` may be meant as 7% or as 700%, and so is not read.
  case percent
  /// One unit on all of them, as `Bytes.packed` gives it.
  case unit(UInt64)
  /// `512`, `4.0K` and `1.8 TiB`, in bytes.
  case size
  /// `950`, `1.2K`, `3M` and `1.5B`: thousands, millions and billions.
  case magnitude
  /// `45m`, `2d2h` and `125:03`, in seconds.
  case duration
  /// `4.50 DR` and `30.00 CR`.
  case ledger(negative: LedgerMark)

  /// Whether a number with no letters is a value too. Zero always is.
  package var takesBareNumbers: Bool {
    switch self {
    case .percent, .unit, .duration: false
    case .plain, .size, .magnitude, .ledger: true
    }
  }

  /// Nil where the letters after `number`, or the lack of any, do not belong here.
  func value(of number: Numeral) -> Numeral? {
    guard number.unit != 0 else {
      let fits = takesBareNumbers || number.mantissa == 0 || (self == .percent && number.isPercent)
      return fits ? number : nil
    }
    switch self {
    case .plain, .percent:
      return nil
    case .unit(let unit):
      return number.unit == unit || Units.folded(number.unit) == Units.folded(unit) ? number : nil
    case .size:
      return Units.bytes[number.unit].map { number.multiplied(by: $0) }
    case .magnitude:
      return Units.powersOfTen[number.unit].map { number.multiplied(by: 1, powerOfTen: $0) }
    case .duration:
      return Units.nanoseconds(in: number.unit).map { number.multiplied(by: $0, powerOfTen: -9) }
    case .ledger(let negative):
      guard let mark = Units.ledgerMarks[number.unit], !number.isNegative else { return nil }
      var signed = number
      signed.isNegative = mark == negative
      return signed
    }
  }
}

@usableFromInline package enum LedgerMark: String, Sendable {
  case debit = "DR"
  case credit = "CR"
}

/// What each unit stands for, by its spelling as `Bytes.packed` gives it.
enum Units {
  static let bytes: [UInt64: UInt64] = {
    var spellings: [(String, UInt64)] = [("B b byte bytes", 1), ("k", 1 << 10), ("kB", 1000)]
    var decimal: UInt64 = 1
    for (index, prefix) in ["K", "M", "G", "T", "P"].enumerated() {
      decimal *= 1000
      // A lone letter is a power of 1024, as `df` and `du` mean it.
      spellings += [
        ("\(prefix) \(prefix)i \(prefix)iB", 1 << (10 * (index + 1))), ("\(prefix)B \(prefix.lowercased())b", decimal),
      ]
    }
    return table(spellings)
  }()

  static func isPowerOf1024(_ unit: UInt64) -> Bool { bytes[unit].map { $0 > 1 && $0.nonzeroBitCount == 1 } ?? false }

  static let powersOfTen: [UInt64: Int] = table([("K k", 3), ("M m mn MM", 6), ("B b bn", 9), ("T tn", 12)])

  static func nanoseconds(in unit: UInt64) -> UInt64? { lengthsOfTime[unit] ?? lengthsOfTime[folded(unit)] }

  private static let lengthsOfTime: [UInt64: UInt64] = {
    let second: UInt64 = 1_000_000_000
    let day = 86400 * second
    return table([
      ("ns", 1), ("us µs μs", 1000), ("ms", 1_000_000), ("s sec secs second seconds", second),
      ("m min mins minute minutes", 60 * second), ("h hr hrs hour hours", 3600 * second), ("d day days", day),
      ("w week weeks", 7 * day), ("y yr year years", 365 * day),
    ])
  }()

  static let ledgerMarks: [UInt64: LedgerMark] = table([("DR Dr dr DR. Dr.", .debit), ("CR Cr cr CR. Cr.", .credit)])

  /// In lower case, where it is one of those that people type in any. Elsewhere case counts, as in `nm` and `nM`.
  static func folded(_ unit: UInt64) -> UInt64 {
    let lower = withUnsafeBytes(of: unit.littleEndian) { Word.folded($0.assumingMemoryBound(to: UInt8.self)) }
    return lower.flatMap { everyday.contains($0) ? $0 : nil } ?? unit
  }

  private static let everyday: WordSet = WordSet(
    "kg kgs lb lbs oz km cm ft yd ml cl dl gal m2 m3 km2 sqft mph kph km/h kw kwh rpm hz khz ghz psi kcal pc pcs unit units "
      + "sec secs second seconds min mins minute minutes hr hrs hour hours day days week weeks yr year years")

  static func table<Value>(_ entries: [(spellings: String, value: Value)]) -> [UInt64: Value] {
    var table: [UInt64: Value] = [:]
    for entry in entries {
      for spelling in entry.spellings.utf8.split(separator: .space) {
        table[Array(spelling).withUnsafeBufferPointer(\.packed)] = entry.value
      }
    }
    return table
  }
}
