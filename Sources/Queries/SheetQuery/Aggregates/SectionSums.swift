import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// The sums of the number columns in each section.
package struct SectionSums: Sendable {
  /// What earlier sums have covered.
  private struct Inheritance {
    /// The rows before it have been read.
    var endRow: Int = 0
    /// The sections that were too small to have a sum, and so are summed from their start.
    var newlyLarge: RowSet = RowSet()
    /// For each column.
    var parts: [Partial<Figures>] = []
  }

  /// A section of no more rows is added up when it is drawn, so that a million small ones cost no memory.
  private static let smallSection: Int = 8
  private static let sampleSize: Int = 32

  /// Those that are summed, in order.
  package let columns: [ColumnID]
  private(set) var misfits: Misfits = Misfits()

  private let types: ColumnTypes
  private let excluded: RowSet?
  private let large: RowSet
  /// For each column. Its groups are the large sections, by their ranks, and then one for all the small ones.
  private var figures: [Figures] = []
  private var styles: [FigureStyle] = []
  /// The table's first rows, which say how many places a sum shows.
  private var sampledRows: [Row] = []
  /// Just past the last row that was summed.
  private var endRow: Int = 0

  /// `earlier` are the same query's sections before the table grew. What they have summed is not read again.
  init(
    _ sections: Sections, order: Buffer<UInt32>, table: any Table, columns given: [ColumnID], types: ColumnTypes,
    excluded: RowSet?, earlier: Sections?, _ work: WorkHandle
  ) throws {
    self.types = types
    self.excluded = excluded
    columns = given.filter { types[$0].kind == .number }.sorted()
    large = RowSet((0..<sections.count).lazy.filter { sections.positions($0).count > Self.smallSection })
    guard !columns.isEmpty, let last = order.contents.max() else { return }
    endRow = Int(last) + 1
    let inheritance = earlier.map { inherit(from: $0, for: sections) } ?? Inheritance()
    let parts = try accumulate(sections, order: order, table: table, inheritance: inheritance, work)
    let targets = Array(0...UInt32(large.count))
    for part in parts { misfits.add(part.misfits) }
    figures = try columns.indices.map { index in
      let own = parts.map { Partial($0.figures(at: index), targets: targets) }
      return try Figures.joined(own + inheritance.parts.dropFirst(index).prefix(1), groupCount: targets.count, work)
    }
    if sampledRows.count < Self.sampleSize { sampledRows = Array(types.firstRows(Self.sampleSize, showing: columns)) }
    styles = zip(columns, figures).map { column, figures in
      let sample = sampledRows.compactMap { row in
        row.withValue(column.index) { types[column].number($0.trimmed)?.exact(from: $0.trimmed) }
      }
      let unit = figures.unit(ofValuesIn: types[column].unit)
      var style = FigureStyle(of: .sum, unit: unit, sample: sample, format: table.design?.numberFormats[column])
      style.decimal = types[column].spelling.decimal
      return style
    }
  }

  /// As the screen shows it. `rows` gives the section's rows with their indexes.
  package func text(section: Int, column: ColumnID, rows: () -> [(index: Int, row: Row)]) -> String {
    guard let index = columns.firstIndex(of: column), index < figures.count else { return "" }
    let amounts =
      large.contains(section)
      ? figures[index].amounts(of: .sum, group: large.rank(section))
      : addUp(column, in: rows().filter { !isExcluded($0.index) }.map(\.row))
    return styles[index].text(of: amounts, function: .sum)
  }

  private func accumulate(
    _ sections: Sections, order: Buffer<UInt32>, table: any Table, inheritance: Inheritance, _ work: WorkHandle
  ) throws -> [Accumulators] {
    let budget = MemoryBudget(for: "summing these sections")
    try budget.take(endRow * MemoryLayout<UInt32>.stride)
    let groups = Buffer(repeating: GroupedBlock.noGroup, count: endRow)
    for section in 0..<sections.count {
      let group = UInt32(large.contains(section) ? large.rank(section) : large.count)
      let firstRow = inheritance.newlyLarge.contains(section) ? 0 : inheritance.endRow
      for row in order.contents[sections.positions(section)] where row >= firstRow && !isExcluded(Int(row)) {
        groups[Int(row)] = group
      }
    }
    var scan = Scan(table, columns: columns, work)
    scan.rows = 0..<endRow
    scan.wants = { groups.contents[$0].contains { $0 != GroupedBlock.noGroup } }
    return try scan.reduce {
      accumulators(for: columns, budget: budget)
    } visit: { accumulators, block in
      try accumulators.add(
        GroupedBlock(block: block, groups: groups.base + block.firstRow, groupCount: large.count + 1))
    }
  }

  private func accumulators(for columns: [ColumnID], budget: MemoryBudget) -> Accumulators {
    Accumulators(for: columns.map { Aggregate(.sum, of: $0, in: types.schema) }, budget: budget) { types[$0] }
  }

  /// Takes over the sums of `earlier`, if they are of the same columns, read by the same types.
  private mutating func inherit(from earlier: Sections, for sections: Sections) -> Inheritance {
    guard let known = earlier.sums, earlier.keyNames == sections.keyNames, known.columns == columns,
      known.excluded == excluded, known.types.agree(with: types)
    else { return Inheritance() }
    var knownGroups: [UInt64: Int] = [:]
    known.large.forEachMember { knownGroups[earlier.identities[$0]] = known.large.rank($0) }
    var inheritance = Inheritance(endRow: known.endRow)
    var targets = [UInt32](repeating: UInt32(large.count), count: known.large.count)
    for group in 0..<large.count {
      if let knownGroup = knownGroups[sections.identities[large[group]]] {
        targets[knownGroup] = UInt32(group)
      } else {
        inheritance.newlyLarge.append(large[group])
      }
    }
    inheritance.parts = known.figures.map { Partial($0, targets: targets) }
    misfits = known.misfits
    sampledRows = known.sampledRows
    return inheritance
  }

  private func isExcluded(_ row: Int) -> Bool { excluded?.contains(row) ?? false }

  private func addUp(_ column: ColumnID, in rows: [Row]) -> [Amount] {
    let accumulators = accumulators(for: [column], budget: MemoryBudget(for: "summing this section"))
    let groups = Buffer<UInt32>(repeating: 0, count: rows.count)
    let figures = try? withExtendedLifetime(groups) {
      try accumulators.add(GroupedBlock(block: Block(rows, of: types.schema), groups: groups.base, groupCount: 1))
      return try Figures.joined([Partial(accumulators.figures(at: 0), targets: [0])], groupCount: 1, .unstoppable)
    }
    return figures?.amounts(of: .sum, group: 0) ?? []
  }
}
