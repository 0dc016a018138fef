import SheetBase
import SheetDocument
import SheetGrid
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues
import SheetWindow

/// Finds out what a step is about: which values, and within which groups of rows.
struct GroupChooser: WindowAction {
  /// Tells which key of a pivot the step runs along. The others are then its likeliest groups.
  enum Direction { case acrossLastKey, alongTime }

  let tabs: Tabs
  let panels: PanelStack

  /// The chosen columns. Where numbers are selected with other columns, those are their groups.
  var values: [ColumnID] {
    let numbers = window.chosenColumns.filter(isNumber)
    return numbers.isEmpty ? window.chosenColumns : numbers
  }

  /// The same, for a step that adds them up. In a pivot, a key stands for the first figure.
  func numbers() throws -> [ColumnID] {
    let chosen = values.filter { isNumber($0) && grid.result.pivot?.key(of: $0) == nil }
    guard chosen.isEmpty else { return chosen }
    guard let figure = firstFigure else { throw Failure("move to a column of numbers first") }
    return [figure]
  }

  /// The same, for a step that orders them or looks back at them.
  var orderedValues: [ColumnID] {
    let areKeys = values.allSatisfy { grid.result.pivot?.key(of: $0) != nil }
    return areKeys ? firstFigure.map { [$0] } ?? values : values
  }

  /// Calls `then` with the keys of the groups, which are none for the whole table. It asks only where neither the
  /// selection, the sections nor a pivot's single key tell.
  func chooseGroups(
    for values: [ColumnID], _ direction: Direction, titled title: String, then: @escaping ([String]) throws -> Void
  ) throws {
    let selected = window.selectedColumns.filter { !values.contains($0) }
    window.selection = Selection()
    guard selected.isEmpty else { return try then(selected.map(grid.writtenName)) }
    if grid.relation.sections != nil, let sort = window.options.steps.sort {
      return try then(sort.sectionKeys(in: grid.schema))
    }
    var groups = (pivotKeys ?? grid.columns.filter { !values.contains($0) }).map { [$0] }
    guard groups.count > (pivotKeys == nil ? 0 : 1) else { return try then([]) }
    let likeliest = likeliestGroups(direction)
    if likeliest.count > 1 { groups.insert(likeliest, at: 0) }
    groups.insert([], at: 0)
    let keys = groups.map { $0.map(grid.writtenName) }
    let choices = Choices(hint: "{enter} picks  {select-rows} several") { indexes in
      try then(indexes.flatMap { keys[$0] }.withoutRepeats())
    }
    try panels.offer(
      groups.map(line), columns: ["within", "example"], titled: title, at: groups.firstIndex(of: likeliest) ?? 0,
      choices)
  }

  private func isNumber(_ column: ColumnID) -> Bool { grid.relation.types[column].kind == .number }

  private var pivotKeys: [ColumnID]? {
    grid.result.pivot.map { pivot in grid.columns.filter { pivot.key(of: $0) != nil } }
  }

  private var firstFigure: ColumnID? {
    grid.result.pivot.flatMap { pivot in grid.columns.first { pivot.key(of: $0) == nil && isNumber($0) } }
  }

  private func likeliestGroups(_ direction: Direction) -> [ColumnID] {
    let keys = pivotKeys ?? []
    let types = grid.relation.types
    let time = keys.last { types[$0].kind == .date } ?? keys.last(where: isNumber)
    let inner = (direction == .alongTime ? time : nil) ?? keys.last
    return keys.filter { $0 != inner }
  }

  private func line(of group: [ColumnID]) -> [String] {
    guard !group.isEmpty else { return ["the whole table", ""] }
    let row = grid.positionCount > 0 ? grid.row(atPosition: 0) : nil
    return [
      "each " + group.map { grid.schema[$0].name }.joined(separator: " and "),
      group.map { row?[$0.index].abridged ?? "" }.joined(separator: ", "),
    ]
  }
}
