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
    var all = kept
    if let active {
      var region = Region(active.anchor).union(Region(cursor))
      if active.mode == .rows { region.columns = view.columns.indices }
      if active.mode == .columns { region.rows = view.body }
      if !region.rows.isEmpty { all.append(view.holdingWholeMerges(region)) }
    }
    return all.map {
      Region(rows: $0.rows.clamped(to: 0..<view.rowCount), columns: $0.columns.clamped(to: view.columns.indices))
    }
    .filter { !$0.rows.isEmpty && !$0.columns.isEmpty }
  }
}
