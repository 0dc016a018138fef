import SheetBase
import SheetTable
import SheetText
import SheetValues

/// One column's line of the statistics.
struct ColumnAggregates {
  let type: ColumnType
  private(set) var misfits: Misfits = Misfits()
  private let values: DistinctValues
  private var filled: Int = 0
  private var empty: Int = 0
  private var distinct: Int = 0
  /// The least, greatest, sum, mean and median, as far as the type has them.
  private var figures: [String] = []

  init(_ values: DistinctValues, column: ColumnID, type: ColumnType) {
    self.values = values
    self.type = type
    let entries = Buffer<RadixSort.Entry>(capacity: type.kind == .text ? 1 : values.count)
    var handles: [DistinctValues.Handle] = []
    var sum = ExactSum()
    var isExact = true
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
    guard type.kind != .text else {
      figures = textExtremes()
      return
    }
    let sorted = RadixSort.Entries(start: entries.base, count: entries.count)
    RadixSort.sort(sorted, RadixSort.Scratch())
    if !isExact { breakTies(in: sorted, handles: handles) }
    let ordered = withExtendedLifetime(entries) { sorted.map { handles[Int($0.id)] } }
    figures = figures(of: ordered, sum: sum)
  }

  var cells: [String] {
    let figureCount = 5
    let counts = [filled, empty, distinct].map(String.init)
    let blanks = [String](repeating: "", count: figureCount - figures.count)
    return [type.kind.rawValue] + counts + figures + blanks
  }

  private func figures(of ordered: [DistinctValues.Handle], sum: ExactSum) -> [String] {
    guard let first = ordered.first, let last = ordered.last else { return [] }
    let extremes = [plain(first), plain(last)]
    guard let mean = sum.mean else { return extremes }
    let middle = [(sum.count - 1) / 2, sum.count / 2].compactMap { exact(handle(atRank: $0, in: ordered)) }
    let median = middle.reduce(.zero, +).divided(by: 2, extraPlaces: 1)
    return extremes + [sum.total, mean, median].map(\.description)
  }

  private func exact(_ handle: DistinctValues.Handle) -> BigDecimal? {
    type.number(values[handle].text)?.exact(from: values[handle].text)
  }

  private func plain(_ handle: DistinctValues.Handle) -> String {
    let text = values[handle].text
    switch type.kind {
    case .number: return exact(handle)?.description ?? ""
    case .date: return Moment(text, order: type.dateOrder)?.description ?? ""
    default: return String(Word.truth(text) ?? false)
    }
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

  private func textExtremes() -> [String] {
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
    return least.isUnset ? [] : [least.text.string, greatest.text.string]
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
