import SheetBase
import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// The commands that add and remove filters, sorts, sections and computed columns.
package struct StepActions: WindowAction {
  let tabs: Tabs
  let feedback: Feedback
  let bindings: Bindings
  let changer: ViewChanger
  let layout: LayoutActions

  package func filter(by text: String) throws {
    guard !text.isEmpty else { return try removeFilter(numbered: "") }
    guard !window.isTest(text) else { return try keepRows(passing: text) }
    let fault = Expression.fault(inLookalike: text, table: grid.table)
    try changer.change { $0.put([text], for: FilterStep.textFlag) }
    guard let fault else { return }
    feedback.say("searched for '\(text.abridged)' as text; not an expression: \(fault.cause)")
  }

  /// An expression with no name is named as it is typed.
  package func addColumn(_ text: String) throws {
    let isNamed = ColumnDefinition.parts(of: text) != nil
    let definition = isNamed ? try ColumnDefinition(parsing: text) : ColumnDefinition(name: text, source: text)
    try add(definition)
  }

  /// Filters what is shown, or else the rows behind it.
  func keepRows(passing test: String) throws {
    let isOfSource = window.isOfSource(test: test)
    try changer.change { options in
      if isOfSource {
        options.putBeforePivot(test, for: FilterStep.whereFlag)
      } else {
        options.keepShownRows(passing: test)
      }
    }
  }

  /// Adds a column to what is shown, or else to the rows behind it.
  func add(_ definition: ColumnDefinition) throws {
    guard window.isOfSource(value: definition.source) else {
      return try changer.change { $0.put([definition.description], for: AddStep.flag) }
    }
    try changer.change { $0.putBeforePivot(definition.description, for: AddStep.flag) }
    feedback.say("added to the rows behind the pivot; \(bindings.key(for: "pivot-figure")) makes a figure of it")
  }

  /// Several flags at once, as one change.
  func put(_ parts: [CommandText]) throws {
    try changer.change { options in
      for part in parts {
        guard let flag = StepFlag.named(part.name) else { throw Failure("give :\(part.name) a line of its own") }
        if flag.name == JoinStep.flag.name { _ = try JoinActions.input(named: part.value) }
        options.put(try flag.values(in: part.value), for: flag)
      }
    }
  }

  package func keepValue() throws {
    guard let column = cursorColumn else { return }
    guard let row = grid.position(at: window.cursor.row).flatMap(grid.row(atPosition:)) else {
      throw Failure("move to a value to keep its rows")
    }
    let sameValue = Expression.keeping(valueOf: column, in: row, types: grid.relation.types)
    guard let pivot = grid.result.pivot else { return try changer.change { $0.keepShownRows(passing: sameValue) } }
    // A key's value narrows the source, so that the totals follow. Any other narrows the pivot.
    guard let key = pivot.key(of: column) else { return try changer.change { $0.keepShownRows(passing: sameValue) } }
    let test = pivot.table.test(ofKey: key, inRow: pivot.table.index(ofNumber: row.number))
    try changer.change { $0.putBeforePivot(test, for: FilterStep.whereFlag) }
  }

  /// The same sort again removes it.
  package func sort(isDescending: Bool) throws {
    guard let column = cursorColumn else { return }
    let keys = window.options.editedSort?.keys ?? []
    let isAgain = grid.column(named: keys.first?.column) == column && keys.first?.isDescending == isDescending
    let key = SortKey(column: grid.writtenName(of: column), isDescending: isDescending)
    try changer.change { $0.put((isAgain ? keys.dropFirst() : [key]).map(\.description), for: SortStep.keysFlag) }
  }

  package func group() throws {
    guard let column = cursorColumn else { return }
    let isAgain = grid.column(named: window.options.editedSort?.sections) == column
    try changer.change { $0.setSectionKeys(isAgain ? [] : [grid.writtenName(of: column)]) }
  }

  package func removeChip() throws {
    guard let chip = Chip.nextToRemove(in: window) else { return feedback.say("there is no filter or sort to remove") }
    try remove(chip)
  }

  package func remove(_ chip: Chip) throws {
    switch chip {
    case .step(let index, let stage):
      try changer.change { $0.removeStep(index, ofStage: stage) }
    case .order(let stage):
      try changer.change { options in options.editStage(stage) { $0[SortStep.keysFlag] = [] } }
    case .sections(let stage):
      try changer.change { options in
        options.editStage(stage) { $0[SortStep.sectionsFlag] = [] }
        options.foldsSections = false
        options.foldExceptions = []
      }
    case .hiddenColumns:
      try layout.showAll()
    }
  }

  /// `number` counts from 1; empty text means all but those of `--having`.
  package func removeFilter(numbered number: String) throws {
    guard !number.isEmpty else {
      return try changer.change { options in
        options.steps = options.steps.removing { ($0 as? FilterStep)?.followsPivot == false }
        if options.steps != window.options.steps { options.dropEmptyStages() }
      }
    }
    let stages = window.options.steps.stages
    let filters = Chip.all(of: window).filter { chip in
      guard case .step(let index, let stage) = chip else { return false }
      return stages[stage].steps[index] is FilterStep
    }
    guard let index = Int(number), index >= 1, index <= filters.count else {
      throw Failure("there is no filter \(number.abridged)")
    }
    try remove(filters[index - 1])
  }
}
