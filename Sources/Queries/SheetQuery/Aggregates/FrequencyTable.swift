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
  private let values: DistinctValues
  private let handles: [DistinctValues.Handle]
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
    let budget = MemoryBudget(for: "counting these values")
    let hasStoredValues = table.schema.traits.hasStoredValues
    let spellings = try Self.count(column, in: relation, budget: budget, work)
    var types = relation.types
    if relation.kept == nil { types.settle(column, by: spellings.evidence) }
    let type = types[column]
    let values = type.kind == .text && !hasStoredValues ? spellings : spellings.joined(as: type)
    self.values = values
    self.type = type
    total = values.total
    name = ColumnName.written(table.schema[column].name)
    hasBars = isForScreen
    isRounded = try table.roundedColumns(work).contains(column)

    let hasTooMany = isForScreen && values.count > Self.mostListedValues && type.unit != .currencies
    bins = hasTooMany ? Self.bins(of: values, type: type, total: total) : nil
    if let bins {
      handles = []
      highestCount = bins.map(\.count).max() ?? 0
    } else {
      handles = try Self.commonestFirst(values, type: type, budget: budget, work)
      highestCount = handles.first.map { values[$0].times } ?? 0
    }

    let valueType = bins == nil ? type : .text
    var columns: [(name: String, type: ValueType)] = [("value", valueType), ("count", .number), ("percent", .number)]
    if isForScreen { columns.append(("bar", .text)) }
    var schema = Schema(derived: columns)
    if isForScreen { schema.columns[columns.count - 1].isDrawing = true }
    schema.notices = types.notices(for: column, Misfits())
    schema.traits.hasStoredValues = hasStoredValues
    self.schema = schema
  }

  package var extent: Extent { Extent(rows: bins?.count ?? handles.count, columns: schema.columns.count, phase: .done) }

  package func row(at index: Int) -> Row? {
    guard let (label, count) = entry(index) else { return nil }
    // Of a percent, rounded half up.
    let hundredths = (2 * count * 10_000 + total) / (2 * total)
    let cells = [label, String(count), "\(hundredths / 100).\((hundredths % 100).padded(to: 2))"]
    var row = Row(number: index + 2, cells: hasBars ? cells + [Histogram.bar(count, most: highestCount)] : cells)
    if let cell = handles[ifPresent: index].map({ values[$0].cell }), !cell.value.isEmpty,
      !cell.value.equals(cell.shown)
    {
      row.details[0, default: CellDetail()].stored = cell.value.string
    }
    return row
  }

  package func findRoundedColumns(_ work: WorkHandle) -> Set<ColumnID> { isRounded ? [ColumnID(0)] : [] }

  /// The expression that keeps the rows which these rows count.
  package func expression(forRows indexes: [Int]) -> String? {
    guard let bins else { return expression(keeping: indexes.compactMap { handles[ifPresent: $0] }) }
    let tests = indexes.compactMap { expression(forBin: $0, of: bins) }
    return tests.isEmpty ? nil : tests.joined(separator: " or ")
  }

  /// Those that a literal can stand for make one list.
  private func expression(keeping chosen: [DistinctValues.Handle]) -> String? {
    let cells = chosen.map { values[$0].cell }
    guard cells.count > 1 else { return cells.first.map { Expression.keeping($0, column: name, type: type) } }
    let literals = cells.map(literal(for:))
    let listed = literals.compactMap(\.self)
    let list = listed.isEmpty ? [] : ["\(name) in (\(listed.joined(separator: ", ")))"]
    let others = zip(cells, literals).filter { $1 == nil }.map { Expression.keeping($0.0, column: name, type: type) }
    return (list + others).joined(separator: " or ")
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

  private func entry(_ index: Int) -> (label: String, count: Int)? {
    if let bins { return bins[ifPresent: index].map { ($0.label, $0.count) } }
    return handles[ifPresent: index].map { (values[$0].cell.shown.string, values[$0].times) }
  }

  /// Each thread counts on its own, and the largest count then takes in the others.
  private static func count(
    _ column: ColumnID, in relation: Relation, budget: MemoryBudget, _ work: WorkHandle
  ) throws -> DistinctValues {
    let kept = relation.kept
    let states = try Scan(relation.table, columns: [column], only: kept, work).reduce {
      (values: DistinctValues(), scratch: DistinctValues.Scratch())
    } visit: { state, block in
      state.values.add(block, column: column.index, kept: kept, scratch: state.scratch)
      try state.values.charge(budget)
    }
    let parts = states.map(\.values).sorted { $0.count > $1.count }
    let largest = parts[0]
    for part in parts.dropFirst() {
      try work.check()
      largest.add(part)
      try largest.charge(budget)
    }
    return largest.canonical()
  }

  /// A histogram's bins, and one more for those of the `total` cells that it leaves out.
  private static func bins(of values: DistinctValues, type: ValueType, total: Int) -> [Histogram.Bin]? {
    guard let bins = Histogram(values, type: type, most: mostBins, gathersTails: true)?.bins else { return nil }
    let leftOut = total - bins.map(\.count).reduce(0, +)
    guard leftOut > 0 else { return bins }
    return bins + [Histogram.Bin(label: "empty or unreadable", count: leftOut)]
  }

  private static func commonestFirst(
    _ values: DistinctValues, type: ValueType, budget: MemoryBudget, _ work: WorkHandle
  ) throws -> [DistinctValues.Handle] {
    var handles: [DistinctValues.Handle] = []
    values.forEachValue { handle, _, _ in handles.append(handle) }
    let keys = try ByteKeys(count: handles.count, budget: budget, work) { index, writer, key in
      let (cell, times) = values[handles[index]]
      let descendingCount = ~UInt64(times)
      withUnsafeBytes(of: descendingCount.bigEndian) { key.append($0.assumingMemoryBound(to: UInt8.self)) }
      _ = writer.appendDistinct(cell, type: type, isDescending: false, to: key)
    }
    let order = try keys.order(work)
    return (0..<order.count).map { handles[Int(order[$0])] }
  }
}
