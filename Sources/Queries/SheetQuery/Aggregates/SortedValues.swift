import SheetBase
import SheetTable
import SheetValues

/// Those of some distinct values that a type can read, in order.
final class SortedValues {
  private let values: DistinctValues
  private let type: ValueType
  private let entries: Buffer<RadixSort.Entry>
  private let handles: Buffer<DistinctValues.Handle>
  /// Whether their keys alone tell them apart.
  private var isExact: Bool = true
  /// How many cells have them.
  private(set) var cellCount: Int = 0

  /// `visit` sees every value, with its number if it is one.
  @inline(__always) init(
    _ values: DistinctValues, type: ValueType, visit: (SpelledValue, _ times: Int, _ isReadable: Bool, Numeral?) -> Void
  ) {
    self.values = values
    self.type = type
    entries = Buffer(capacity: type.kind == .text ? 1 : values.count)
    handles = Buffer(capacity: entries.capacity)
    values.forEachValue { handle, cell, times in
      let number = type.kind == .number ? type.number(cell.value) : nil
      let key = number?.key ?? type.key(cell.value)
      visit(cell, times, key != nil, number)
      guard let key else { return }
      entries.append(RadixSort.Entry(key: key.bits, id: UInt32(truncatingIfNeeded: handles.count)))
      handles.append(handle)
      isExact = isExact && key.isExact
      cellCount += times
    }
    RadixSort.sort(sorted, RadixSort.Scratch())
    if !isExact { breakTies() }
  }

  /// Plainly spelled. Nil where there are none.
  var ends: (least: String, greatest: String)? {
    guard entries.count > 0 else { return nil }
    return (type.plainText(value(at: 0).cell.value), type.plainText(value(at: entries.count - 1).cell.value))
  }

  func distinctCount(mixesCurrencies: Bool) -> Int {
    let sorted = sorted
    let ties = sorted.indices.dropFirst().count { sorted[$0].key == sorted[$0 - 1].key }
    // Only then can two spellings with one key be two values.
    guard ties > 0, !isExact || mixesCurrencies else { return sorted.count - ties }
    let identities = ValueIdentities(type: type)
    for handle in handles.contents { _ = identities.number(of: values[handle].cell) }
    return identities.count
  }

  /// The numbers of the cells with those ranks, which rise.
  func numbers(atRanks ranks: [Int]) -> [BigDecimal?] {
    var (position, passed) = (-1, 0)
    return ranks.map { rank in
      while passed <= rank {
        position += 1
        passed += values.times(of: handles[Int(entries[position].id)])
      }
      let text = value(at: position).cell.value
      return type.number(text)?.exact(from: text)
    }
  }

  private var sorted: RadixSort.Entries { RadixSort.Entries(start: entries.base, count: entries.count) }

  private func value(at position: Int) -> (cell: SpelledValue, times: Int) {
    values[handles[Int(entries[position].id)]]
  }

  private func breakTies() {
    let entries = sorted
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
}
