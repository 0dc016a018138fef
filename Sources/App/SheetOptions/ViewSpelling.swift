import SheetSteps

/// Writing a view as a command line, and as the commands of a saved view.
extension ViewOptions {
  /// Some options, to be written as `view` has them.
  private struct Passage {
    let options: [Option]
    let view: ViewOptions
    /// Whether the settings file may have given them already, as it has not those of a stage.
    var followsDefaults: Bool = true
    var endsStage: Bool = false
  }

  /// The arguments that give this view again.
  package var arguments: [String] {
    var arguments: [String] = []
    for passage in passages {
      for option in passage.options {
        arguments += option.spell(passage.view).flatMap(option.words(giving:))
      }
      if passage.endsStage { arguments.append(Option.then.longFlag) }
    }
    return arguments
  }

  /// The commands that give this view again after `defaults`, as far as a saved view may have them.
  package func commands(over defaults: ViewOptions) -> [CommandText] {
    var saved = self
    saved.steps = steps.withoutJoinedFiles
    return saved.passages.flatMap { passage in
      let given = passage.followsDefaults ? defaults : ViewOptions()
      let own = passage.options.filter(\.isPartOfViews).flatMap { passage.view.commands(for: $0, over: given) }
      return own + (passage.endsStage ? [CommandText(name: Option.then.name, value: nil)] : [])
    }
  }

  private func commands(for option: Option, over defaults: ViewOptions) -> [CommandText] {
    let own = option.spell(self)
    let isGiven = !option.spell(defaults).isEmpty
    guard option.value == .none else {
      let reset = isGiven ? [CommandText(name: option.name, value: nil)] : []
      return reset + own.map { CommandText(name: option.name, value: option.isValueOptional && $0.isEmpty ? nil : $0) }
    }
    if own.isEmpty { return isGiven ? [CommandText(name: option.name, value: Option.off)] : [] }
    return [CommandText(name: option.name, value: nil)]
  }

  /// How the file is read, each stage in turn, and then how the result is shown.
  private var passages: [Passage] {
    guard steps.lastIndex > 0 || steps.steps.contains(where: \.kind.standsAlone) else {
      return [Passage(options: Option.all, view: self)]
    }
    let ofStages = Option.all.filter(\.standsAlone) + Option.all.filter { $0.belongsToStage && !$0.standsAlone }
    let stages = steps.stages.enumerated().map { index, stage in
      let select = stage.step(SelectStep.self) ?? (index == steps.lastIndex ? selection : nil)
      var view = ViewOptions()
      view.steps.last = stage
      view.columns = select?.chosen ?? []
      view.hidden = select?.hidden ?? []
      return Passage(options: ofStages, view: view, followsDefaults: false, endsStage: needsThen(afterStage: index))
    }
    let others = Option.all.dropFirst(Option.reading.count).filter { !$0.belongsToStage }
    let start = [Passage(options: Option.reading, view: self), Passage(options: ofStages, view: ViewOptions())]
    return start + stages + [Passage(options: others, view: self)]
  }

  /// A step that stands alone needs none on either side.
  private func needsThen(afterStage index: Int) -> Bool {
    guard index < steps.lastIndex else { return false }
    guard let flag = steps.stages[index + 1].steps.first?.kind.flags.first else { return true }
    return !steps.stages[index].ends(before: flag)
  }
}
