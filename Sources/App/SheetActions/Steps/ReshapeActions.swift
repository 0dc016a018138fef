import SheetBase
import SheetDocument
import SheetGrid
import SheetKeys
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetTable
import SheetWindow

/// The commands that make a step of the cursor's column, or of the selected ones.
package struct ReshapeActions: WindowAction {
  let tabs: Tabs
  let input: InputLine
  let changer: ViewChanger

  /// `flag` takes a list of columns.
  package func apply(_ flag: StepFlag) throws { try apply(flag, to: window.chosenColumns) }

  /// In the selected columns, or else in all.
  package func dropDuplicates() throws {
    guard window.selectedColumns.isEmpty else { return try apply(UniqueStep.flag) }
    try changer.change { $0.put([""], for: UniqueStep.flag) }
  }

  /// The selected columns, or else the cursor's and all after it, which is where a table's periods stand.
  package func unpivot() throws {
    guard window.selectedColumns.isEmpty else { return try apply(UnpivotStep.flag) }
    let totals = grid.result.pivot?.totalColumns ?? []
    try apply(UnpivotStep.flag, to: grid.columns.dropFirst(window.cursor.column).filter { !totals.contains($0) })
  }

  /// A text is split at the separator that its first rows have most often.
  package func explode() throws {
    guard let column = cursorColumn else { return }
    let sampledRows = 50
    let cells = (0..<min(sampledRows, grid.positionCount)).compactMap { grid.row(atPosition: $0)?[column.index] }
    let texts = cells.filter { !$0.hasPrefix("[") && !$0.hasPrefix("{") }
    func count(_ separator: Character) -> Int { texts.count { $0.contains(separator) } }
    let others: KeyValuePairs<Character, String> = [";": ";", "|": "|", "\n": "newline"]
    let best = others.filter { count($0.key) > 0 && count($0.key) >= count(",") }.max { count($0.key) < count($1.key) }
    let text = grid.writtenName(of: column) + (best.map { "=" + $0.value } ?? "")
    try changer.change { $0.put([text], for: ExplodeStep.flag) }
  }

  package func rename() {
    guard let column = cursorColumn else { return }
    let old = grid.schema[column].name
    input.request(Prompt.Request("rename \(old.abridged) to")) { new in
      guard !new.isEmpty, new != old else { return }
      try changer.change { $0.put([ColumnName.written(old) + "=" + ColumnName.written(new)], for: RenameStep.flag) }
    }
  }

  private func apply(_ flag: StepFlag, to columns: [ColumnID]) throws {
    guard !columns.isEmpty else { return }
    try changer.change { $0.put(grid.schema.written(columns), for: flag) }
    window.selection = Selection()
  }
}
