import SheetQuery

/// All the steps of a view, in the stages that its command line has.
package struct StepList: Equatable, Sendable {
  /// Never empty. The last is the one that a further flag joins.
  package var stages: [Stage] = [Stage()]

  package init() {}

  package var steps: [any Step] { stages.flatMap(\.steps) }

  package var lastIndex: Int { stages.count - 1 }

  package var last: Stage {
    get { stages[lastIndex] }
    set { stages[lastIndex] = newValue }
  }

  package func all<Wanted: Step>(_ type: Wanted.Type) -> [Wanted] { steps.compactMap { $0 as? Wanted } }

  package func contains(_ type: (some Step).Type) -> Bool { stages.contains { $0.step(type) != nil } }

  /// Where a flag goes: what joins the files does so before anything else.
  package func indexOfStage(for flag: StepFlag) -> Int {
    flag.kind?.effect == .opensInput ? 0 : lastIndex
  }

  /// The steps that make rows of their own.
  package var tableSteps: [any Step] { steps.filter { $0.kind.effect == .makesTable } }

  /// The same, but for comparisons, which keep the rows that they are given.
  package var stepsWithOwnRows: [any Step] { tableSteps.filter { !($0 is DiffStep) } }

  /// The steps that decide which columns the result has, with all that comes before the last of them.
  package var shapingSteps: [any Step] {
    let steps = steps
    let last = steps.lastIndex { [.changesColumns, .makesTable].contains($0.kind.effect) }
    return last.map { Array(steps[...$0]) } ?? []
  }

  /// The stage of the pivot whose rows are those of the result, if they are a pivot's.
  package var indexOfPivotStage: Int? {
    guard tableSteps.last is PivotStep else { return nil }
    return stages.lastIndex { $0.step(PivotStep.self) != nil }
  }

  /// The stage of the sort whose order and columns the result still has, and that no later step has gone by.
  package var indexOfSortStage: Int? {
    for index in stages.indices.reversed() {
      for step in stages[index].steps.reversed() {
        if step is SortStep { return index }
        if step is SelectStep || step.kind.effect == .makesTable || step.kind.standsAlone { return nil }
      }
    }
    return nil
  }

  package var pivot: PivotStep? { indexOfPivotStage.flatMap { stages[$0].step(PivotStep.self) } }
  package var sort: SortStep? { indexOfSortStage.flatMap { stages[$0].step(SortStep.self) } }

  /// Without the steps that `isRemoved` holds for.
  package func removing(where isRemoved: (any Step) -> Bool) -> StepList {
    var rest = self
    rest.stages = stages.map { Stage($0.steps.filter { !isRemoved($0) }.flatMap(\.arguments)) }
    return rest
  }

  /// As a saved view has them, where each join awaits its file.
  package var withoutJoinedFiles: StepList {
    var list = self
    for index in stages.indices {
      guard let input = stages[index].step(JoinStep.self)?.input else { continue }
      list.stages[index][JoinStep.flag] = [input.path == nil ? input.text : JoinedInput.awaitedText]
    }
    return list
  }

  /// Gives a file to the first join that awaits one. Returns whether there is such a join.
  @discardableResult package mutating func nameAwaitedFile(_ text: String) -> Bool {
    guard let index = stages.firstIndex(where: { $0[JoinStep.flag] == [JoinedInput.awaitedText] }) else { return false }
    stages[index][JoinStep.flag] = [text]
    return true
  }

  /// Whether a step after that sort goes by its order.
  package var usesLastSort: Bool {
    indexOfSortStage.map { stages[($0 + 1)...].flatMap(\.steps).contains { $0.goesByOrder } } ?? false
  }

  /// For one who wants only figures of the result, to which its order makes no difference.
  package var withoutLastSort: StepList {
    guard let index = indexOfSortStage, !usesLastSort else { return self }
    var rest = self
    rest.stages[index] = Stage(stages[index].steps.filter { !($0 is SortStep) }.flatMap(\.arguments))
    return rest
  }
}
