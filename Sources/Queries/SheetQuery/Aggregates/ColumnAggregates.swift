import SheetBase
import SheetTable
import SheetText
import SheetValues

/// The figures of one column, from its distinct values.
struct ColumnAggregates {
  let type: ColumnType
  private(set) var misfits: Misfits = Misfits()
  private let values: DistinctValues
  private(set) var figures: [StatisticsLine.Head: String] = [:]

  init(_ values: DistinctValues, column: ColumnID, type: ColumnType) {
    self.values = values
    self.type = type
    let entries = Buffer<RadixSort.Entry>(capacity: type.kind == .text ? 1 : values.count)
    var handles: [DistinctValues.Handle] = []
    var sum = ExactSum()
    var isExact = true
    var filled = 0
    var empty = 0
    var distinct = 0
    values.forEachValue { handle, text, times in
      let number = type.kind == .number ? type.number(text) : nil
      if let key = number?.key ?? type.key(text) {
        entries.append(RadixSort.Entry(key: key.bits, id: UInt32(truncatingIfNeeded: handles.count)))
        handles.append(handle)
        isExact = isExact && key.isExact
        if let number { sum.add(number, from: text, times: times) }
      } else if text.isEmpty || type.kind != .text {
        misfits.note(text, in: column, times: times)
        guard !Word.isMissing(text) else {
          empty += times
          return
        }
      }
      filled += times
      distinct += 1
    }
    figures = [.type: type.kind.rawValue, .count: String(filled), .empty: String(empty), .distinct: String(distinct)]
    guard type.kind != .text else {
      addTextExtremes()
      return
    }
    let sorted = RadixSort.Entries(start: entries.base, count: entries.count)
    RadixSort.sort(sorted, RadixSort.Scratch())
    if !isExact { breakTies(in: sorted, handles: handles) }
    let ordered = withExtendedLifetime(entries) { sorted.map { handles[Int($0.id)] } }
    addFigures(of: ordered, sum: sum)
  }

  /// That of a sample, in floating point. Nil where the numbers are too close together, for their size, to tell.
  var standardDeviation: String? {
    let leastRelativeSize = 1e-10
    guard let mean = figures[.mean].flatMap({ Double($0) }) else { return nil }
    var squares = 0.0
    var count = 0
    values.forEachValue { _, text, times in
      guard let value = type.number(text)?.approximate else { return }
      squares += (value - mean) * (value - mean) * Double(times)
      count += times
    }
    guard count > 1 else { return nil }
    guard figures[.min] != figures[.max] else { return "0" }
    let deviation = (squares / Double(count - 1)).squareRoot()
    guard deviation > abs(mean) * leastRelativeSize else { return nil }
    return BigDecimal(plain: String(deviation))?.description
  }

  private mutating func addFigures(of ordered: [DistinctValues.Handle], sum: ExactSum) {
    guard let first = ordered.first, let last = ordered.last else { return }
    figures[.min] = type.plainText(values[first].text)
    figures[.max] = type.plainText(values[last].text)
    guard let mean = sum.mean else { return }
    figures[.sum] = sum.total.description
    figures[.mean] = mean.description
    for (quarters, head) in zip(1..., [StatisticsLine.Head.q1, .median, .q3]) {
      figures[head] = quartile(quarters, of: ordered, count: sum.count).description
    }
  }

  /// One that falls between two numbers lies on the line between them, as in a spreadsheet.
  private func quartile(_ quarters: Int, of ordered: [DistinctValues.Handle], count: Int) -> BigDecimal {
    let whole = 4
    let (rank, beyond) = ((count - 1) * quarters).quotientAndRemainder(dividingBy: whole)
    let lower = exact(handle(atRank: rank, in: ordered)) ?? .zero
    guard beyond > 0 else { return lower }
    let upper = exact(handle(atRank: rank + 1, in: ordered)) ?? .zero
    return (lower.multiplied(by: whole - beyond) + upper.multiplied(by: beyond)).divided(by: whole, extraPlaces: 2)
  }

  private func exact(_ handle: DistinctValues.Handle) -> BigDecimal? {
    type.number(values[handle].text)?.exact(from: values[handle].text)
  }

  private func handle(atRank rank: Int, in ordered: [DistinctValues.Handle]) -> DistinctValues.Handle {
    var passed = 0
    return ordered.first { handle in
      passed += values[handle].times
      return passed > rank
    } ?? ordered[0]
  }

  private func breakTies(in entries: RadixSort.Entries, handles: [DistinctValues.Handle]) {
    let key = Buffer<UInt8>()
    var start = 0
    while start < entries.count {
      let end = entries[start...].firstIndex { $0.key != entries[start].key } ?? entries.count
      defer { start = end }
      guard end - start > 1 else { continue }
      let keyed = entries[start..<end].map { entry in
        key.count = 0
        type.appendExactKey(values[handles[Int(entry.id)]].text, to: key)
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
    values.forEachValue { _, text, _ in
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

extension ColumnType {
  /// A trimmed value as figures are written: `-1234.5`, `2025-03-01`, `true`. Empty where it cannot be read.
  package func plainText(_ text: Bytes) -> String {
    switch kind {
    case .number: number(text)?.exact(from: text).description ?? ""
    case .date: moment(text)?.description ?? ""
    case .boolean: Word.truth(text).map(String.init) ?? ""
    case .text: text.string
    }
  }
}
