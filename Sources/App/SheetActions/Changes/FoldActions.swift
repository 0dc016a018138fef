import SheetGrid
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// Folding sections, unchanged rows, and a workbook's groups of rows and columns.
package struct FoldActions: WindowAction {
  let tabs: Tabs
  let bindings: Bindings
  let changer: ViewChanger

  /// Whatever there is to fold or unfold at the cursor's row.
  package func toggle() throws {
    guard !grid.isEmpty else { return }
    let place = window.cursor.row
    if let group = grid.rowGroup(at: place) {
      return try changer.change { set(rows: group, isFolded: !grid.isFolded(rows: group), in: &$0) }
    }
    try changer.change { options in
      guard toggleSectionOrRun(at: place, in: &options) else { throw nothingToFold("nothing to fold here") }
    }
  }

  package func toggleAll() throws {
    let groups = grid.rowGroups
    try changer.change { options in
      if options.steps.sort?.sections != nil {
        options.foldsSections.toggle()
        options.foldExceptions = []
      } else if options.diff != nil {
        options.showsUnchanged.toggle()
        options.openedRuns = []
      } else if !groups.isEmpty {
        let folds = !groups.allSatisfy(grid.isFolded(rows:))
        for group in groups where grid.isFolded(rows: group) != folds {
          set(rows: group, isFolded: folds, in: &options)
        }
        if !folds { options.foldedGroups = [] }
      } else {
        throw nothingToFold("nothing to fold")
      }
    }
  }

  package func toggleColumns() throws {
    guard let column = window.column, let group = grid.columnGroups.group(at: column.index) else {
      throw Failure("this column is in no group; \(bindings.key(for: "hide-column")) hides it")
    }
    let members = grid.schema.columnIDs.filter { group.members.contains($0.index) }
    try changer.change { options in
      guard grid.isFolded(columns: group) else {
        options.hidden += members.map(grid.writtenName)
        return
      }
      options.hidden.removeAll { grid.column(named: $0).map(members.contains) ?? false }
      if grid.isUnread(group, revealed: options.reading.revealedColumns) {
        options.reading.revealedColumns.append(group.members)
      }
    }
  }

  /// Opens whatever hides `position`.
  func unfold(position: Int) throws {
    let before = grid
    guard position < before.positionCount else { return }
    let place = before.place(ofPosition: position)
    guard before.position(at: place) != position else { return }
    var options = window.options
    if !options.foldedGroups.isEmpty, before.result.hasFoldableGroups,
      let number = before.row(atPosition: position)?.number
    {
      options.foldedGroups = options.foldedGroups.filter { !$0.contains(number) }
    } else {
      toggleSectionOrRun(at: place, in: &options)
    }
    guard options != window.options else { return }
    try changer.rebuild(window, for: options)
    // Inside a section that has opened, a run of unchanged rows may still hide it.
    if grid !== before { try unfold(position: position) }
  }

  private func set(rows group: SheetDesign.Group, isFolded: Bool, in options: inout ViewOptions) {
    guard !isFolded else { return options.foldedGroups.formUnion([group.members]) }
    options.foldedGroups.remove(group.members)
    let revealed = options.reading.revealedRows
    guard grid.isUnread(group, revealed: revealed) else { return }
    options.reading.revealedRows.append(group.members)
    // Those inside it that were saved folded stay so.
    let inner = grid.rowGroups.filter { $0 != group && group.members.contains($0.members) }
    options.foldedGroups.formUnion(inner.filter { grid.isUnread($0, revealed: revealed) }.map(\.members))
  }

  /// Opens the run of unchanged rows at `place`, or else folds or unfolds its section. False where there is neither.
  @discardableResult private func toggleSectionOrRun(at place: Int, in options: inout ViewOptions) -> Bool {
    if case .body(.unchanged(let run)) = grid.line(place) {
      options.openedRuns.insert(grid.relation.rowIndex(at: run.lowerBound))
      return true
    }
    guard let section = grid.section(at: place), let sections = grid.relation.sections else { return false }
    options.foldExceptions.formSymmetricDifference([sections.identities[section]])
    return true
  }

  private func nothingToFold(_ text: String) -> Failure {
    Failure("\(text); \(bindings.key(for: "group-by-column")) groups by a column")
  }
}
