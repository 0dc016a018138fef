import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// The count, sum, mean, least and greatest of some cells.
package struct SelectionAggregates: Sendable {
  /// A block of a selection: positions in a relation, and columns.
  package typealias Part = (positions: Range<Int>, columns: [ColumnID])

  /// What one thread has found in one column.
  private struct Tally {
    let column: ColumnID
    let accumulators: Accumulators
    var filled: Int = 0
  }

  private static let functions: [Aggregate.Function] = [.sum, .mean, .min, .max]

  package private(set) var filled: Int = 0
  /// As the screen shows them. None where there is no number.
  package private(set) var figures: [(name: String, text: String)] = []
  package private(set) var misfits: Misfits = Misfits()

  /// Reads the parts on all cores. A cell in several parts counts once.
  package init(_ parts: [Part], in relation: Relation, _ work: WorkHandle) throws {
    let sets = parts.map { (rows: relation.subset([$0.positions]).kept ?? RowSet(), columns: Set($0.columns)) }
    let columns = Set(parts.flatMap(\.columns)).sorted()
    var types = relation.types
    var scan = Scan(relation.table, columns: columns, work)
    scan.rows = 0..<(sets.map(\.rows.bounds.upperBound).max() ?? 0)
    scan.wants = { span in sets.contains { $0.rows.overlaps(span) } }
    let mayHoldNumbers = columns.filter {
      (types[$0].kind == .number || types.guess($0).basis == .nothing) && types.schema[$0].refusal == nil
    }
    self = try types.reading(mayHoldNumbers, work) { [scan] types, misfits in
      let tallies = try scan.reduce {
        Self.tallies(for: columns, types: types)
      } visit: { tallies, block in
        for index in tallies.indices {
          let holders = sets.filter { $0.columns.contains(columns[index]) }.map(\.rows)
          try Self.add(block, to: &tallies[index]) { row in holders.contains { $0.contains(block.firstRow + row) } }
        }
      }
      let aggregates = try SelectionAggregates(tallies.flatMap(\.self), types: types, work)
      misfits = aggregates.misfits
      return aggregates
    }.result
  }

  /// The same for a few rows that are at hand, with their positions.
  package init(_ parts: [Part], among rows: [(position: Int, row: Row)], types: ColumnTypes) throws {
    let block = Block(rows.map(\.row), of: types.schema)
    var tallies = Self.tallies(for: Set(parts.flatMap(\.columns)).sorted(), types: types)
    for index in tallies.indices {
      let holders = parts.filter { $0.columns.contains(tallies[index].column) }.map(\.positions)
      try Self.add(block, to: &tallies[index]) { row in holders.contains { $0.contains(rows[row].position) } }
    }
    try self.init(tallies, types: types, .unstoppable)
  }

  private init(_ tallies: [Tally], types: ColumnTypes, _ work: WorkHandle) throws {
    filled = tallies.map(\.filled).reduce(0, +)
    let summed = tallies.filter { Self.numberType(of: types.guess($0.column)) != nil }
    guard !summed.isEmpty else { return }
    let numeric = summed.filter { types[$0.column].kind == .number }
    for tally in numeric { misfits.add(tally.accumulators.misfits) }
    let joined = try Accumulators.figures(
      of: summed.map { Partial($0.accumulators, targets: [0]) }, groupCount: 1, work)
    let results = zip(Self.functions, joined).map { (function: $0, amounts: $1.amounts(of: $0, group: 0)) }
    guard results.contains(where: { !$0.amounts.isEmpty }) else { return }
    let columns = (numeric.isEmpty ? summed : numeric).map(\.column)
    let unit = joined[0].unit(ofValuesIn: Self.shared(by: columns.map { types[$0].unit }) ?? .none)
    let format = Self.shared(by: columns.map { types.table.design?.numberFormats[$0] }) ?? nil
    figures = results.map { function, amounts in
      // The sum, the least and the greatest have the same places.
      let alike = results.filter { ($0.function == .mean) == (function == .mean) }
      let sample = alike.flatMap(\.amounts).compactMap { BigDecimal(plain: $0.text) }
      var style = FigureStyle(of: function, unit: unit, sample: sample, format: format)
      style.decimal = types[columns[0]].spelling.decimal
      style.isGrouped = true
      return (function.name, style.text(of: amounts, function: function).trimmed)
    }
  }

  private static func shared<Value: Equatable>(by values: [Value]) -> Value? {
    values.allSatisfy { $0 == values[0] } ? values.first : nil
  }

  /// A number counts in a column of text too, unless the user has said that it is text, or it is a code.
  private static func numberType(of guess: TypeGuess) -> ValueType? {
    var type = guess.type
    guard type.kind != .number else { return type }
    guard type.kind == .text, guess.rules.kind == nil, guess.exampleOfCode == nil else { return nil }
    type.impose(.number)
    return type
  }

  private static func tallies(for columns: [ColumnID], types: ColumnTypes) -> [Tally] {
    let budget = MemoryBudget(for: "summing this selection")
    return columns.map { column in
      let type = numberType(of: types.guess(column))
      let aggregates = type == nil ? [] : functions.map { Aggregate($0, of: column, in: types.schema) }
      return Tally(column: column, accumulators: Accumulators(for: aggregates, budget: budget) { _ in type ?? .text })
    }
  }

  private static func add(_ block: Block, to tally: inout Tally, isSelected: (_ row: Int) -> Bool) throws {
    let groups = Buffer(repeating: GroupedBlock.noGroup, count: block.count)
    block.forEachCell(in: tally.column.index, usesValues: true) { row, cell in
      guard !cell.trimmed.isEmpty, isSelected(row) else { return }
      groups[row] = 0
      tally.filled += 1
    }
    try withExtendedLifetime(groups) {
      try tally.accumulators.add(GroupedBlock(block: block, groups: groups.base, groupCount: 1))
    }
  }
}
