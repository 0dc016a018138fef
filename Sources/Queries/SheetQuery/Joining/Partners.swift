import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// The other table of a join, found by its keys. Its rows are in *groups*, one for each key.
///
/// Only the keys are read at first. Any other column is held from when a scan first asks for it.
package final class Partners: Sendable {
  private enum Index: Sendable {
    case held(TextIndex, MemoryBudget)
    case spilled(SpilledKeys)
  }

  private enum Cells: Sendable {
    case held(HeldColumns, MemoryBudget)
    case spilled(SpilledCells)
  }

  /// The group of a row that has no partner.
  package static var none: UInt32 { .max }

  package let table: any Table
  package let keys: JoinKeys
  /// How many rows the table has.
  package let rowCount: Int
  package let groupCount: Int

  private let index: Index
  /// The table's rows, group by group.
  private let rows: Buffer<UInt32>
  /// Where each group starts in `rows`, and then where the next one would. Nil where each has one row.
  private let starts: Buffer<UInt32>?
  private let columns: Locked<[ColumnID: Cells]> = Locked([:])
  private let store: SpillStore = SpillStore()

  /// `table` has been read to its end.
  package init(in table: any Table, by keys: JoinKeys, _ work: WorkHandle) throws {
    self.table = table
    self.keys = keys
    rowCount = table.extent.rows
    guard rowCount < Self.none else { throw Failure("the other table has too many rows to be held") }
    let starts: Buffer<UInt32>
    (index, rows, starts) = try Self.index(table, by: keys.theirs, work)
    groupCount = starts.count - 1
    self.starts = rows.count == groupCount ? nil : starts
  }

  private static func index(_ table: any Table, by keys: [RowIdentities.Key], _ work: WorkHandle) throws
    -> (Index, rows: Buffer<UInt32>, starts: Buffer<UInt32>)
  {
    do {
      return try indexInMemory(table, by: keys, work)
    } catch is MemoryBudget.Shortage {
      let spilled = try SpilledKeys(of: table, by: keys, work)
      return (.spilled(spilled), spilled.rows, spilled.starts)
    }
  }

  private static func indexInMemory(_ table: any Table, by keys: [RowIdentities.Key], _ work: WorkHandle) throws
    -> (Index, rows: Buffer<UInt32>, starts: Buffer<UInt32>)
  {
    let (index, budget) = (TextIndex(), MemoryBudget.trial())
    let groups = try groups(of: table, by: keys, into: index, budget: budget, work)
    let starts = Buffer<UInt32>(repeating: 0, count: index.count + 1)
    for group in groups.contents where group != Self.none { starts[Int(group)] += 1 }
    for group in 0..<index.count { starts[group + 1] += starts[group] }
    let rows = Buffer<UInt32>(repeating: 0, count: Int(starts[index.count]))
    // Each group is filled from its end, which leaves `starts` at its first row.
    for row in (0..<groups.count).reversed() where groups[row] != Self.none {
      starts[Int(groups[row])] -= 1
      rows[Int(starts[Int(groups[row])])] = UInt32(row)
    }
    return (.held(index, budget), rows, starts)
  }

  /// Whether some key has several rows.
  package var hasRepeats: Bool { starts != nil }

  /// The group for each row of a block of ours.
  package func groups(for block: Block) throws -> Buffer<UInt32> {
    let groups = Buffer<UInt32>(capacity: block.count)
    let identities = RowIdentities(keys.ours, needsEveryKey: true)
    defer { withExtendedLifetime(identities) {} }
    switch index {
    case .held(let index, _): index.find(identities.identities(in: block), into: groups.resize(to: block.count))
    case .spilled(let index): try index.find(identities.identities(in: block), into: groups.resize(to: block.count))
    }
    return groups
  }

  @inline(__always) package func size(of group: UInt32) -> Int {
    guard group != Self.none else { return 0 }
    return starts.map { Int($0[Int(group) + 1] - $0[Int(group)]) } ?? 1
  }

  /// One of a group's rows, in the table's order. Nil for `none`.
  @inline(__always) package func row(_ ordinal: Int, of group: UInt32) -> Int? {
    guard group != Self.none else { return nil }
    return Int(rows[Int(starts?[Int(group)] ?? group) + ordinal])
  }

  /// Fills `vector` with a column's cells in the rows that `row` gives, for a table that may be `typed`.
  @inline(__always) package func fill(
    _ vector: ColumnVector, with column: ColumnID, count: Int, typed: Bool, row: (Int) -> Int?
  ) throws {
    switch try cells(of: column) {
    case .spilled(let cells):
      try cells.fill(vector, count: count, keepsForms: typed, row: row)
    case .held(let cells, _):
      let codes = cells.codes.base
      cells.dictionary.fill(vector, count: count, keepsForms: typed) {
        row($0).map { codes[$0] } ?? CellDictionary.nullCode
      }
    }
  }

  /// Why a row of ours cannot be given one partner.
  package func refusal(ofRow row: Int, in block: Block, group: UInt32) -> Failure {
    let key = keys.ours.map { block.cell(row, $0.column.index).trimmed.string.abridged }.joined(separator: ", ")
    return Failure(
      "the key '\(key)' has \(size(of: group).grouped) partners, which would multiply sums; --many keeps them all")
  }

  private func cells(of column: ColumnID) throws -> Cells {
    try columns.with { known in
      let cells = try known[column] ?? read(column)
      known[column] = cells
      return cells
    }
  }

  private func read(_ column: ColumnID) throws -> Cells {
    let schema = table.schema
    let work = WorkHandle(within: Threads.currentWork ?? .unstoppable, reports: false)
    do {
      let budget = MemoryBudget.trial()
      let cells = try HeldColumns([column], of: table, budget: budget, work) { block, row, column, _ in
        block.joinedCell(row, column, of: schema)
      }
      guard cells.codes.count == rowCount else { throw Failure.inputChanged }
      return .held(cells, budget)
    } catch is MemoryBudget.Shortage {
      let cells = try SpilledCells(column, of: table, in: store, work)
      guard cells.count == rowCount else { throw Failure.inputChanged }
      return .spilled(cells)
    }
  }

  /// Each row's. A row with an empty key has none.
  private static func groups(
    of table: any Table, by keys: [RowIdentities.Key], into index: TextIndex, budget: MemoryBudget, _ work: WorkHandle
  ) throws -> Buffer<UInt32> {
    let groups = Buffer<UInt32>(capacity: table.extent.rows)
    let budgeted = Locked(0)
    try Scan(table, columns: keys.map(\.column), work).inOrder {
      RowIdentities(keys, needsEveryKey: true)
    } make: { identities, block in
      let copies = ColumnVector()
      var appender = CellAppender(filling: copies, keepsForms: false)
      for identity in identities.identities(in: block) {
        appender.append(BorrowedCell(identity, form: CellForm(.text)))
      }
      appender.finish()
      return copies
    } take: { _, copies in
      guard let copies else { return }
      let start = groups.count
      for identity in copies.cells { groups.append(identity.isEmpty ? none : 0) }
      withExtendedLifetime(copies) { index.number(copies.cells, marks: groups.base + start, into: groups.base + start) }
      let bytes = index.byteCount + 3 * groups.count * MemoryLayout<UInt32>.stride
      try budgeted.with { try budget.grow(&$0, to: bytes) }
    }
    return groups
  }
}

extension Block {
  /// A cell of a table with that `schema`, for another that may be typed, and may have other words for the empty value.
  package func joinedCell(_ row: Int, _ column: ColumnID, of schema: Schema) -> BorrowedCell {
    var cell = borrowedCell(row, column.index)
    if !cell.text.isEmpty, value(row, column.index).isEmpty { return .null }
    if !schema.traits.isTyped { cell.form = CellForm(ofText: cell.text, in: schema.columns[column.index].type.kind) }
    return cell
  }
}
