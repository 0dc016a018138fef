import SheetBase
import SheetTable

/// What a sort has found, with all that it takes to merge in the rows that a followed table gains.
struct SortedRows: Sendable {
  /// A merge searches for each new row, so past one new row in this many, sorting afresh is quicker.
  private static var leastOldRowsPerNewRow: Int { 16 }

  let sortKeys: [Sorter.Key]
  let types: ColumnTypes
  /// The row at each position.
  private(set) var order: Buffer<UInt32>
  private(set) var misfits: Misfits = Misfits()
  private let table: any Table
  private var kept: RowSet?
  /// Nil where the sort has spilled, and has found its sections on the way.
  private var rowKeys: RowKeys?
  private let spilledSections: [(start: Int, identity: UInt64)]

  init(_ sorter: Sorter) throws {
    sortKeys = sorter.keys
    types = sorter.types
    table = sorter.table
    kept = sorter.kept
    let sorted = try sorter.sort(misfits: &misfits)
    order = sorted.order
    rowKeys = sorted.keys
    spilledSections = sorted.sections
    guard let kept else { return }
    let rows = Buffer<UInt32>(capacity: kept.count)
    kept.forEachMember { rows.append(UInt32($0)) }
    for position in 0..<kept.count { order[position] = rows[Int(order[position])] }
  }

  /// What `sorter`, whose filters are those of this sort, would give. Only the rows that have come since are read.
  /// Nil where all have to be sorted again.
  func merging(by sorter: Sorter) throws -> SortedRows? {
    guard var rowKeys, sorter.keys == sortKeys, sorter.types.agree(with: types) else { return nil }
    var tailSorter = sorter
    tailSorter.firstRow = kept?.bounds.upperBound ?? order.count
    tailSorter.mayUseWords = rowKeys.areWords
    let newCount = (sorter.kept?.count ?? table.extent.rows) - order.count
    guard newCount * Self.leastOldRowsPerNewRow <= order.count else { return nil }
    var merged = self
    let tail = try tailSorter.sort(misfits: &merged.misfits)
    guard let tailKeys = tail.keys, tailKeys.areWords == rowKeys.areWords else { return nil }
    guard tail.order.count > 0 else { return self }
    try Sorter.checkLimit(rows: order.count + tail.order.count)
    merged.kept = sorter.kept
    rowKeys.append(tailKeys)
    merged.rowKeys = rowKeys
    merged.order = merged.order(insertingRanks: tail.order.contents.map { order.count + Int($0) }, by: rowKeys)
    return merged
  }

  /// Nil unless the first key is a group's.
  var sections: Sections? {
    let columns = sortKeys.filter(\.isGroup).map(\.column)
    guard !columns.isEmpty else { return nil }
    let count = order.count
    var starts = spilledSections.map(\.start)
    var identities = spilledSections.map(\.identity)
    var start = 0
    while let rowKeys, start < count {
      let group = rowKeys.group(rank(at: start))
      starts.append(start)
      identities.append(KeyWriter.identity(in: group))
      // Galloping finds the end of a large group without looking at each of its rows.
      var reach = 1
      let isPast = { (position: Int) in !rowKeys.group(rank(at: position)).equals(group) }
      while start + reach < count, !isPast(start + reach) { reach *= 2 }
      let possibleEnds = (start + reach / 2 + 1)..<min(count, start + reach)
      start = possibleEnds.firstIndex(past: isPast)
    }
    return Sections(
      table: table, columns: columns, types: columns.map { types[$0] }, starts: starts + [count], identities: identities
    )
  }

  /// Among the kept rows, in the table's order.
  private func rank(at position: Int) -> Int {
    let row = Int(order[position])
    return kept?.rank(row) ?? row
  }

  /// `ranks` are in order among themselves. Each goes after the older rows that it ties with, which keeps it stable.
  private func order(insertingRanks ranks: [Int], by rowKeys: RowKeys) -> Buffer<UInt32> {
    let merged = Buffer<UInt32>(capacity: order.count + ranks.count)
    var copied = 0
    for newRank in ranks {
      let position = (copied..<order.count).firstIndex { rowKeys.precedes(newRank, rank(at: $0)) }
      merged.append(UnsafeBufferPointer(rebasing: order.contents[copied..<position]))
      merged.append(UInt32(kept?[newRank] ?? newRank))
      copied = position
    }
    merged.append(UnsafeBufferPointer(rebasing: order.contents[copied...]))
    return merged
  }
}
