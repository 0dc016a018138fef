import SheetLayout

/// The blocks that are selected: those kept, and one that follows the cursor.
struct Selection: Equatable {
  enum Mode: Sendable { case cells, rows, columns }

  struct Active: Equatable {
    var anchor: Place
    var mode: Mode
    /// Made with Shift or the mouse, so that a plain move ends it.
    var isPassing: Bool = false
  }

  var kept: [Region] = []
  var active: Active?

  var isEmpty: Bool { kept.isEmpty && active == nil }

  func regions(cursor: Place, in view: SheetView) -> [Region] {
    // The view may have shrunk since they were made.
    func fitted(_ region: Region) -> Region? {
      let rows = region.rows.clamped(to: 0..<view.rowCount)
      let columns = region.columns.clamped(to: view.columns.indices)
      return rows.isEmpty || columns.isEmpty ? nil : Region(rows: rows, columns: columns)
    }
    let following = active.flatMap { active in
      var region = Region(active.anchor).union(Region(cursor))
      if active.mode == .rows { region.columns = view.columns.indices }
      if active.mode == .columns { region.rows = view.body }
      return fitted(region).map(view.holdingWholeMerges)
    }
    return (kept + [following].compactMap { $0 }).compactMap(fitted)
  }
}
