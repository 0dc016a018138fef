import SheetGrid
import SheetLayout

/// The blocks that are selected: those kept, and one that follows the cursor.
package struct Selection: Equatable {
  package enum Mode: Sendable { case cells, rows, columns }

  package struct Active: Equatable {
    var anchor: Place
    package var mode: Mode
    /// Made with Shift or the mouse, so that a plain move ends it.
    var isTransient: Bool = false
  }

  package var kept: [Region] = []
  package var active: Active?

  package init(kept: [Region] = []) { self.kept = kept }

  package var isEmpty: Bool { kept.isEmpty && active == nil }

  /// Starts a block that a plain move will end, in place of any that is being selected.
  package mutating func restartTransient(at anchor: Place, mode: Mode) {
    active = Active(anchor: anchor, mode: mode, isTransient: true)
  }

  /// Starts a block that a plain move will end, unless one is being selected already.
  package mutating func beginTransient(at anchor: Place) {
    if active == nil { restartTransient(at: anchor, mode: .cells) }
  }

  package mutating func endTransient() {
    if let active, active.isTransient { self.active = nil }
  }

  /// The same mode again ends the block.
  package mutating func toggle(_ mode: Mode, at cursor: Place) {
    if let active, active.mode == mode, !active.isTransient {
      self.active = nil
    } else {
      active = Active(anchor: active?.anchor ?? cursor, mode: mode)
    }
  }

  /// With nothing being selected, it keeps the cursor's cell, or lets go of the block that holds it.
  package mutating func keepBlock(cursor: Place, in grid: ViewGrid) {
    if active == nil, let held = kept.lastIndex(where: { $0.contains(cursor) }) {
      kept.remove(at: held)
      return
    }
    let cursorCell = active == nil ? [grid.cell(at: cursor)] : []
    self = Selection(kept: regions(cursor: cursor, in: grid) + cursorCell)
  }

  mutating func relocate(by relocation: Relocation) {
    kept = kept.map { Region(relocation.place($0.first)).union(Region(relocation.place($0.last))) }
    if let anchor = active?.anchor { active?.anchor = relocation.place(anchor) }
  }

  func regions(cursor: Place, in grid: ViewGrid) -> [Region] {
    // The view may have shrunk since they were made.
    func fitted(_ region: Region) -> Region? {
      let rows = region.rows.clamped(to: 0..<grid.rowCount)
      let columns = region.columns.clamped(to: grid.columns.indices)
      return rows.isEmpty || columns.isEmpty ? nil : Region(rows: rows, columns: columns)
    }
    let following = active.flatMap { active in
      var region = Region(active.anchor).union(Region(cursor))
      if active.mode == .rows { region.columns = grid.columns.indices }
      if active.mode == .columns { region.rows = grid.body }
      return fitted(region).map(grid.holdingWholeMerges)
    }
    return (kept + [following].compactMap { $0 }).compactMap(fitted)
  }
}
