import SheetBase
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// The statistics of one column, from its distinct spellings and their counts.
struct ColumnAggregates {
  let type: ValueType
  private(set) var misfits: Misfits = Misfits()
  private(set) var figures: [StatisticsLine.Head: String] = [:]
  /// Its amounts can then be counted, but neither added nor compared.
  private(set) var mixesCurrencies: Bool = false

  private let values: ValueCounts
  private let sums: ExactSums = ExactSums()
  private var currency: Currency = .none
  private var counts: (filled: Int, empty: Int, distinct: Int) = (0, 0, 0)

  init(_ values: ValueCounts, column: ColumnID, type: ValueType, _ work: WorkHandle) throws {
    self.values = values
    self.type = type
    let ranges = try values.ranges(as: type, work)
    var ends: (least: String, greatest: String)?
    var starts = [0]
    var last: SortedValues?
    for part in 0..<ranges.count {
      try work.check()
      let sorted = add(try ranges.read(part), of: column)
      if let own = sorted.ends { ends = (ends?.least ?? own.least, own.greatest) }
      starts.append(starts[part] + sorted.cellCount)
      last = sorted
    }
    figures = [
      .type: type.kind.rawValue, .count: String(counts.filled), .empty: String(counts.empty),
      .distinct: String(counts.distinct),
    ]
    guard !mixesCurrencies else { return }
    if type.kind == .text { ends = textExtremes }
    figures[.min] = ends?.least
    figures[.max] = ends?.greatest
    guard sums.count() > 0 else { return }
    figures[.sum] = sums.sum()?.description
    figures[.mean] = sums.mean()?.description
    try addQuartiles(starts: starts) { part in
      try (part == ranges.count - 1 ? last : nil) ?? SortedValues(ranges.read(part), type: type) { _, _, _, _ in }
    }
  }

  var standardDeviation: String? {
    guard type.kind == .number else { return nil }
    let spreads = ExactDeviations()
    values.forEachValue { cell, times in
      guard let number = type.number(cell.value) else { return }
      guard number.isShort else { return spreads.add(number.exact(from: cell.value), times: times) }
      spreads.add(number.signedMantissa, exponent: number.exponent, times: times)
    }
    return spreads.deviation()?.description
  }

  private mutating func add(_ values: DistinctValues, of column: ColumnID) -> SortedValues {
    let type = type
    let sorted = SortedValues(values, type: type) { cell, times, isReadable, number in
      if !isReadable {
        if type.kind != .text { misfits.note(cell.value, in: column, times: times) }
        guard type.isFilled(cell.value) else {
          counts.empty += times
          return
        }
        counts.distinct += 1
      }
      counts.filled += times
      guard let number else { return }
      sums.add(number, from: cell.value, times: times)
      let own = cell.currency(of: number).or(type.unit.currency)
      currency = currency.or(own)
      if own.or(currency) != currency { mixesCurrencies = true }
    }
    counts.distinct += sorted.distinctCount(mixesCurrencies: mixesCurrencies)
    return sorted
  }

  /// `starts` has the rank of each part's first cell.
  private mutating func addQuartiles(starts: [Int], part sorted: (Int) throws -> SortedValues) rethrows {
    let whole = 4
    let places = (1..<whole).map { ((sums.count() - 1) * $0).quotientAndRemainder(dividingBy: whole) }
    let ranks = Set(places.flatMap { [$0.quotient, $0.quotient + $0.remainder.signum()] }).sorted()
    var numbers: [Int: BigDecimal] = [:]
    for (part, own) in Dictionary(grouping: ranks, by: { rank in starts.indices.firstIndex { starts[$0] > rank } - 1 })
    {
      for (rank, number) in zip(own, try sorted(part).numbers(atRanks: own.map { $0 - starts[part] })) {
        numbers[rank] = number
      }
    }
    for ((rank, beyond), head) in zip(places, [StatisticsLine.Head.q1, .median, .q3]) {
      let quartile =
        beyond == 0
        ? numbers[rank] : numbers[rank + 1].flatMap { numbers[rank]?.interpolated(to: $0, part: beyond, of: whole) }
      figures[head] = quartile?.description
    }
  }

  private var textExtremes: (least: String, greatest: String) {
    let normalizer = TextNormalizer()
    let key = Buffer<UInt8>()
    let (least, greatest) = (TextExtreme(), TextExtreme())
    values.forEachValue { cell, _ in
      guard !cell.value.isEmpty else { return }
      key.count = 0
      normalizer.appendSortKey(cell.value, to: key)
      key.append(0)
      if least.isUnset || least.order(of: cell.value, key: key.contents) < 0 {
        least.set(cell.value, key: key.contents)
      }
      if greatest.isUnset || greatest.order(of: cell.value, key: key.contents) > 0 {
        greatest.set(cell.value, key: key.contents)
      }
    }
    return withExtendedLifetime((least, greatest)) {
      (least.text.contents.string.canonical, greatest.text.contents.string.canonical)
    }
  }
}

/// The least or the greatest text so far, with its sort key.
private struct TextExtreme {
  let text: Buffer<UInt8> = Buffer()
  private let key: Buffer<UInt8> = Buffer()

  var isUnset: Bool { key.count == 0 }

  /// Below zero where `other` sorts before this text. The spelling decides where the keys tie.
  @inline(__always) func order(of other: Bytes, key otherKey: Bytes) -> Int {
    let order = otherKey.compare(key.contents)
    return order != 0 ? order : other.compare(text.contents)
  }

  @inline(__always) func set(_ newText: Bytes, key newKey: Bytes) {
    text.count = 0
    text.append(newText)
    key.count = 0
    key.append(newKey)
  }
}
