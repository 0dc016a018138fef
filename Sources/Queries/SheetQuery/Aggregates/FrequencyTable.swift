import SheetBase
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// How often each value of a column occurs, commonest first.
package final class FrequencyTable: RowwiseTable {
  package let schema: Schema
  private let name: String
  private let values: DistinctValues
  private let handles: [DistinctValues.Handle]
  /// In place of single values, where numbers or dates are too many to list.
  private let bins: [Histogram.Bin]?
  private let total: Int
  private let most: Int
  private let hasBars: Bool

  /// `isForScreen` adds bars, and makes a histogram of many numbers or dates.
  package init(of column: ColumnID, in projection: Projection, isForScreen: Bool, _ work: WorkHandle) throws {
    let (table, kept, budget) = (projection.table, projection.kept, MemoryBudget(for: "counting these values"))
    func count(usesValues: Bool) throws -> DistinctValues {
      let parts = try Scan(table, columns: [column], only: kept, work).reduce {
        (DistinctValues(), DistinctValues.Cells())
      } visit: {
        state, block in
        state.0.add(block, column: column.index, usesValues: usesValues, kept: kept, cells: state.1)
        try state.0.charge(budget)
      }.map(\.0).sorted { $0.count > $1.count }
      for part in parts.dropFirst() {
        try work.check()
        parts[0].add(part)
        try parts[0].charge(budget)
      }
      return parts[0].canonical()
    }
    var types = projection.types
    values = try count(usesValues: false)
    let hasStoredValues = table.schema.traits.hasStoredValues
    if kept == nil, !hasStoredValues { types.settle(column, by: values.evidence) }
    let type = types[column]
    let total = values.total
    self.total = total
    name = ColumnName.written(table.schema[column].name)
    hasBars = isForScreen
    let isLong = isForScreen && values.count > 24
    var bins =
      isLong ? Histogram(hasStoredValues ? try count(usesValues: true) : values, type: type, most: 20)?.bins : nil
    if let binned = bins?.map(\.count).reduce(0, +), binned < total {
      bins?.append(Histogram.Bin(label: "empty or unreadable", lower: "", upper: "", count: total - binned))
    }
    self.bins = bins
    handles = bins == nil ? try Self.commonestFirst(values, type: type, budget: budget, work) : []
    most = bins?.map(\.count).max() ?? handles.first.map { [values] in values[$0].times } ?? 0
    let columns = [
      ("value", bins == nil && !hasStoredValues ? type : .text), ("count", .number), ("percent", .number),
      ("bar", .text),
    ]
    var schema = Schema(derived: Array(columns.prefix(isForScreen ? 4 : 3)))
    schema.notices = types.notices(for: column, Misfits())
    self.schema = schema
  }

  package var extent: Extent { Extent(rows: bins?.count ?? handles.count, columns: schema.columns.count, phase: .done) }

  package func row(at index: Int) -> Row? {
    guard let (label, count) = entry(index) else { return nil }
    let hundredths = (count * 20_000 + total) / (2 * total)
    let cells = [label, String(count), "\(hundredths / 100).\((hundredths % 100).padded(to: 2))"]
    return Row(number: index + 2, cells: hasBars ? cells + [Histogram.bar(count, most: most)] : cells)
  }

  /// The expression that keeps the rows which row `index` counts.
  package func expression(forRow index: Int) -> String? {
    guard let bins else { return entry(index).map { Expression.keeping($0.label, column: name) } }
    guard let bin = bins[ifPresent: index] else { return nil }
    guard bin.lower.isEmpty else { return "\(name) >= \(bin.lower) and \(name) < \(bin.upper)" }
    return "not \(name) >= \(bins[0].lower)"
  }

  private func entry(_ index: Int) -> (label: String, count: Int)? {
    if let bins { return bins[ifPresent: index].map { ($0.label, $0.count) } }
    return handles[ifPresent: index].map { (values[$0].text.string, values[$0].times) }
  }

  private static func commonestFirst(
    _ values: DistinctValues, type: ColumnType, budget: MemoryBudget, _ work: WorkHandle
  )
    throws -> [DistinctValues.Handle]
  {
    let (keys, batch, writer) = (ByteKeys(budget: budget), ByteKeys.Batch(), KeyWriter())
    var handles: [DistinctValues.Handle] = []
    try values.forEachValue { handle, text, times in
      batch.add {
        withUnsafeBytes(of: (~UInt64(times)).bigEndian) { $0.forEach(batch.bytes.append) }
        _ = writer.appendDistinct(text, value: text, type: type, isDescending: false, to: batch.bytes)
        return 0
      }
      handles.append(handle)
      guard handles.count % 4096 == 0 || handles.count == values.count else { return }
      try work.check()
      try keys.append(batch.take())
    }
    let order = try keys.order(work)
    return (0..<order.count).map { handles[Int(order[$0])] }
  }
}

extension Expression {
  /// The expression that keeps the rows in which a column, as `ColumnName.written` has it, is spelled `value`.
  package static func keeping(_ value: String, column: String) -> String { "\(column) is \(quoted(value.trimmed))" }
}
