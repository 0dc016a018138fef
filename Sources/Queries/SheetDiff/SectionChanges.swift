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
    var left: [UInt64: String] = [:]
    var arrivals: [Int: Int] = [:]
    for position in 0..<projection.count where diff.changedRows.contains(projection.rowIndex(at: position)) {
      try work.check()
      let (index, section) = (projection.rowIndex(at: position), sections.section(at: position))
      let kinds = diff.kinds(at: index)
      totals[section, default: Comparison.Totals()].add(kinds)
      let before = kinds.contains(.updated) ? diff.row(at: index)?.change?.oldCells[sections.column.index] : nil
      if let before, Sections.identity(of: before) != sections.identities[section] {
        left[Sections.identity(of: before)] = before
        arrivals[section, default: 0] += 1
      }
    }
    // Under a filter, a section's other rows may only be out of sight.
    guard projection.kept == nil else { return }
    for (section, counted) in totals {
      let count = sections.positions(section).count
      if counted.deleted == count { fates[section] = .went }
      if counted.inserted + arrivals[section, default: 0] == count, left[sections.identities[section]] == nil {
        fates[section] = .came
      }
    }
    for identity in left.isEmpty ? [] : sections.identities { left[identity] = nil }
    emptied = left.values.sorted()
  }

  package subscript(section: Int) -> (totals: Comparison.Totals, fate: Fate) {
    (totals[section] ?? Comparison.Totals(), fates[section] ?? .stayed)
  }
}
