import SheetBase
import SheetTable
import SheetWork

/// A table's rows as a query leaves them. A *position* counts these; a row index counts the table's.
package struct Relation: Sendable {
  package let table: any Table
  package var types: ColumnTypes
  /// The rows that pass the filters; nil where there are none.
  package private(set) var kept: RowSet?
  /// The row at each position; nil in the table's own order.
  package private(set) var order: Buffer<UInt32>?
  package private(set) var sections: Sections?
  package private(set) var notices: [Notice] = []
  /// How many of the table's rows the query has looked at.
  package private(set) var coveredRows: Int = 0
  /// Kept only while the table may gain rows, since its keys take more memory than the order does.
  private var growingSort: SortedRows?
  /// Those of the relation that this one has grown from, until `sumSections` has taken over their sums.
  private var earlierSections: Sections?

  package init(_ table: any Table, types: ColumnTypes? = nil) {
    self.table = table
    self.types = types ?? ColumnTypes(table)
  }

  /// Without a query it grows as the table does.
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

  /// Answers `query`. `earlier` is an answer to the same filters, which need then only see the rows added since.
  /// `early` is given the first rows that pass, while the rest are still being read.
  package func applying(
    _ query: Query, earlier: Relation? = nil, _ work: WorkHandle, early: (@Sendable (Relation) -> Void)? = nil
  ) throws -> Relation {
    var result = Relation(table, types: types)
    let (keys, keyedTable) = try Sorter.keys(for: query, in: table, work)
    if !query.filters.isEmpty { try result.filter(by: query, earlier: earlier, work, early: early) }
    if !keys.isEmpty { try result.sort(by: keys, of: keyedTable, earlier: earlier?.growingSort, work) }
    if result.sections != nil { result.earlierSections = earlier?.sections }
    return result
  }

  private mutating func filter(
    by query: Query, earlier: Relation?, _ work: WorkHandle, early: (@Sendable (Relation) -> Void)?
  ) throws {
    let table = table
    let filter = try RowFilter(query, table: table)
    // A literal is refused only by the type of the whole column, which may have turned to text after the sample.
    if !filter.suits(types) { try types.settle(filter.typedColumns, work) }
    var start: RowFilter.Result?
    if let earlier, let kept = earlier.kept, types.agree(with: earlier.types) {
      start = RowFilter.Result(kept: kept, coveredRows: earlier.coveredRows)
    }
    let (found, typeNotices) = try types.reading(filter.typedColumns, work) { types, misfits in
      // Only the first run may go on from `start`, since a second one means that a type has changed.
      try filter.run(types: types, from: start.take(), work, misfits: &misfits) { found in
        guard !query.isOrdered else { return }
        var partial = Relation(table, types: types)
        partial.kept = found.kept
        partial.coveredRows = found.coveredRows
        early?(partial)
      }
    }
    kept = found.kept
    coveredRows = found.coveredRows
    notices = typeNotices
    if let earlier, notices.isEmpty { notices = earlier.notices }
    notices += filter.doubts(types).filter { !notices.contains($0) }
  }

  private mutating func sort(by keys: [Sorter.Key], of keyedTable: any Table, earlier: SortedRows?, _ work: WorkHandle)
    throws
  {
    let kept = kept
    var keyedTypes = types.carried(to: keyedTable)
    let (sorted, typeNotices) = try keyedTypes.reading(keys.map(\.column), work) { types, misfits in
      let sorter = Sorter(table: keyedTable, kept: kept, keys: keys, types: types, work: work)
      let sorted = try earlier?.merging(by: sorter) ?? SortedRows(sorter)
      misfits = sorted.misfits
      return sorted
    }
    types = keyedTypes.carried(to: table)
    order = sorted.order
    sections = sorted.sections
    if table.extent.phase != .done { growingSort = sorted }
    if kept == nil { coveredRows = sorted.order.count }
    let ofExpressions = keyedTable === table ? [] : (keyedTable as? ComputedTable)?.notices ?? []
    notices += (typeNotices + ofExpressions).filter { !notices.contains($0) }
    notices += keyedTable.noticesOfMerges(in: keys.map(\.column)).filter { !notices.contains($0) }
  }

  /// Only the rows that are in `rows`, in the same order.
  package func narrowed(to rows: RowSet) -> Relation {
    var narrowed = Relation(table, types: types)
    var members = RowSet()
    rows.forEachMember { if kept?.contains($0) ?? true { members.append($0) } }
    narrowed.kept = members
    guard let order else { return narrowed }
    let part = Buffer<UInt32>(capacity: members.count)
    for row in order.contents where members.contains(Int(row)) { part.append(row) }
    narrowed.order = part
    return narrowed
  }

  /// The same rows of a table that has other columns, as the one that a computed table is made from does.
  package func carried(to other: any Table) -> Relation {
    var carried = Relation(other, types: types.carried(to: other))
    carried.kept = kept
    carried.order = order
    return carried
  }

  /// Only the rows that are not in `rows`, in the table's order.
  package func without(_ rows: RowSet?) -> Relation {
    guard let rows, rows.count > 0 else { return self }
    var rest = Relation(table, types: types)
    rest.kept = RowSet((0..<count).lazy.map(rowIndex).filter { !rows.contains($0) })
    return rest
  }

  /// Works out the sums under the sections, which only the screen needs. Rows in `excluded` do not count.
  /// Unless some are `chosen`, all columns of numbers are summed but for years, ids and their like.
  package mutating func sumSections(of chosen: [ColumnID]? = nil, excluding excluded: RowSet?, _ work: WorkHandle)
    throws
  {
    guard var summed = sections, let order else { return }
    let earlier = earlierSections.take()
    let numeric = table.schema.columnIDs.filter { types[$0].kind == .number && !summed.columns.contains($0) }
    let columns = chosen ?? LabelColumns(of: table, types: types).leftOut(of: numeric)
    let (sums, typeNotices) = try types.reading(columns, work) { types, misfits in
      let sums = try SectionSums(
        summed, order: order, table: table, columns: columns, types: types, excluded: excluded, earlier: earlier, work)
      misfits = sums.misfits
      return sums
    }
    summed.sums = sums
    sections = summed
    notices += (typeNotices + types.noticesOfUnits(in: columns)).filter { !notices.contains($0) }
  }
}
