import SheetBase
import SheetTable
import SheetWork

/// A table's rows as filters and sorts leave them: a bit for each row, and an order.
/// A *position* counts these; a row index counts the table's.
package struct Relation: Sendable {
  package let table: any Table
  package var types: ColumnTypes
  /// The rows that pass the filters; nil where there are none.
  package private(set) var kept: RowSet?
  /// The row at each position; nil in the table's own order.
  package private(set) var order: Buffer<UInt32>?
  package private(set) var sections: Sections?
  package private(set) var notices: [Notice] = []
  /// How many of the table's rows its filters and sorts have looked at.
  package private(set) var coveredRows: Int = 0
  /// Kept only while the table may gain rows, since its keys take more memory than the order does.
  private var growingSort: SortedRows?

  package init(_ table: any Table, types: ColumnTypes? = nil) {
    self.table = table
    self.types = types ?? ColumnTypes(table)
  }

  /// With no filter or sort, it grows as the table does.
  package var count: Int { order?.count ?? kept?.count ?? table.extent.rows }

  package var isWhole: Bool { kept == nil && order == nil }

  /// Shown and exported unless rows are filtered out. One that is pinned always is.
  package var footer: [Row] {
    let extent = table.extent
    if let kept, kept.count != extent.rows, !table.schema.traits.pinsFooter { return [] }
    return extent.footer
  }

  package func rowIndex(at position: Int) -> Int {
    if let order { return Int(order[position]) }
    return kept?[position] ?? position
  }

  /// The position of `row`; where it is filtered out, of the next row that is not, or `count`.
  package func position(ofRow row: Int) -> Int {
    let rank = kept?.rank(row) ?? row
    guard let order, rank < order.count else { return min(rank, count) }
    return order.contents.firstIndex(of: UInt32(kept?[rank] ?? row)) ?? 0
  }

  /// The position of each row that is kept, by its index, where `figures` depend on that and it is not the table's order.
  package func positions(for figures: [Aggregate]) -> Buffer<UInt32>? {
    figures.contains(where: \.function.goesByOrder) ? positionsOfRows : nil
  }

  /// By index. Nil in the table's own order.
  var positionsOfRows: Buffer<UInt32>? {
    guard let order else { return nil }
    let positions = Buffer<UInt32>(repeating: 0, count: Int(order.contents.max() ?? 0) + 1)
    for (position, row) in order.contents.enumerated() { positions[Int(row)] = UInt32(position) }
    return positions
  }

  /// Only the rows at `positions`, in that order.
  package func subset(_ positions: [Range<Int>]) -> Relation {
    var subset = Relation(table, types: types)
    subset.kept = RowSet(positions.joined().lazy.map(rowIndex))
    if let order {
      let part = Buffer<UInt32>()
      for range in positions { part.append(UnsafeBufferPointer(rebasing: order.contents[range])) }
      subset.order = part
    }
    return subset
  }

  /// The rows that pass `filter`, in the same order. `earlier` is what the same filter left of this relation before it
  /// grew, so that only the rows added since are read. `early` is given the first rows that pass.
  package func filtered(
    by filter: RowFilter, earlier: Relation? = nil, _ work: WorkHandle, early: (@Sendable (Relation) -> Void)? = nil
  ) throws -> Relation {
    var types = filter.types
    var start: RowFilter.Result?
    if let earlier, let kept = earlier.kept, types.agree(with: earlier.types) {
      start = RowFilter.Result(kept: kept, coveredRows: earlier.coveredRows)
    }
    let (found, typeNotices) = try types.reading(filter.typedColumns, work) { types, misfits in
      // Only the first run may go on from `start`, since a second one means that a type has changed.
      try filter.run(over: self, types: types, from: start.take(), work, misfits: &misfits) { found in
        if order == nil { early?(keeping(found, types: types)) }
      }
    }
    var result = keeping(found, types: types)
    if !isWhole { result.coveredRows = coveredRows }
    result.notices = typeNotices.isEmpty ? earlier?.notices ?? [] : typeNotices
    result.note(filter.doubts(types))
    return result
  }

  /// Rows that tie keep their order. `earlier` is the same sort of this relation before it grew.
  package func sorted(by ordering: Ordering, earlier: Relation? = nil, _ work: WorkHandle) throws -> Relation {
    let keyedTable = ordering.table
    let columns = ordering.keys.map(\.column)
    // A sorter knows only a table's own order, so it is given rows that have another as a table.
    let inOrder = order == nil ? nil : carried(to: keyedTable).asTable()
    var keyedTypes = types.carried(to: keyedTable)
    let (sorted, typeNotices) = try keyedTypes.reading(columns, work) { types, misfits in
      let sorter = Sorter(
        table: inOrder ?? keyedTable, kept: inOrder == nil ? kept : nil, keys: ordering.keys, types: types, work: work)
      let sorted = try earlier?.growingSort?.merging(by: sorter) ?? SortedRows(sorter)
      misfits = sorted.misfits
      return sorted
    }
    var result = Relation(table, types: keyedTypes.carried(to: table))
    result.kept = kept
    result.coveredRows = isWhole ? sorted.order.count : coveredRows
    result.sections = sorted.sections.map {
      Sections(table: keyedTable, columns: $0.columns, types: $0.types, starts: $0.starts, identities: $0.identities)
    }
    result.order = sorted.order
    if let order {
      for position in 0..<order.count { sorted.order[position] = order[Int(sorted.order[position])] }
    } else if table.extent.phase != .done {
      result.growingSort = sorted
    }
    result.note(typeNotices)
    if keyedTable !== table { result.note((keyedTable as? ComputedTable)?.notices ?? []) }
    return result
  }

  /// Only the rows that are in `rows`, in the same order.
  package func narrowed(to rows: RowSet) -> Relation {
    var members = RowSet()
    rows.forEachMember { if kept?.contains($0) ?? true { members.append($0) } }
    return keeping(RowFilter.Result(kept: members, coveredRows: coveredRows), types: types)
  }

  /// The same rows of a table that has other columns.
  package func carried(to other: any Table) -> Relation {
    var carried = Relation(other, types: types.carried(to: other))
    carried.kept = kept
    carried.order = order
    carried.sections = sections
    carried.coveredRows = coveredRows
    return carried
  }

  /// The same rows in the same order, with nothing to head them.
  package var withoutSections: Relation {
    var plain = self
    plain.sections = nil
    return plain
  }

  /// `found` has only rows of this relation.
  func keeping(_ found: RowFilter.Result, types: ColumnTypes) -> Relation {
    var rest = Relation(table, types: types)
    rest.kept = found.kept
    rest.coveredRows = found.coveredRows
    guard let order else { return rest }
    let part = Buffer<UInt32>(capacity: found.kept.count)
    func keep(_ positions: Range<Int>) {
      for row in order.contents[positions] where found.kept.contains(Int(row)) { part.append(row) }
    }
    rest.order = part
    guard let sections else {
      keep(0..<order.count)
      return rest
    }
    var starts = [0]
    var identities: [UInt64] = []
    for section in 0..<sections.count {
      keep(sections.positions(section))
      guard part.count != starts.last else { continue }
      starts.append(part.count)
      identities.append(sections.identities[section])
    }
    rest.sections = Sections(
      table: sections.table, columns: sections.columns, types: sections.types, starts: starts, identities: identities)
    return rest
  }

  /// For rows that were chosen by other means than its own, from so many of the table's.
  package mutating func cover(_ rows: Int) { coveredRows = rows }

  mutating func note(_ more: [Notice]) { notices = (notices + more).withoutRepeats() }

  /// Only the rows that are not in `rows`, in the same order.
  package func without(_ rows: RowSet?) -> Relation {
    guard let rows, rows.count > 0 else { return self }
    return withoutSections.narrowed(to: RowSet((0..<count).lazy.map(rowIndex).filter { !rows.contains($0) }))
  }

  /// Works out the sums under the sections, which only the screen needs. Rows in `excluded` do not count.
  /// Unless some are `chosen`, all columns of numbers are summed but for years, ids and their like.
  /// `earlier` are the sections of the same rows before they grew, whose sums are taken over.
  package mutating func sumSections(
    of chosen: [ColumnID]? = nil, excluding excluded: RowSet?, after earlier: Sections? = nil, _ work: WorkHandle
  ) throws {
    guard var summed = sections, let order else { return }
    let schema = table.schema
    let keyNames = summed.keyNames
    let numeric = schema.columnIDs.filter { types[$0].kind == .number && !keyNames.contains(schema[$0].name) }
    let columns = chosen ?? LabelColumns(of: table, types: types).withoutLabels(numeric)
    let (sums, typeNotices) = try types.reading(columns, work) { types, misfits in
      let sums = try SectionSums(
        summed, order: order, table: table, columns: columns, types: types, excluded: excluded, earlier: earlier, work)
      misfits = sums.misfits
      return sums
    }
    summed.sums = sums
    sections = summed
    note(typeNotices + types.noticesOfUnits(in: columns))
  }
}
