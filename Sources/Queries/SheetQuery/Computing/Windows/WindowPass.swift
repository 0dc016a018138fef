import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// What one pass over the rows finds for a window: each row's group, and each group's figure or each row's value.
struct WindowPass {
  /// What one thread has found.
  private final class Tally {
    let grouper: Grouper
    let accumulators: Accumulators
    let values: ValueVector?
    var misfits: Misfits = Misfits()
    /// The rows that have its numbers for their groups.
    var spans: [Range<Int>] = []

    init(keys: [ColumnID], accumulators: Accumulators, values: ValueVector?) {
      grouper = Grouper(keys: keys)
      self.accumulators = accumulators
      self.values = values
    }
  }

  /// About what a group takes while the threads' groups are joined, and its result is worked out.
  private static var bytesPerGroup: Int { 96 }

  /// By row index. Nil where there are no keys.
  let groups: Buffer<UInt32>?
  private(set) var groupCount: Int = 1
  /// By row index, unless there is a figure.
  let values: HeldCells
  private(set) var figures: Figures?
  /// Just past the last row that was read.
  let rowCount: Int
  private(set) var misfits: Misfits = Misfits()

  /// Reads the first `limit` rows of the table at most. The values of `column` are kept unless there is a `figure`.
  init(
    of rows: Relation, limit: Int, keys: [ColumnID], column: ColumnID?, figure: Aggregate?, budget: MemoryBudget,
    _ work: WorkHandle
  ) throws {
    let types = rows.types
    let kept = rows.kept
    let aggregates = [figure].compactMap(\.self)
    let positions = rows.positions(for: aggregates)
    let groups = keys.isEmpty ? nil : Buffer<UInt32>()
    let values = HeldCells(currency: column.map { types[$0].unit.currency } ?? .none)
    let heldColumn = figure == nil ? column : nil
    let end = Locked(0)
    var scan = Scan(rows.table, columns: keys + [column].compactMap(\.self), only: kept, work)
    scan.rows = scan.rows.clamped(to: 0..<limit)
    let tallies = try scan.inOrder {
      Tally(
        keys: keys,
        accumulators: try Accumulators(for: aggregates, types: types, positions: positions, budget: budget),
        values: heldColumn.map { ValueVector($0, type: types[$0]) })
    } make: { tally, block in
      let grouped = tally.grouper.group(block, kept: kept)
      try tally.accumulators.add(
        grouped, bytesBeside: tally.grouper.byteCount + grouped.groupCount * Self.bytesPerGroup)
      tally.spans.append(block.rows)
      let own = Buffer<UInt32>(capacity: keys.isEmpty ? 0 : block.count)
      if !keys.isEmpty { own.append(UnsafeBufferPointer(start: grouped.groups, count: block.count)) }
      let cells = tally.values.map { HeldCells($0.decode(block), of: grouped) }
      tally.values?.noteMisfits(in: &tally.misfits, counting: grouped.counts)
      return (groups: own, cells: cells)
    } take: { span, found in
      end.with { $0 = span.upperBound }
      guard let found else { return }
      guard span.upperBound <= Accumulators.mostGroups else {
        throw Failure("a column over many rows takes at most \(Accumulators.mostGroups.grouped) of them")
      }
      let before = values.byteCount + (groups?.count ?? 0) * MemoryLayout<UInt32>.stride
      groups?.append(GroupedBlock.noGroup, times: span.lowerBound - (groups?.count ?? 0))
      groups?.append(found.groups.contents)
      if let cells = found.cells { values.append(cells, at: span.lowerBound) }
      try budget.take(values.byteCount + (groups?.count ?? 0) * MemoryLayout<UInt32>.stride - before)
    }
    self.groups = groups
    self.values = values
    rowCount = end.current
    let targets = try join(tallies, keys: keys, types: types, work)
    guard figure != nil else { return }
    let parts = zip(tallies, targets).map { Partial($0.accumulators, targets: $1) }
    figures = try Accumulators.figures(of: parts, groupCount: groupCount, work).first
  }

  /// Makes one group of those whose keys have the same values. Returns what each thread's groups have become.
  private mutating func join(_ tallies: [Tally], keys: [ColumnID], types: ColumnTypes, _ work: WorkHandle) throws
    -> [[UInt32]]
  {
    var targets = tallies.map { [UInt32](repeating: 0, count: $0.accumulators.rowCounts.count) }
    for (key, column) in keys.enumerated() {
      let type = types[column]
      let identities = ValueIdentities(type: type)
      let pairs = WordIndex()
      for (thread, tally) in tallies.enumerated() {
        try work.check()
        let coder = tally.grouper.keys[key]
        // All that stands for nothing is one value, as in a pivot.
        let numbers = (0..<coder.spellings.count).map(coder.cell).map {
          type.isFilled($0.value) ? identities.number(of: $0) : UInt32.max
        }
        for (group, count) in tally.accumulators.rowCounts.enumerated() {
          let code = tally.grouper.code(ofGroup: group, inKey: key)
          targets[thread][group] = pairs.number(of: UInt64(first: targets[thread][group], second: numbers[code]))
          let value = coder.cell(code).value
          if type.kind != .text, type.key(value) == nil { misfits.note(value, in: column, times: count) }
        }
      }
      groupCount = pairs.count
    }
    for (tally, own) in zip(tallies, targets) {
      misfits.add(tally.misfits)
      misfits.add(tally.accumulators.misfits)
      guard let groups = groups?.base else { continue }
      for span in tally.spans {
        for row in span where groups[row] != GroupedBlock.noGroup { groups[row] = own[Int(groups[row])] }
      }
    }
    return targets
  }
}
