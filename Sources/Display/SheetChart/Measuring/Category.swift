import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// The rows that share their keys, with the sums of some columns.
struct Category: Sendable {
  /// What one thread has found.
  private struct Tally {
    let grouper: Grouper
    let accumulators: Accumulators
    /// By group.
    var firstPositions: [Int] = []
  }

  private struct TooMany: Error {}

  /// As they are shown.
  var keys: [String] = []
  /// For each key, the test that keeps its rows.
  var tests: [String] = []
  /// Nil for a column in which none of them has a value.
  var sums: [Double?] = []
  var count: Int = 0
  var firstPosition: Int = .max

  var label: String { keys.map { $0.isEmpty ? "(empty)" : $0 }.joined(separator: " · ") }

  /// In the order of their first rows. Nil where there are over `most`.
  static func all(by keys: [ColumnID], summing columns: [ColumnID], in rows: Relation, most: Int, _ work: WorkHandle)
    throws -> [Category]?
  {
    let aggregates = columns.map { Aggregate(.sum, of: $0, in: rows.types.schema) }
    let tallies: [Tally]
    do { tallies = try tally(keys, aggregates, in: rows, most: most, work) } catch is TooMany { return nil }
    var (categories, targets) = join(tallies, keys: keys, types: rows.types)
    guard categories.count <= most else { return nil }
    let parts = zip(tallies, targets).map { Partial($0.accumulators, targets: $1) }
    let figures = try Accumulators.figures(of: parts, groupCount: categories.count, work)
    for index in categories.indices {
      categories[index].sums = try zip(aggregates, zip(columns, figures)).map { aggregate, summed in
        let amounts = summed.1.amounts(of: .sum, group: index)
        if let refusal = aggregate.refusal(of: amounts) { throw refusal }
        return amounts.first.flatMap { Double($0.text) }.map { rows.types[summed.0].measure(of: $0) ?? .infinity }
      }
    }
    return categories.filter { $0.count > 0 }.sorted { $0.firstPosition < $1.firstPosition }
  }

  private static func tally(
    _ keys: [ColumnID], _ aggregates: [Aggregate], in rows: Relation, most: Int, _ work: WorkHandle
  ) throws
    -> [Tally]
  {
    let positions = Positions(in: rows)
    let budget = MemoryBudget(for: "this chart")
    let order = rows.positions(for: aggregates)
    return try rows.scan(keys + aggregates.compactMap(\.column), work).reduce {
      let accumulators = try Accumulators(for: aggregates, types: rows.types, positions: order, budget: budget)
      return Tally(grouper: Grouper(keys: keys), accumulators: accumulators)
    } visit: { tally, block in
      let grouped = tally.grouper.group(block, kept: rows.kept)
      guard grouped.groupCount <= most else { throw TooMany() }
      try tally.accumulators.add(grouped)
      tally.firstPositions += repeatElement(.max, count: grouped.groupCount - tally.firstPositions.count)
      grouped.forEachRow { row, group in
        tally.firstPositions[group] = min(tally.firstPositions[group], positions[block.firstRow + row])
      }
    }
  }

  /// Also returns, for each thread, the category of each of its groups. The first row of a category names it.
  private static func join(_ tallies: [Tally], keys: [ColumnID], types: ColumnTypes) -> ([Category], [[UInt32]]) {
    let identities = keys.map { ValueIdentities(type: types[$0]) }
    var indexes: [[UInt32]: Int] = [:]
    var categories: [Category] = []
    let targets = tallies.map { tally in
      tally.firstPositions.enumerated().map { group, position in
        let cells = keys.indices.map { tally.grouper.keys[$0].cell(tally.grouper.code(ofGroup: group, inKey: $0)) }
        let identity = zip(identities, cells).map { $0.number(of: $1) }
        let index = indexes[identity] ?? categories.count
        indexes[identity] = index
        if index == categories.count { categories.append(Category()) }
        categories[index].count += tally.accumulators.rowCounts[group]
        if position < categories[index].firstPosition {
          categories[index].start(at: position, with: cells, keys, types)
        }
        return UInt32(index)
      }
    }
    return (categories, targets)
  }

  private mutating func start(at position: Int, with cells: [SpelledValue], _ columns: [ColumnID], _ types: ColumnTypes)
  {
    firstPosition = position
    keys = cells.map(\.shown.string.canonical)
    tests = zip(cells, columns).map {
      Expression.keeping($0, column: ColumnName.written(types.schema[$1].name), type: types[$1])
    }
  }
}
