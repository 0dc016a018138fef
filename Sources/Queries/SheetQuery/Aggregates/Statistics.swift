import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// Exact figures for each column, worked out from its distinct values and their counts.
package enum Statistics {
  package enum Form: Sendable {
    case plain
    /// The figures of a column that has a unit are written as on screen.
    case withUnits
    /// With a small histogram, the quartiles and the standard deviation, and with long figures rounded.
    case screen
  }

  private static let sparklineWidth: Int = 10

  package static func table(
    of columns: [ColumnID]?, in relation: Relation, as form: Form, _ work: WorkHandle
  ) throws -> MemoryTable {
    let isForScreen = form == .screen
    let table = relation.table
    var chosen: [ColumnID]
    var counted: [ValueCounts]
    // A long row late in the file adds columns, which then have to be counted too.
    repeat {
      chosen = columns ?? (0..<table.extent.columns).map(ColumnID.init)
      counted = try count(chosen, in: relation, work)
    } while columns == nil && chosen.count < table.extent.columns
    var types = relation.types
    if relation.kept != nil { try types.settle(chosen.filter { types.guess($0).basis != .seen }, work) }
    let lines = Locked([StatisticsLine](repeating: StatisticsLine(), count: chosen.count))
    // The largest go first, so that no core is left with one at the end.
    let largestFirst = chosen.indices.sorted { counted[$0].byteCount > counted[$1].byteCount }
    try Threads.forEach(largestFirst.count, work) { [chosen, counted, types] turn in
      let index = largestFirst[turn]
      try counted[index].finish()
      let line = try line(
        for: chosen[index], values: counted[index], types: types, in: relation, isForScreen: isForScreen, work)
      try counted[index].check()
      lines.with { $0[index] = line }
    }
    let heads = isForScreen ? StatisticsLine.Head.shown : StatisticsLine.Head.printed
    var schema = Schema(derived: heads.map { ($0.rawValue, $0.type) })
    schema.notices = lines.current.flatMap(\.notices)
    schema.traits.hasStoredValues = form != .plain
    let rows = lines.current.enumerated().map { index, line in
      line.row(number: index + 2, heads: heads, isStyled: isForScreen || (form == .withUnits && line.unit != .none))
    }
    return MemoryTable(schema: schema, rows: rows)
  }

  private static func line(
    for column: ColumnID, values: ValueCounts, types: ColumnTypes, in relation: Relation, isForScreen: Bool,
    _ work: WorkHandle
  ) throws -> StatisticsLine {
    var types = types
    var aggregates = try ColumnAggregates(values, column: column, type: types[column], work)
    let hasUnreadable = !aggregates.misfits.doubtedColumns.isEmpty
    let isDoubtful = types.guess(column).basis != .seen || types[column].kind == .text || hasUnreadable
    if relation.kept == nil, isDoubtful {
      types.settle(column, by: values.evidence)
      if types[column] != aggregates.type {
        aggregates = try ColumnAggregates(values, column: column, type: types[column], work)
      }
    }
    var line = StatisticsLine(figures: aggregates.figures)
    if relation.table.schema.traits.hasStoredValues, let sum = line.figures[.sum].flatMap(BigDecimal.init(plain:)) {
      line.figures[.sum] = sum.asInSpreadsheet.description
    }
    line.figures[.column] = relation.table.schema[column].name
    line.notices = types.notices(for: column, aggregates.misfits) + types.noticesOfUnits(in: [column])
    if aggregates.mixesCurrencies {
      let name = types.schema[column].name
      let remedy = "--pivot 'currency(\(ColumnName.writtenAsOperand(name)))' takes each by itself"
      line.notices.append(
        Notice.routine("\(name.abridged) is in several currencies, and so is only counted", remedy: remedy))
    }
    line.unit = aggregates.type.unit
    guard isForScreen, !aggregates.mixesCurrencies else { return line }
    line.figures[.spread] = Histogram(values, type: aggregates.type, most: sparklineWidth)?.sparkline
    line.figures[.stdev] = aggregates.standardDeviation
    return line
  }

  /// The threads share one counter for each column, and pass over those in use, so they seldom wait.
  private static func count(_ columns: [ColumnID], in relation: Relation, _ work: WorkHandle) throws
    -> [ValueCounts]
  {
    let kept = relation.kept
    try relation.types.schema.checkUsable(columns)
    let (budget, store) = (MemoryBudget(), SpillStore())
    let counters = columns.map { _ in Locked(ValueCounts(budget: budget, store: store)) }
    let ragged = RaggedColumns(columns)
    let states = try Scan(relation.table, columns: columns, only: kept, work).reduce {
      (scratch: DistinctValues.Scratch(), rowCount: 0)
    } visit: { state, block in
      state.rowCount += kept.map { $0.rank(block.rows.upperBound) - $0.rank(block.firstRow) } ?? block.count
      let common = try ragged.commonOffsets(in: block) { index, row in
        guard kept?.contains(block.firstRow + row) ?? true else { return }
        try counters[index].with { values in
          values.held.add(block, row: row, column: columns[index].index, scratch: state.scratch)
          try values.charge()
        }
      }
      var waiting = Array(common)
      var isPatient = false
      while !waiting.isEmpty {
        let before = waiting.count
        try waiting.removeAll { index in
          try counters[index].ifFree(orWait: isPatient) { values in
            values.held.add(block, column: columns[index].index, kept: kept, scratch: state.scratch)
            try values.charge()
          }
        }
        isPatient = waiting.count == before
      }
    }
    let rowCount = states.map(\.rowCount).reduce(0, +)
    let counted = counters.map(\.current)
    // The rows that end before a column are empty there.
    for values in counted where values.total < rowCount { values.held.add(.none, times: rowCount - values.total) }
    return counted
  }
}
