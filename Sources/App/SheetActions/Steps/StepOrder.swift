import SheetDocument
import SheetOptions
import SheetSteps
import SheetTable
import SheetWindow

/// Giving a view any list of steps.
extension ViewOptions {
  /// In as few stages as keep their order.
  mutating func setSteps(_ list: [any Step]) {
    steps = StepList()
    for step in list {
      if !steps.last.isEmpty, !steps.last.canBeFollowed(by: step) { steps.stages.append(Stage()) }
      steps.last = Stage(steps.last.arguments + step.arguments)
    }
    dropEmptyStages()
  }

  /// Swaps the step at `index` with the next.
  mutating func swapStep(at index: Int) {
    var list = steps.steps
    list.swapAt(index, index + 1)
    for place in [index, index + 1] {
      // A test of a pivot's rows that has left its pivot is a test like any other.
      guard (list[place] as? FilterStep)?.followsPivot == true else { continue }
      guard !(list[..<place].last { !($0 is FilterStep) } is PivotStep) else { continue }
      let tests = list[place].arguments.map { Argument(FilterStep.whereFlag.name, $0.value) }
      list.replaceSubrange(place...place, with: Stage(tests).steps)
    }
    setSteps(list)
  }

  /// The same file, read in the same way, under other steps and with nothing of the layout that names a column.
  func replacingSteps(by list: [any Step]) -> ViewOptions {
    var options = withoutColumnNames
    options.setSteps(list)
    options.comparing = comparing
    options.reading = reading
    let added = options.steps.all(AddStep.self)
    let ofSource = readingOfSource.types
    options.reading.types.removeAll { rule in !ofSource.contains(rule) && !added.contains { $0.isNamed(by: rule) } }
    return options
  }
}

extension Stage {
  fileprivate func canBeFollowed(by step: any Step) -> Bool {
    if let flag = step.arguments.first.flatMap({ StepFlag.named($0.flag) }) {
      // A stage is written with its searches before its tests.
      let wouldOvertake = flag.name == FilterStep.textFlag.name && !self[FilterStep.whereFlag].isEmpty
      if wouldOvertake || ends(before: flag) { return false }
    }
    return Stage(arguments + step.arguments).steps.equals(steps + [step])
  }
}
