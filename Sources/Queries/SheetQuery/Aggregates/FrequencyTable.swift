import SheetBase
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// How often each value of a column occurs, commonest first.
package final class FrequencyTable: RowwiseTable, RoundingTable {
  private static let mostListedValues: Int = 24
  private static let mostBins: Int = 20

  package let schema: Schema
  private let name: String
  private let type: ValueType
  private let nulls: NullSpellings?
  /// Each has a count and then a spelling. Nil where there are `bins`.
  private let values: SortedRecords?
  /// Instead of single values, where numbers or dates are too many to list.
  private let bins: [Histogram.Bin]?
  private let total: Int
  private let highestCount: Int
  private let hasBars: Bool
  /// Whether a number format hides a part of some value.
  private let isRounded: Bool

  /// `isForScreen` adds bars, and makes a histogram of many numbers or dates.
  package init(of column: ColumnID, in relation: Relation, isForScreen: Bool, _ work: WorkHandle) throws {
    let table = relation.table
    let hasStoredValues = table.schema.traits.hasStoredValues
    let spellings = try Self.count(column, in: relation, work)
    var types = relation.types
    if relation.kept == nil { types.settle(column, by: spellings.evidence) }
    let type = types[column]
    let ranges = try spellings.ranges(as: type, work)
    let joined = ValueCounts.Ranges(count: ranges.count) { part in
      type.kind == .text && !hasStoredValues ? try ranges.read(part) : try ranges.read(part).joined(as: type)
    }
    self.type = type
    nulls = spellings.held.nulls
    total = spellings.total
    name = ColumnName.written(table.schema[column].name)
    hasBars = isForScreen
    isRounded = try table.roundedColumns(work).contains(column)
    let mayHaveBins = isForScreen && type.kind != .text && type.unit != .currencies
    let hasTooMany = try mayHaveBins && (joined.count > 1 || joined.read(0).count > Self.mostListedValues)
    bins = hasTooMany ? Self.bins(of: spellings, type: type) : nil
    try spellings.check()
    values = bins == nil ? try SortedRecords(Self.commonestFirst(joined, type: type, work), work) : nil
    let firstCount = total > 0 ? try values?.withPayload(at: 0) { Int($0.packed) } : nil
    highestCount = firstCount ?? bins?.map(\.count).max() ?? 0
    let valueType = bins == nil ? type : .text
    var columns: [(name: String, type: ValueType)] = [("value", valueType), ("count", .number), ("percent", .number)]
    if isForScreen { columns.append(("bar", .text)) }
    var schema = Schema(derived: columns)
    if isForScreen { schema.columns[columns.count - 1].isDrawing = true }
    schema.notices = types.notices(for: column, Misfits())
    schema.traits.hasStoredValues = hasStoredValues
    self.schema = schema
  }

  package var extent: Extent {
    Extent(rows: bins?.count ?? values?.count ?? 0, columns: schema.columns.count, phase: .done)
  }

  package func row(at index: Int) -> Row? {
    guard let (label, stored, count) = entry(index) else { return nil }
    // Of a percent, rounded half up.
    let hundredths = (2 * count * 10_000 + total) / (2 * total)
    let cells = [label, String(count), "\(hundredths / 100).\((hundredths % 100).padded(to: 2))"]
    var row = Row(number: index + 2, cells: hasBars ? cells + [Histogram.bar(count, most: highestCount)] : cells)
    if let stored { row.details[0, default: CellDetail()].stored = stored }
    return row
  }

  package func findRoundedColumns(_ work: WorkHandle) -> Set<ColumnID> { isRounded ? [ColumnID(0)] : [] }

  /// The expression that keeps the rows which these rows count.
  package func expression(forRows indexes: [Int]) -> String? {
    guard let bins else { return expression(keeping: indexes) }
    let tests = indexes.compactMap { expression(forBin: $0, of: bins) }
    return tests.isEmpty ? nil : tests.joined(separator: " or ")
  }

  /// Those that a literal can stand for make one list.
  private func expression(keeping chosen: [Int]) -> String? {
    let spellings = chosen.compactMap { index in
      withValue(at: index) { cell, _ in
        (literal: literal(for: cell), test: Expression.keeping(cell, column: name, type: type))
      }
    }
    guard spellings.count > 1 else { return spellings.first?.test }
    let listed = spellings.compactMap(\.literal)
    let list = listed.isEmpty ? [] : ["\(name) in (\(listed.joined(separator: ", ")))"]
    return (list + spellings.filter { $0.literal == nil }.map(\.test)).joined(separator: " or ")
  }

  private func literal(for cell: SpelledValue) -> String? {
    guard type.kind == .text else { return Expression.literal(for: cell, beside: type) }
    return cell.value.isEmpty ? nil : Expression.quoted(cell.shown.string)
  }

  private func expression(forBin index: Int, of bins: [Histogram.Bin]) -> String? {
    guard let bin = bins[ifPresent: index] else { return nil }
    let tests = [bin.lower.map { "\(name) >= \($0)" }, bin.upper.map { "\(name) < \($0)" }].compactMap(\.self)
    guard tests.isEmpty else { return tests.joined(separator: " and ") }
    // What is empty or unreadable lies on neither side of any edge.
    if let least = bins[0].lower { return "not \(name) >= \(least)" }
    return bins[0].upper.map { "not (\(name) < \($0) or \(name) >= \($0))" }
  }

  private func entry(_ index: Int) -> (label: String, stored: String?, count: Int)? {
    if let bins { return bins[ifPresent: index].map { ($0.label, nil, $0.count) } }
    return withValue(at: index) { cell, times in
      (cell.shown.string, cell.value.isEmpty || cell.value.equals(cell.shown) ? nil : cell.value.string, times)
    }
  }

  private func withValue<Result>(at index: Int, _ body: (SpelledValue, _ times: Int) -> Result) -> Result? {
    guard let values, (0..<values.count).contains(index) else { return nil }
    return try? values.withPayload(at: index) { payload in
      var spelling = payload
      let times = spelling.takeBits(as: Int.self)
      return body(SpelledValue(spelling, nulls: nulls), times)
    }
  }

  /// Each thread counts on its own, and the largest count then takes in the others.
  private static func count(_ column: ColumnID, in relation: Relation, _ work: WorkHandle) throws -> ValueCounts {
    let kept = relation.kept
    let (budget, store) = (MemoryBudget(), SpillStore())
    let states = try Scan(relation.table, columns: [column], only: kept, work).reduce {
      (values: ValueCounts(budget: budget, store: store), scratch: DistinctValues.Scratch())
    } visit: { state, block in
      state.values.held.add(block, column: column.index, kept: kept, scratch: state.scratch)
      try state.values.charge()
    }
    let parts = states.map(\.values).sorted { $0.held.count > $1.held.count }
    for part in parts.dropFirst() {
      try work.check()
      try parts[0].add(part)
    }
    try parts[0].finish()
    return parts[0]
  }

  /// A histogram's bins, and one more for the cells that it leaves out.
  private static func bins(of values: ValueCounts, type: ValueType) -> [Histogram.Bin]? {
    guard let bins = Histogram(values, type: type, most: mostBins, gathersTails: true)?.bins else { return nil }
    let leftOut = values.total - bins.map(\.count).reduce(0, +)
    guard leftOut > 0 else { return bins }
    return bins + [Histogram.Bin(label: "empty or unreadable", count: leftOut)]
  }

  private static func commonestFirst(_ ranges: ValueCounts.Ranges, type: ValueType, _ work: WorkHandle) throws
    -> RecordPile
  {
    let pile = RecordPile()
    try Threads.forEach(ranges.count, work) { part in
      let values = try ranges.read(part)
      let (writer, keys) = (RecordPile.Writer(pile), KeyWriter())
      try values.forEachSpelling { _, spelling, times in
        try writer.add { key in
          key.append(bitsOf: (~UInt64(times)).bigEndian)
          _ = keys.appendDistinct(SpelledValue(spelling, nulls: values.nulls), type: type, isDescending: false, to: key)
        } payload: { bytes in
          bytes.append(bitsOf: times)
          bytes.append(spelling)
        }
      }
      try writer.finish()
    }
    return pile
  }
}
