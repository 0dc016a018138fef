import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// One thread's accumulators for a list of aggregates. A sum and a mean of the same column share one.
package final class Accumulators {
  /// Groups are numbered in 32 bits.
  package static var mostGroups: Int { Int(Int32.max) }

  /// The cells that could not be read.
  package private(set) var misfits: Misfits = Misfits()

  /// The count of rows is the first. Each reads the vector at its index in `vectors`.
  private var all: [(figures: Figures, vector: Int)] = []
  private let counts: Counts = Counts(of: .rows)
  /// One for each column, so that it is decoded once. The first is of none.
  private var vectors: [ValueVector] = [ValueVector(ColumnID(0), type: .text)]
  /// For each aggregate, its index in `all`.
  private var indexes: [Int] = []
  private let budget: MemoryBudget
  private var charged: Int = 0

  /// `positions` has each row's, where the rows are not in the table's order.
  package convenience init(
    for aggregates: [Aggregate], types: ColumnTypes, positions: Buffer<UInt32>?, budget: MemoryBudget
  ) throws {
    for aggregate in aggregates { try aggregate.column.map(types.guess).map(aggregate.check) }
    self.init(for: aggregates, positions: positions, budget: budget) { types[$0] }
  }

  init(
    for aggregates: [Aggregate], positions: Buffer<UInt32>? = nil, budget: MemoryBudget, type: (ColumnID) -> ValueType
  ) {
    self.budget = budget
    all = [(Figures(.count) { [counts] in counts }, 0)]
    for (offset, aggregate) in aggregates.enumerated() {
      guard let column = aggregate.column else {
        indexes.append(0)
        continue
      }
      if let twin = aggregates[..<offset].firstIndex(where: aggregate.sharesAccumulator) {
        indexes.append(indexes[twin])
        continue
      }
      let type = type(column)
      let known = vectors.dropFirst().firstIndex { $0.column == column }
      if known == nil { vectors.append(ValueVector(column, type: type)) }
      let ranks = aggregates.filter(aggregate.sharesAccumulator).compactMap(\.function.millionths)
      let figures = Figures(aggregate.function) {
        Self.accumulator(for: aggregate, type: type, ranks: ranks, positions: positions)
      }
      indexes.append(all.count)
      all.append((figures, known ?? vectors.count - 1))
    }
  }

  /// By group.
  package var rowCounts: UnsafeBufferPointer<Int> { counts.counts.contents }

  /// `bytesBeside` is what else the thread holds, which counts against the same budget.
  package func add(_ rows: GroupedBlock, bytesBeside: Int = 0) throws {
    for vector in vectors { vector.decode(rows.block) }
    var byteCount = bytesBeside
    let isShort = budget.isShort
    for (figures, vector) in all {
      figures.add(vectors[vector], of: rows)
      try figures.spill(isShortOfMemory: isShort)
      byteCount += figures.byteCount
    }
    for vector in vectors where vector.type.kind != .text { vector.noteMisfits(in: &misfits, counting: rows.counts) }
    try budget.grow(&charged, to: byteCount)
  }

  /// For a part of the rows that `wholes` have seen, so that it tells currencies apart as they do.
  package func expect(currenciesOf wholes: [Accumulators]) {
    for (index, own) in all.enumerated() { own.figures.expect(currenciesOf: wholes.map { $0.all[index].figures }) }
  }

  /// What it has gathered for the aggregate at `index`.
  func figures(at index: Int) -> Figures { all[indexes[index]].figures }

  /// One for each aggregate. `parts` is not empty.
  package static func figures(of parts: [Partial<Accumulators>], groupCount: Int, _ work: WorkHandle) throws
    -> [Figures]
  {
    var joined: [Int: Figures] = [:]
    return try parts[0].gathered.indexes.map { index in
      if let known = joined[index] { return known }
      let own = parts.compactMap { $0.map { $0.all[index].figures } }
      let figures = try Figures.joined(own, groupCount: groupCount, work)
      joined[index] = figures
      return figures
    }
  }

  private static func accumulator(for aggregate: Aggregate, type: ValueType, ranks: [Int], positions: Buffer<UInt32>?)
    -> any Accumulator
  {
    switch aggregate.function {
    case .count: Counts(of: aggregate.isOfTest ? .truths : .values)
    case .sum, .mean: Sums()
    case .median, .percentile: Percentiles(millionths: ranks)
    case .stdev: Deviations()
    case .first, .last: Ends(type: type, seeksLast: aggregate.function == .last, positions: positions)
    case .min, .max: Extremes(type: type, seeksGreatest: aggregate.function == .max)
    case .distinct: DistinctCounts(type: type)
    case .arithmetic: preconditionFailure("only its parts read a column")
    }
  }
}
