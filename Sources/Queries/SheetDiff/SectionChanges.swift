import SheetQuery
import SheetWork

/// What changed in each section of a comparison.
package struct SectionChanges: Sendable {
  package enum Fate: Sendable { case came, went, stayed }

  /// The old values of the sections whose rows all went to others, so that nothing is left to head.
  package private(set) var emptied: [String] = []
  private var totals: [Int: Comparison.Totals] = [:]
  private var fates: [Int: Fate] = [:]

  package init(_ diff: DiffTable, projection: Projection, sections: Sections, _ work: WorkHandle) throws {
    // The values that rows have left, by identity, and how many rows each section has gained that way.
    var departed: [UInt64: String] = [:]
    var arrivals: [Int: Int] = [:]
    for position in 0..<projection.count where diff.changedRows.contains(projection.rowIndex(at: position)) {
      try work.check()
      let index = projection.rowIndex(at: position)
      let section = sections.section(at: position)
      let kinds = diff.kinds(at: index)
      totals[section, default: Comparison.Totals()].add(kinds)
      guard kinds.contains(.updated) else { continue }
      guard let oldValue = diff.row(at: index)?.change?.oldCells[sections.column.index] else { continue }
      let identity = Sections.identity(of: oldValue)
      guard identity != sections.identities[section] else { continue }
      departed[identity] = oldValue
      arrivals[section, default: 0] += 1
    }
    // Under a filter, a section's other rows may only be out of sight.
    guard projection.kept == nil else { return }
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

  package subscript(section: Int) -> (totals: Comparison.Totals, fate: Fate) {
    (totals[section] ?? Comparison.Totals(), fates[section] ?? .stayed)
  }
}
