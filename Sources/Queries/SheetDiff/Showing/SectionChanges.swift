import SheetQuery
import SheetTable
import SheetWork

/// What changed in each section of a comparison.
package struct SectionChanges: Sendable {
  package enum Fate: Sendable { case came, went, stayed }

  /// The old values of the sections whose rows all went to others, so that nothing is left to head.
  package private(set) var emptied: [String] = []
  private var totals: [Int: Comparison.Totals] = [:]
  private var fates: [Int: Fate] = [:]

  package init(_ diff: DiffTable, relation: Relation, sections: Sections, _ work: WorkHandle) throws {
    // The values that rows have left, by identity, and how many rows each section has gained that way.
    var departed: [UInt64: String] = [:]
    var arrivals: [Int: Int] = [:]
    let knowsOldKeys = sections.columns.allSatisfy { $0.index < diff.schema.columns.count }
    let oldValues = knowsOldKeys ? try Self.oldValues(in: sections.columns, of: diff, kept: relation.kept, work) : [:]
    for section in 0..<sections.count {
      try work.check()
      var counted = Comparison.Totals()
      for index in sections.positions(section).lazy.map(relation.rowIndex) where diff.changedRows.contains(index) {
        counted.add(diff.kinds(at: index))
        guard let oldValue = oldValues[index] else { continue }
        let identity = sections.identity(of: oldValue)
        guard identity != sections.identities[section] else { continue }
        departed[identity] = oldValue.joined(separator: " · ")
        arrivals[section, default: 0] += 1
      }
      if counted != Comparison.Totals() { totals[section] = counted }
    }
    // Under a filter, a section's other rows may only be out of sight.
    guard relation.kept == nil, knowsOldKeys else { return }
    for (section, counted) in totals {
      let count = sections.positions(section).count
      if counted.deleted == count { fates[section] = .went }
      let hasOnlyNewcomers = counted.inserted + arrivals[section, default: 0] == count
      let hadOtherRows = departed[sections.identities[section]] != nil
      if hasOnlyNewcomers, !hadOtherRows { fates[section] = .came }
    }
    guard !departed.isEmpty else { return }
    for identity in sections.identities { departed[identity] = nil }
    emptied = departed.values.sorted()
  }

  /// By row index, for the rows that changed in `columns`. They are read in the table's order, which takes one pass.
  private static func oldValues(in columns: [ColumnID], of diff: DiffTable, kept: RowSet?, _ work: WorkHandle) throws
    -> [Int: [String]]
  {
    var updated = RowSet()
    diff.changedRows.forEachMember { index in
      if diff.kinds(at: index).contains(.updated), kept?.contains(index) ?? true { updated.append(index) }
    }
    let parts = try Scan(diff, columns: nil, only: updated, work).reduce {
      [Int: [String]]()
    } visit: { oldValues, block in
      for (index, change) in block.updates where block.rows.contains(index) {
        guard columns.contains(where: { change.oldCells[$0.index] != nil }) else { continue }
        oldValues[index] = columns.map {
          change.oldCells[$0.index] ?? block.cell(index - block.firstRow, $0.index).string
        }
      }
    }
    return Dictionary(uniqueKeysWithValues: parts.joined().map { ($0.key, $0.value) })
  }

  package subscript(section: Int) -> (totals: Comparison.Totals, fate: Fate) {
    (totals[section] ?? Comparison.Totals(), fates[section] ?? .stayed)
  }
}
