import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// Exact figures for each column, worked out from its distinct values and their counts.
package enum Statistics {
  private static let names: [String] = [
    "column", "type", "count", "empty", "distinct", "min", "max", "sum", "mean", "median",
  ]

  /// `isForScreen` adds a small histogram.
  package static func table(of columns: [ColumnID]?, in projection: Projection, isForScreen: Bool, _ work: WorkHandle)
    throws
    -> MemoryTable
  {
    let table = projection.table
    var chosen: [ColumnID]
    var counted: [DistinctValues]
    // A long row late in the file adds columns, which then have to be counted too.
    repeat {
      chosen = columns ?? (0..<table.extent.columns).map(ColumnID.init)
      counted = try count(chosen, in: projection, work)
    } while columns == nil && chosen.count < table.extent.columns
    var types = projection.types
    if projection.kept != nil { try types.settle(chosen.filter { types.guess($0).basis != .seen }, work) }
    let results = Locked([(cells: [String], notices: [Notice])](repeating: ([], []), count: chosen.count))
    // The largest go first, so that no core is left with one at the end.
    let places = chosen.indices.sorted { counted[$0].count > counted[$1].count }
    try Threads.forEach(places.count, work) { [chosen, counted, types] turn in
      let (column, values) = (chosen[places[turn]], counted[places[turn]].canonical())
      var types = types
      var figures = ColumnAggregates(values, column: column, type: types[column])
      let isDoubtful =
        types.guess(column).basis != .seen || types[column].kind == .text || !figures.misfits.doubtedColumns.isEmpty
      if projection.kept == nil, isDoubtful {
        types.settle(column, by: values.evidence)
        if types[column] != figures.type { figures = ColumnAggregates(values, column: column, type: types[column]) }
      }
      var cells = [table.schema[column].name] + figures.cells
      if isForScreen { cells.insert(Histogram(values, type: figures.type, most: 12)?.sparkline ?? "", at: 2) }
      let notices = types.notices(for: column, figures.misfits)
      results.with { $0[places[turn]] = (cells, notices) }
    }
    var heads = names.map {
      (name: $0, type: ["column", "type", "min", "max"].contains($0) ? ColumnType.text : .number)
    }
    if isForScreen { heads.insert(("spread", .text), at: 2) }
    var schema = Schema(derived: heads)
    schema.notices = results.current.flatMap(\.notices)
    return MemoryTable(schema: schema, rows: results.current.enumerated().map { Row(number: $0 + 2, cells: $1.cells) })
  }

  /// The threads share one counter for each column, and pass over those in use, so they seldom wait.
  private static func count(_ columns: [ColumnID], in projection: Projection, _ work: WorkHandle) throws
    -> [DistinctValues]
  {
    let (kept, budget) = (projection.kept, MemoryBudget(for: "counting the distinct values"))
    let counters = columns.map { _ in Locked(DistinctValues()) }
    try Scan(projection.table, columns: columns, only: kept, work).reduce {
      DistinctValues.Cells()
    } visit: { cells, block in
      var waiting = Array(columns.indices)
      var isPatient = false
      while !waiting.isEmpty {
        let before = waiting.count
        try waiting.removeAll { place in
          try counters[place].ifFree(orWait: isPatient) { values in
            values.add(
              block, column: columns[place].index, usesValues: true, kept: kept, cells: cells)
            try values.charge(budget)
          }
        }
        isPatient = waiting.count == before
      }
    }
    return counters.map(\.current)
  }
}

/// One column's line of the statistics.
private struct ColumnAggregates {
  let type: ColumnType
  private(set) var misfits: Misfits = Misfits()
  private let values: DistinctValues
  private var filled: Int = 0
  private var empty: Int = 0
  private var distinct: Int = 0
  private var figures: [String] = []

  init(_ values: DistinctValues, column: ColumnID, type: ColumnType) {
    self.values = values
    self.type = type
    let entries = Buffer<RadixSort.Entry>(capacity: type.kind == .text ? 1 : values.count)
    var (handles, sum, isExact) = ([DistinctValues.Handle](), ExactSum(), true)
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
    guard let first = ordered.first, let last = ordered.last else { return }
    figures = [plain(first), plain(last)]
    guard let mean = sum.mean else { return }
    let middle = [(sum.count - 1) / 2, sum.count / 2].compactMap { exact(handle(atRank: $0, in: ordered)) }
    figures += [sum.total, mean, middle.reduce(.zero, +).divided(by: 2, extraPlaces: 1)].map(\.description)
  }

  var cells: [String] {
    [type.kind.rawValue] + [filled, empty, distinct].map(String.init) + figures
      + repeatElement("", count: 5 - figures.count)
  }

  private func exact(_ handle: DistinctValues.Handle) -> BigDecimal? {
    type.number(values[handle].text)?.exact(from: values[handle].text)
  }

  private func plain(_ handle: DistinctValues.Handle) -> String {
    let text = values[handle].text
    switch type.kind {
    case .number: return exact(handle)?.description ?? ""
    case .date: return Moment(text, order: type.dateOrder)?.description ?? ""
    default: return String(Word.truth(text) == true)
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
      _ = entries[start..<end].update(
        fromContentsOf: keyed.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.entry))
    }
  }

  private func textExtremes() -> [String] {
    let (normalizer, key) = (TextNormalizer(), Buffer<UInt8>())
    var extremes: [(key: Buffer<UInt8>, text: Bytes)] = []
    values.forEachValue { _, text, _ in
      guard !text.isEmpty else { return }
      key.count = 0
      normalizer.appendSortKey(text, to: key)
      key.append(0)
      if extremes.isEmpty { extremes = [(Buffer(), text), (Buffer(), text)] }
      for side in 0..<2 {
        let order = key.contents.compare(extremes[side].key.contents)
        let outward = (order != 0 ? order : text.compare(extremes[side].text)) * (side * 2 - 1)
        guard outward > 0 || extremes[side].key.count == 0 else { continue }
        extremes[side].key.count = 0
        extremes[side].key.append(key.contents)
        extremes[side].text = text
      }
    }
    return extremes.map(\.text.string)
  }
}
