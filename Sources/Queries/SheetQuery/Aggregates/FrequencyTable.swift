import SheetBase
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// How often each value of a column occurs, commonest first.
package final class FrequencyTable: RowwiseTable {
  private static let mostListedValues: Int = 24
  private static let mostBins: Int = 20

  package let schema: Schema
  private let name: String
  private let type: ValueType
  private let nulls: NullSpellings?
  private let hasStoredValues: Bool
  private let values: DistinctValues
  private let handles: [DistinctValues.Handle]
  /// Instead of single values, where numbers or dates are too many to list.
  private let bins: [Histogram.Bin]?
  private let total: Int
  private let highestCount: Int
  private let hasBars: Bool

  /// `isForScreen` adds bars, and makes a histogram of many numbers or dates.
  package init(of column: ColumnID, in relation: Relation, isForScreen: Bool, _ work: WorkHandle) throws {
    let table = relation.table
    let budget = MemoryBudget(for: "counting these values")
    let hasStoredValues = table.schema.traits.hasStoredValues
    let values = try Self.count(column, in: relation, usesValues: false, budget: budget, work)
    var types = relation.types
    let nulls = table.schema.nullSpellings
    if relation.kept == nil, !hasStoredValues { types.settle(column, by: values.evidence(without: nulls)) }
    let type = types[column]
    self.values = values
    self.type = type
    self.nulls = nulls
    self.hasStoredValues = hasStoredValues
    total = values.total
    name = ColumnName.written(table.schema[column].name)
    hasBars = isForScreen

    if isForScreen, values.count > Self.mostListedValues {
      let valuesDifferFromTexts = hasStoredValues || nulls != nil
      let measured =
        valuesDifferFromTexts ? try Self.count(column, in: relation, usesValues: true, budget: budget, work) : values
      bins = Self.bins(of: measured, type: type, total: total)
    } else {
      bins = nil
    }
    if let bins {
      handles = []
      highestCount = bins.map(\.count).max() ?? 0
    } else {
      handles = try Self.commonestFirst(values, type: type, budget: budget, work)
      highestCount = handles.first.map { values[$0].times } ?? 0
    }

    let valueType = bins == nil && !hasStoredValues ? type : .text
    var columns: [(name: String, type: ValueType)] = [("value", valueType), ("count", .number), ("percent", .number)]
    if isForScreen { columns.append(("bar", .text)) }
    var schema = Schema(derived: columns)
    schema.notices = types.notices(for: column, Misfits()) + table.noticesOfMerges(in: [column])
    self.schema = schema
  }

  package var extent: Extent { Extent(rows: bins?.count ?? handles.count, columns: schema.columns.count, phase: .done) }

  package func row(at index: Int) -> Row? {
    guard let (label, count) = entry(index) else { return nil }
    // Of a percent, rounded half up.
    let hundredths = (2 * count * 10_000 + total) / (2 * total)
    let cells = [label, String(count), "\(hundredths / 100).\((hundredths % 100).padded(to: 2))"]
    return Row(number: index + 2, cells: hasBars ? cells + [Histogram.bar(count, most: highestCount)] : cells)
  }

  /// The expression that keeps the rows which these rows count.
  package func expression(forRows indexes: [Int]) -> String? {
    guard let bins else { return expression(keeping: indexes.compactMap { entry($0)?.label }) }
    let tests = indexes.compactMap { expression(forBin: $0, of: bins) }
    return tests.isEmpty ? nil : tests.joined(separator: " or ")
  }

  /// `in` reads its list by the column's type, so values that the type cannot tell apart are tested by their spelling.
  private func expression(keeping spellings: [String]) -> String? {
    guard spellings.count > 1 else { return spellings.first.map { Expression.keeping($0, column: name) } }
    let ambiguous = spellingsOfSharedValues
    let isListed = { (text: String) in text.withBytes(self.standsForValue) && !ambiguous.contains(text) }
    let listed = spellings.filter(isListed).map(Expression.quoted)
    let list = listed.isEmpty ? [] : ["\(name) in (\(listed.joined(separator: ", ")))"]
    return (list + spellings.filter { !isListed($0) }.map { Expression.keeping($0, column: name) }).joined(
      separator: " or ")
  }

  private func standsForValue(_ text: Bytes) -> Bool {
    guard !text.isEmpty, !(nulls?.value(of: text).isEmpty ?? false) else { return false }
    return type.kind == .text || (!hasStoredValues && type.key(text) != nil)
  }

  /// Such as `1.5` and `1.50`.
  private var spellingsOfSharedValues: Set<String> {
    var latestByKey: [UInt64: DistinctValues.Handle] = [:]
    var shared: Set<String> = []
    values.forEachValue { handle, text, _ in
      guard let key = type.key(text), let other = latestByKey.updateValue(handle, forKey: key.bits) else { return }
      shared.formUnion([text.string, values[other].text.string])
    }
    return shared
  }

  private func expression(forBin index: Int, of bins: [Histogram.Bin]) -> String? {
    guard let bin = bins[ifPresent: index] else { return nil }
    let isEmptyOrUnreadable = bin.lower.isEmpty
    if isEmptyOrUnreadable { return "not \(name) >= \(bins[0].lower)" }
    return "\(name) >= \(bin.lower) and \(name) < \(bin.upper)"
  }

  private func entry(_ index: Int) -> (label: String, count: Int)? {
    if let bins { return bins[ifPresent: index].map { ($0.label, $0.count) } }
    return handles[ifPresent: index].map { (values[$0].text.string, values[$0].times) }
  }

  /// Each thread counts on its own, and the largest count then takes in the others.
  private static func count(
    _ column: ColumnID, in relation: Relation, usesValues: Bool, budget: MemoryBudget, _ work: WorkHandle
  ) throws -> DistinctValues {
    let kept = relation.kept
    let states = try Scan(relation.table, columns: [column], only: kept, work).reduce {
      (values: DistinctValues(), scratch: DistinctValues.Scratch())
    } visit: { state, block in
      state.values.add(block, column: column.index, usesValues: usesValues, kept: kept, scratch: state.scratch)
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
    guard let bins = Histogram(values, type: type, most: mostBins)?.bins else { return nil }
    let leftOut = total - bins.map(\.count).reduce(0, +)
    guard leftOut > 0 else { return bins }
    return bins + [Histogram.Bin(label: "empty or unreadable", lower: "", upper: "", count: leftOut)]
  }

  private static func commonestFirst(
    _ values: DistinctValues, type: ValueType, budget: MemoryBudget, _ work: WorkHandle
  ) throws -> [DistinctValues.Handle] {
    var handles: [DistinctValues.Handle] = []
    values.forEachValue { handle, _, _ in handles.append(handle) }
    let order = try ByteKeys.order(count: handles.count, budget: budget, work) { index, writer, key in
      let (text, times) = values[handles[index]]
      let descendingCount = ~UInt64(times)
      withUnsafeBytes(of: descendingCount.bigEndian) { key.append($0.assumingMemoryBound(to: UInt8.self)) }
      _ = writer.appendDistinct(text, value: text, type: type, isDescending: false, to: key)
    }
    return (0..<order.count).map { handles[Int(order[$0])] }
  }
}

extension Expression {
  /// The expression that keeps the rows in which a column, as `ColumnName.written` has it, is spelled `value`.
  package static func keeping(_ value: String, column: String) -> String { "\(column) is \(quoted(value.trimmed))" }
}
