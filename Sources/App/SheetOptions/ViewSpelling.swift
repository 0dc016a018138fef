import SheetSteps

/// Writing a view as a command line, and as the commands of a saved view.
extension ViewOptions {
  /// Some options, to be written as `view` has them.
  private struct Passage {
    let options: [Option]
    let view: ViewOptions
    /// Whether the settings file may have given them already, as it has not in a later stage.
    var followsDefaults: Bool = true
    var endsStage: Bool = false
  }

  /// The arguments that give this view again.
  package var arguments: [String] {
    var arguments: [String] = []
    for passage in passages {
      for option in passage.options {
        for value in option.spell(passage.view) {
          arguments.append(option.longFlag)
          if option.value != .none { arguments.append(value) }
        }
      }
      if passage.endsStage { arguments.append(Option.then.longFlag) }
    }
    return arguments
  }

  /// The commands that give this view again after `defaults`, as far as a saved view may have them.
  package func commands(over defaults: ViewOptions) -> [CommandText] {
    passages.flatMap { passage in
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
      return reset + own.map { CommandText(name: option.name, value: $0) }
    }
    if own.isEmpty { return isGiven ? [CommandText(name: option.name, value: Option.off)] : [] }
    return [CommandText(name: option.name, value: nil)]
  }

  /// How the file is read, each stage in turn, and then how the result is shown.
  private var passages: [Passage] {
    guard steps.lastIndex > 0 else { return [Passage(options: Option.all, view: self)] }
    let ofStages = Option.all.filter(\.belongsToStage)
    let stages = steps.stages.enumerated().map { index, stage in
      let select = stage.step(SelectStep.self) ?? (index == steps.lastIndex ? selection : nil)
      var view = ViewOptions()
      view.steps.last = stage
      view.columns = select?.chosen ?? []
      view.hidden = select?.hidden ?? []
      return Passage(options: ofStages, view: view, followsDefaults: index == 0, endsStage: index < steps.lastIndex)
    }
    let others = Option.all.dropFirst(Option.reading.count).filter { !$0.belongsToStage }
    return [Passage(options: Option.reading, view: self)] + stages + [Passage(options: others, view: self)]
  }
}
