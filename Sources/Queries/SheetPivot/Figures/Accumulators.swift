import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// One thread's accumulators for a list of figures. A sum and a mean of the same column share one.
final class Accumulators {
  /// Groups are numbered in 32 bits.
  static var mostGroups: Int { Int(Int32.max) }

  let rowCounts: RowCounts = RowCounts()
  /// `rowCounts` is the first.
  private var all: [any Accumulator]
  /// For each figure, its index in `all`.
  private var indexes: [Int] = []
  /// For each column, the index of one accumulator that reads it, so that a misfit is counted once.
  private var readers: [ColumnID: Int] = [:]
  private let budget: MemoryBudget
  private var charged: Int = 0

  init(for figures: [Aggregate], types: ColumnTypes, budget: MemoryBudget) throws {
    self.budget = budget
    all = [rowCounts]
    for (offset, figure) in figures.enumerated() {
      guard let column = figure.column else {
        indexes.append(0)
        continue
      }
      try figure.check(type: types.guess(column))
      if let twin = figures[..<offset].firstIndex(where: figure.sharesAccumulator) {
        indexes.append(indexes[twin])
        continue
      }
      indexes.append(all.count)
      readers[column] = all.count
      all.append(Self.accumulator(for: figure.function, of: column, type: types[column]))
    }
  }

  var misfits: Misfits { readers.values.reduce(into: Misfits()) { $0.add(all[$1].misfits) } }

  /// `bytesBeside` is what else the thread holds, which counts against the same budget.
  func add(_ rows: GroupedBlock, bytesBeside: Int = 0) throws {
    var byteCount = bytesBeside
    for accumulator in all {
      accumulator.add(rows)
      byteCount += accumulator.byteCount
    }
    guard byteCount > charged else { return }
    try budget.take(byteCount - charged)
    charged = byteCount
  }

  /// One for each figure. `parts` is not empty.
  static func figures(of parts: [Accumulators], by regrouping: Regrouping, _ work: WorkHandle) throws
    -> [any GroupFigures]
  {
    let joined = try parts[0].all.enumerated().map { index, accumulator in
      try work.check()
      return try accumulator.figures(ofAll: parts.map { $0.all[index] }, by: regrouping, work)
    }
    return parts[0].indexes.map { joined[$0] }
  }

  private static func accumulator(for function: Aggregate.Function, of column: ColumnID, type: ValueType)
    -> any Accumulator
  {
    switch function {
    case .count: ValueCounts(column, type: type)
    case .sum, .mean: Sums(NumberReader(column, type: type))
    case .median: Medians(NumberReader(column, type: type))
    case .min, .max: Extremes(column, type: type, seeksGreatest: function == .max)
    case .distinct: DistinctCounts(column, type: type)
    }
  }
}
