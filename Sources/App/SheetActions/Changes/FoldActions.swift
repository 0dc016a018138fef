import SheetGrid
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// Folding sections, unchanged rows, the rows under a heading, and a workbook's groups of rows and columns.
package struct FoldActions: WindowAction {
  let tabs: Tabs
  let bindings: Bindings
  let changer: ViewChanger

  /// Whatever there is to fold or unfold at the cursor's row.
  package func toggle() throws {
    guard !grid.isEmpty else { return }
    let place = window.cursor.row
    if let group = grid.rowGroup(at: place) {
      return try changer.change { flip(rows: group, in: &$0) }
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
        let folds = !groups.allSatisfy(options.isFolded(rows:))
        for group in groups where options.isFolded(rows: group) != folds { flip(rows: group, in: &options) }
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
      if options.startsFolded(group, revealed: options.reading.revealedColumns) {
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
    if !before.rowGroups.isEmpty, let number = before.row(atPosition: position)?.number {
      let hiding = before.rowGroups.filter { $0.members.contains(number) && options.isFolded(rows: $0) }
      for group in hiding.sorted(by: { $0.members.count > $1.members.count }) where options.isFolded(rows: group) {
        flip(rows: group, in: &options)
      }
    } else {
      toggleSectionOrRun(at: place, in: &options)
    }
    guard options != window.options else { return }
    try changer.rebuild(window, for: options)
    // Inside a section that has opened, a run of unchanged rows may still hide it.
    if grid !== before { try unfold(position: position) }
  }

  /// One that was saved folded is opened as `--reveal` does it, so that a command line and a saved view can say so.
  private func flip(rows group: SheetDesign.Group, in options: inout ViewOptions) {
    let revealed = options.reading.revealedRows
    guard options.startsFolded(group, revealed: revealed), options.isFolded(rows: group) else {
      return options.toggledGroups.formSymmetricDifference([group.members])
    }
    // Those inside it stay as they are.
    let inner = grid.rowGroups.filter { $0 != group && group.members.contains($0.members) }
    options.toggledGroups.formSymmetricDifference(
      inner.filter { options.startsFolded($0, revealed: revealed) }.map(\.members))
    options.reading.revealedRows.append(group.members)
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
