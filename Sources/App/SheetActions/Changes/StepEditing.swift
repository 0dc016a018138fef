import SheetBase
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable

/// Where a step goes that is asked for on screen. It acts on what is shown, so it joins the last stage only if that
/// stage's fixed order gives the same result, and else starts a new one.
extension ViewOptions {
  /// What `:flag` does with the values that it has read.
  mutating func put(_ values: [String], for flag: StepFlag) {
    // In a stage, columns are added before the rows are chosen, and a window has to see them as they are shown.
    let isWindow = flag.name == AddStep.flag.name && values.contains(where: WindowFunction.mayOccur(in:))
    if isWindow, steps.last.steps.contains(where: { $0.kind.effect == .choosesRows }) { steps.stages.append(Stage()) }
    let index = prepareStage(for: flag)
    editStage(index) { $0 = $0.adding(values, for: flag) }
  }

  /// What the bare `:flag` does.
  mutating func removeLast(_ flag: StepFlag) {
    guard let index = steps.stages.lastIndex(where: { !$0[flag].isEmpty }) else { return }
    editStage(index) { stage in
      if flag.startsLoneStep { stage = Stage() } else { stage[flag] = [] }
    }
  }

  /// A test of the columns that are shown.
  mutating func keepShownRows(passing expression: String) {
    put([expression], for: steps.last.step(PivotStep.self) == nil ? FilterStep.whereFlag : FilterStep.havingFlag)
  }

  /// Gives a step the rows behind the pivot that is shown.
  mutating func putBeforePivot(_ value: String, for flag: StepFlag) {
    editStage(steps.indexOfPivotStage ?? steps.lastIndex) { $0 = $0.adding([value], for: flag) }
  }

  /// The sort that a key would change. There is none just after `:then`, or where a step goes by its order.
  package var editedSort: SortStep? { steps.last.isEmpty || steps.usesLastSort ? nil : steps.sort }

  /// The stage whose pivot, or whose figures under sections, a key would change.
  var indexOfEditedFigures: Int {
    guard !steps.last.isEmpty else { return steps.lastIndex }
    let ofSections = steps.sort?.sections == nil ? nil : steps.indexOfSortStage
    return steps.indexOfPivotStage ?? ofSections ?? steps.lastIndex
  }

  mutating func setSectionKeys(_ keys: [String]) {
    put(keys.isEmpty ? [] : [keys.joined(separator: ",")], for: SortStep.sectionsFlag)
    foldsSections = false
    foldExceptions = []
  }

  /// `index` counts the steps of the stage.
  mutating func removeStep(_ index: Int, ofStage stage: Int) {
    editStage(stage) { stage in
      var steps = stage.steps
      steps.remove(at: index)
      stage = Stage(steps.flatMap(\.arguments))
    }
  }

  /// Adding or removing a pivot or a query changes the rows, so the steps that were about the old rows are dropped.
  mutating func editStage(_ index: Int, _ edit: (inout Stage) -> Void) {
    let old = steps.stages[index]
    var new = old
    edit(&new)
    guard new != old else { return }
    let figures = PivotStep.figuresFlag
    let hasLostSections = old.step(SortStep.self)?.sectionFigures.isEmpty == false && new[SortStep.sectionsFlag].isEmpty
    // Left alone, the figures of the sections would make a pivot.
    if hasLostSections, new[figures] == old[figures] { new[figures] = [] }
    let hasLostQuery = old.step(SQLStep.self) != nil && new.step(SQLStep.self) == nil
    let hasOtherRows = (old.step(PivotStep.self) == nil) != (new.step(PivotStep.self) == nil)
    if hasLostQuery {
      new = Stage(new.steps.filter { $0 is ConcatStep || $0 is DiffStep }.flatMap(\.arguments))
    } else if hasOtherRows {
      for flag in [FilterStep.havingFlag, SortStep.keysFlag, SortStep.sectionsFlag] where new[flag] == old[flag] {
        new[flag] = []
      }
    }
    steps.stages[index] = new
    if hasLostQuery || (hasOtherRows && new.step(PivotStep.self) == nil) {
      for flag in [SelectStep.chosenFlag, SelectStep.hiddenFlag] { steps.stages[index][flag] = [] }
      steps.stages.removeSubrange((index + 1)...)
      columns = []
      hidden = []
    }
    if new.isEmpty { dropEmptyStages() }
  }

  private mutating func prepareStage(for flag: StepFlag) -> Int {
    switch flag.name {
    case ConcatStep.flag.name:
      return 0
    case PivotStep.acrossFlag.name, PivotStep.figuresFlag.name:
      return indexOfEditedFigures
    case SortStep.keysFlag.name, SortStep.sectionsFlag.name:
      if editedSort != nil { moveSortToLastStage() }
    case SQLStep.flag.name:
      let isOfInput = steps.last.steps.allSatisfy { $0 is ConcatStep } && selection.arguments.isEmpty
      if !isOfInput { endStage() }
    case DiffStep.flag.name where steps.contains(DiffStep.self):
      return steps.stages.lastIndex { $0.step(DiffStep.self) != nil } ?? steps.lastIndex
    case _ where flag.kind?.standsAlone == true && !flag.startsLoneStep:
      return steps.stages.lastIndex { $0.steps.first?.kind.has(flag: flag.name) ?? false } ?? steps.lastIndex
    case _ where flag.startsLoneStep && flag.name != TopStep.flag.name && !selection.arguments.isEmpty:
      // Such a step may take in every column, and has to see only those that are shown.
      endStage()
    default:
      // The layout stays as it is, so that hidden columns can still be brought back.
      if !canJoinLastStage(flag) { steps.stages.append(Stage()) }
    }
    return steps.lastIndex
  }

  private func canJoinLastStage(_ flag: StepFlag) -> Bool {
    guard !steps.last.ends(before: flag) else { return false }
    let later = StepKind.all.drop { !$0.has(flag: flag.name) }.dropFirst()
    let isBeforeTable = later.contains { kind in
      kind.effect == .makesTable && steps.last.steps.contains { $0.kind.flags.first?.name == kind.flags.first?.name }
    }
    // A search for text would look in an added column too.
    let isBeforeSearch = flag.name == AddStep.flag.name && !steps.last[FilterStep.textFlag].isEmpty
    return !isBeforeTable && !isBeforeSearch
  }

  /// There it may name the columns that were added since.
  private mutating func moveSortToLastStage() {
    guard let sort = steps.sort, steps.indexOfSortStage != steps.lastIndex else { return }
    steps = steps.withoutLastSort
    steps.last = Stage(steps.last.arguments + sort.arguments)
    dropEmptyStages()
  }
}

/// Keeping the layout in step with the columns.
extension ViewOptions {
  /// Whether a step or the layout may now name a column that is gone, which only binding them again can tell.
  func mayLoseColumns(of before: ViewOptions) -> Bool {
    let selectsMore = steps.all(SelectStep.self).count > before.steps.all(SelectStep.self).count
    let renames = steps.all(RenameStep.self) != before.steps.all(RenameStep.self)
    return selectsMore || renames || !steps.shapingSteps.starts(withSteps: before.steps.shapingSteps)
  }

  /// Drops what the layout of `before` said of rows and columns that a pivot or a query has replaced since.
  mutating func forgetLayout(of before: ViewOptions) {
    let old = before.steps.stepsWithOwnRows
    let new = steps.stepsWithOwnRows
    guard !old.equals(new) else { return }
    if columns == before.columns { columns = [] }
    if merges == before.merges { merges = [] }
    if frozen == before.frozen { frozen = ViewOptions().frozen }
    if old.count == new.count, let oldPivot = old.last as? PivotStep, let pivot = new.last as? PivotStep {
      shade = shade.map { pivot.figure(succeeding: $0, of: oldPivot) }.withoutRepeats()
      plot = plot.map { pivot.figure(succeeding: $0, of: oldPivot) }.withoutRepeats()
      return
    }
    for list in [\ViewOptions.hidden, \.mergeRepeats, \.mergeBlocks, \.shade, \.plot]
    where self[keyPath: list] == before[keyPath: list] { self[keyPath: list] = [] }
    widths.removeAll { $0.target != nil }
    rowHeights.removeAll { $0.target != nil }
    against = nil
    foldsSections = foldsSections && steps.sort?.sections != nil
    foldExceptions = []
    toggledGroups = []
    if diff == nil, steps.all(SQLStep.self) != before.steps.all(SQLStep.self) { comparing.key = [] }
  }
}

extension PivotStep {
  /// The figure that has taken the place of one that `written` names and that is gone. Any other name stays.
  fileprivate func figure(succeeding written: String, of old: PivotStep) -> String {
    let name = ColumnName.unbracketed(written)
    guard let index = old.figureNames.firstIndex(of: name), !figureNames.contains(name) else { return written }
    return ColumnName.written(figureNames[min(index, figureNames.count - 1)])
  }
}
