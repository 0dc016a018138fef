import SheetPlatform
import SheetTable
import SheetWork

/// The cells of a relation that match a pattern.
package struct Matches: Sendable {
  /// The positions of the rows that hold them.
  package private(set) var positions: RowSet = RowSet()
  package private(set) var total: Int = 0
  /// How many each of those rows holds.
  private var counts: [UInt16] = []

  /// Looks in `columns`, or else in all, of the rows before `end`. In the table's own order, `early` is told the
  /// first position at or after `origin` as soon as it is known.
  package init(
    _ pattern: TextPattern, in relation: Relation, columns: [ColumnID]?, origin: Int, before end: Int = .max,
    _ work: WorkHandle, early: @Sendable (Int) -> Void
  ) throws {
    let kept = relation.kept
    let indexes = columns?.map(\.index)
    let isOrdered = relation.order != nil
    var scan = Scan(relation.table, columns: nil, only: kept, work)
    scan.rows = scan.rows.clamped(to: 0..<(isOrdered ? relation.coveredRows : end))
    let notes = try Self.notes(of: relation.table, work)
    if notes == nil { scan.prefilter = pattern.prefilter }
    let found = Locked((matches: Matches(), hasTold: isOrdered))
    try scan.inOrder {
      Matcher(pattern)
    } make: { matcher, block in
      var rows: [(row: Int, count: Int)] = []
      try block.forEachRow(in: kept) { row in
        let ofWorkbook = try notes.map {
          try matcher.count(in: block, row: row, columns: indexes, notes: $0[block.number(row)] ?? [:])
        }
        let count = try ofWorkbook ?? matcher.count(in: block, row: row, columns: indexes, most: Int(UInt16.max))
        if count > 0 { rows.append((block.firstRow + row, count)) }
      }
      return rows
    } take: { _, rows in
      found.with { found in
        for (row, count) in rows ?? [] {
          // Under a sort, row indexes stand in for positions until all are found.
          let position = isOrdered ? row : (kept?.rank(row) ?? row)
          found.matches.append(position, count: count)
          guard !found.hasTold, position >= origin else { continue }
          found.hasTold = true
          early(position)
        }
      }
    }
    let byRow = found.current.matches
    guard let order = relation.order else {
      self = byRow
      return
    }
    for (position, row) in order.contents.enumerated() where byRow.positions.contains(Int(row)) {
      append(position, count: Int(byRow.counts[byRow.positions.rank(Int(row))]))
    }
  }

  private init() {}

  /// By row number and column index; nil for a table that is no workbook's. They may come only with its end.
  private static func notes(of table: any Table, _ work: WorkHandle) throws -> [Int: [Int: String]]? {
    guard table.design != nil else { return nil }
    try table.wait(forRows: .max, work)
    var notes: [Int: [Int: String]] = [:]
    for (address, note) in table.design?.notes ?? [:] {
      notes[address.number, default: [:]][address.column.index] = note
    }
    return notes
  }

  /// How many matches lie in the rows before `position`.
  package func count(before position: Int) -> Int { counts[..<positions.rank(position)].reduce(0) { $0 &+ Int($1) } }

  private mutating func append(_ position: Int, count: Int) {
    positions.append(position)
    counts.append(UInt16(clamping: count))
    total += count
  }
}
