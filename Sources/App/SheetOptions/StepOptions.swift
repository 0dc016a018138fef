import SheetPlatform
import SheetSteps

/// The options that make steps. Their syntax and their help are those of the steps themselves.
extension Option {
  /// With every flag of a step that the table has no other place for.
  package static let computing: [Option] =
    StepFlag.all.filter { flag in !asking.contains { $0.name == flag.name } }.map(step) + [
      tidy, then, toggle("totals", \.printsTotals, on: true, "print and save a pivot's totals too"),
    ]

  package static let then: Option = Option(
    name: "then", value: .none, summary: "what follows acts on the result so far, which is t in SQL",
    apply: { settings, _ in settings.view.endStage() },
    reset: { view in view.dropEmptyStages() })

  static let tidy: Option = Option(
    name: "tidy", value: .none, summary: "the long table that a layout stands for, by ordinary steps",
    apply: { settings, _ in
      guard settings.tidiedStage == nil else { throw Failure("it can be given only once") }
      settings.view.endStage()
      settings.tidiedStage = settings.view.steps.lastIndex
    })

  static func step(_ flag: StepFlag) -> Option {
    Option(
      name: flag.name, value: Value(flag.value), isValueOptional: flag.isValueOptional, summary: flag.summary,
      apply: { settings, text in try settings.view.add(text, for: flag) },
      reset: { view in view.steps.stages[view.steps.indexOfStage(for: flag)][flag] = [] },
      spell: { view in flag.spell(view.steps.stages[view.steps.indexOfStage(for: flag)][flag]) })
  }

  var standsAlone: Bool { StepFlag.named(name)?.kind?.standsAlone ?? false }

  /// Whether each stage may have it anew.
  var belongsToStage: Bool {
    StepFlag.named(name) != nil || name == SelectStep.chosenFlag.name || name == SelectStep.hiddenFlag.name
  }
}

extension Option.Value {
  fileprivate init(_ value: StepFlag.Value) {
    switch value {
    case .none: self = .none
    case .free(let name): self = .free(name)
    case .columns(let name): self = .columns(name)
    case .file(let name): self = .file(name)
    }
  }
}

extension ViewOptions {
  /// The columns that the layout shows, as the step that they become when their stage ends.
  package var selection: SelectStep { SelectStep(chosen: columns, hidden: hidden) }

  /// What `--then` does. A stage with nothing in it needs no end.
  package mutating func endStage() {
    steps.last = Stage(steps.last.arguments + selection.arguments)
    columns = []
    hidden = []
    if !steps.last.isEmpty { steps.stages.append(Stage()) }
  }

  /// The stage that is then the last gives its choice of columns back to the layout.
  package mutating func dropEmptyStages() {
    steps.stages.removeAll(where: \.isEmpty)
    if steps.stages.isEmpty { steps = StepList() }
    while let select = steps.last.step(SelectStep.self) {
      steps.last = Stage(steps.last.steps.dropLast().flatMap(\.arguments))
      if columns.isEmpty { columns = select.chosen }
      hidden = select.hidden + hidden
      if steps.last.isEmpty, steps.lastIndex > 0 { steps.stages.removeLast() }
    }
  }

  /// What the flag does on a command line. A step that stands alone sees only the columns that were chosen before it.
  package mutating func add(_ text: String, for flag: StepFlag) throws {
    let values = try flag.read(text)
    if flag.name == JoinStep.flag.name, !JoinedInput.namesNoFile(text), steps.nameAwaitedFile(text) { return }
    if flag.startsLoneStep, !selection.arguments.isEmpty { endStage() }
    if steps.last.ends(before: flag) { steps.stages.append(Stage()) }
    let index = steps.indexOfStage(for: flag)
    steps.stages[index] = steps.stages[index].adding(values, for: flag)
  }
}
