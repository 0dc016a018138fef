import SheetBase
import SheetTable
import SheetText
import SheetValues

/// The statistics of one column, from its distinct spellings and their counts.
struct ColumnAggregates {
  let type: ValueType
  private(set) var misfits: Misfits = Misfits()
  private(set) var figures: [StatisticsLine.Head: String] = [:]
  /// Its amounts can then be counted, but neither added nor compared.
  private(set) var mixesCurrencies: Bool = false

  private let values: DistinctValues

  init(_ values: DistinctValues, column: ColumnID, type: ValueType) {
    self.values = values
    self.type = type
    let entries = Buffer<RadixSort.Entry>(capacity: type.kind == .text ? 1 : values.count)
    let handles = Buffer<DistinctValues.Handle>(capacity: entries.capacity)
    let sums = ExactSums()
    var currency = Currency.none
    var isExact = true
    var filled = 0
    var empty = 0
    var withoutKeys = 0
    values.forEachValue { handle, cell, times in
      let number = type.kind == .number ? type.number(cell.value) : nil
      if let key = number?.key ?? type.key(cell.value) {
        entries.append(RadixSort.Entry(key: key.bits, id: UInt32(truncatingIfNeeded: handles.count)))
        handles.append(handle)
        isExact = isExact && key.isExact
      } else {
        if type.kind != .text { misfits.note(cell.value, in: column, times: times) }
        guard type.isFilled(cell.value) else {
          empty += times
          return
        }
        withoutKeys += 1
      }
      filled += times
      guard let number else { return }
      sums.add(number, from: cell.value, times: times)
      let own = cell.currency(of: number).or(type.unit.currency)
      currency = currency.or(own)
      if own.or(currency) != currency { mixesCurrencies = true }
    }
    figures = [.type: type.kind.rawValue, .count: String(filled), .empty: String(empty)]
    let sorted = RadixSort.Entries(start: entries.base, count: entries.count)
    RadixSort.sort(sorted, RadixSort.Scratch())
    let ties = sorted.indices.dropFirst().count { sorted[$0].key == sorted[$0 - 1].key }
    // Only then can two spellings with one key be two values.
    let needsIdentities = ties > 0 && (!isExact || mixesCurrencies)
    let withKeys = needsIdentities ? identityCount(of: handles) : sorted.count - ties
    figures[.distinct] = String(withKeys + withoutKeys)
    guard type.kind != .text else {
      addTextExtremes()
      return
    }
    guard !mixesCurrencies else { return }
    if !isExact { breakTies(in: sorted, handles: handles) }
    withExtendedLifetime(entries) { addFigures(of: sorted, handles: handles, sums: sums) }
  }

  var standardDeviation: String? {
    guard type.kind == .number else { return nil }
    let spreads = ExactSpreads()
    values.forEachValue { _, cell, times in
      guard let number = type.number(cell.value) else { return }
      guard number.isShort else { return spreads.add(number.exact(from: cell.value), times: times) }
      spreads.add(number.signedMantissa, exponent: number.exponent, times: times)
    }
    return spreads.deviation()?.description
  }

  private func identityCount(of handles: Buffer<DistinctValues.Handle>) -> Int {
    let identities = ValueIdentities(type: type)
    for handle in handles.contents { _ = identities.number(of: values[handle].cell) }
    return identities.count
  }

  private mutating func addFigures(
    of sorted: RadixSort.Entries, handles: Buffer<DistinctValues.Handle>, sums: ExactSums
  ) {
    guard let first = sorted.first, let last = sorted.last else { return }
    figures[.min] = type.plainText(values[handles[Int(first.id)]].cell.value)
    figures[.max] = type.plainText(values[handles[Int(last.id)]].cell.value)
    guard sums.count() > 0 else { return }
    figures[.sum] = sums.sum()?.description
    figures[.mean] = sums.mean()?.description
    var walk = RankWalk(values: values, sorted: sorted, handles: handles)
    for (quarters, head) in zip(1..., [StatisticsLine.Head.q1, .median, .q3]) {
      figures[head] = quartile(quarters, on: &walk, count: sums.count())?.description
    }
  }

  private func quartile(_ quarters: Int, on walk: inout RankWalk, count: Int) -> BigDecimal? {
    let whole = 4
    let (rank, beyond) = ((count - 1) * quarters).quotientAndRemainder(dividingBy: whole)
    guard let lower = exact(walk.handle(atRank: rank)) else { return nil }
    guard beyond > 0 else { return lower }
    return exact(walk.handle(atRank: rank + 1)).flatMap { lower.interpolated(to: $0, part: beyond, of: whole) }
  }

  private func exact(_ handle: DistinctValues.Handle) -> BigDecimal? {
    let text = values[handle].cell.value
    return type.number(text)?.exact(from: text)
  }

  private func breakTies(in entries: RadixSort.Entries, handles: Buffer<DistinctValues.Handle>) {
    let key = Buffer<UInt8>()
    var start = 0
    while start < entries.count {
      let end = entries[start...].firstIndex { $0.key != entries[start].key } ?? entries.count
      defer { start = end }
      guard end - start > 1 else { continue }
      let keyed = entries[start..<end].map { entry in
        key.count = 0
        type.appendExactKey(values[handles[Int(entry.id)]].cell.value, to: key)
        return (key: Array(key.contents), entry: entry)
      }
      let sorted = keyed.sorted { $0.key.lexicographicallyPrecedes($1.key) }
      _ = entries[start..<end].update(fromContentsOf: sorted.map(\.entry))
    }
  }

  private mutating func addTextExtremes() {
    let normalizer = TextNormalizer()
    let key = Buffer<UInt8>()
    var least = TextExtreme()
    var greatest = TextExtreme()
    values.forEachValue { _, cell, _ in
      let text = cell.value
      guard !text.isEmpty else { return }
      key.count = 0
      normalizer.appendSortKey(text, to: key)
      key.append(0)
      if least.isUnset || least.order(of: text, key: key.contents) < 0 { least.set(text, key: key.contents) }
      if greatest.isUnset || greatest.order(of: text, key: key.contents) > 0 { greatest.set(text, key: key.contents) }
    }
    figures[.min] = least.text.string
    figures[.max] = greatest.text.string
  }
}

/// Finds sorted values by the ranks of their cells. It goes on from the last that it found, so all take one pass.
private struct RankWalk {
  let values: DistinctValues
  let sorted: RadixSort.Entries
  let handles: Buffer<DistinctValues.Handle>
  var position: Int = 0
  /// How many cells come before the value at `position`.
  var passed: Int = 0

  mutating func handle(atRank rank: Int) -> DistinctValues.Handle {
    while passed > rank {
      position -= 1
      passed -= values.times(of: current)
    }
    while passed + values.times(of: current) <= rank {
      passed += values.times(of: current)
      position += 1
    }
    return current
  }

  private var current: DistinctValues.Handle { handles[Int(sorted[position].id)] }
}

/// The least or the greatest text so far, with its sort key.
private struct TextExtreme {
  private(set) var text: Bytes = .none
  private let key: Buffer<UInt8> = Buffer()

  var isUnset: Bool { key.count == 0 }

  /// Below zero where `other` sorts before this text. The spelling decides where the keys tie.
  @inline(__always) func order(of other: Bytes, key otherKey: Bytes) -> Int {
    let order = otherKey.compare(key.contents)
    return order != 0 ? order : other.compare(text)
  }

  @inline(__always) mutating func set(_ newText: Bytes, key newKey: Bytes) {
    text = newText
    key.count = 0
    key.append(newKey)
  }
}
