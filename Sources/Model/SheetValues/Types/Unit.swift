/// What a column's numbers count.
@usableFromInline package enum Unit: Hashable, Sendable {
  case none
  /// The values are fractions. Where the source writes `5%` and stores nothing else, `isSpelled`, and a bare 5 in a
  /// comparison means that too.
  case percent(isSpelled: Bool)
  case currency(Currency)
  /// Each amount names its own.
  case currencies
  /// Larger sizes are written in powers of 1000 where the source `isDecimal`, and else of 1024.
  case bytes(isDecimal: Bool)
  case seconds
  /// As in `kg`. It is what `Bytes.packed` gives, so that a type holds no reference, and is free to copy in a loop.
  case named(UInt64)

  /// That of the amounts which name none themselves.
  @inlinable package var currency: Currency {
    if case .currency(let currency) = self { currency } else { .none }
  }

  package var isMoney: Bool { self == .currencies || currency != .none }

  package var isPercent: Bool {
    if case .percent = self { true } else { false }
  }

  /// As `--dump-source` prints it.
  package var name: String? {
    switch self {
    case .none: nil
    case .percent: "percent"
    case .currency(let currency): currency.description
    case .currencies: "currencies"
    case .bytes: "bytes"
    case .seconds: "seconds"
    case .named(let packed): String(packed: packed)
    }
  }
}

extension String {
  /// The reverse of `Bytes.packed`.
  init(packed: UInt64) {
    self = withUnsafeBytes(of: packed.littleEndian) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }
}
