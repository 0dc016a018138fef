import SheetBase
import SheetGrid
import SheetOptions
import SheetPivot
import SheetSteps
import SheetTable

/// Something that narrows or orders a view. It shows in the title line, and can be removed.
package enum Chip: Equatable {
  /// A whole step, by its place in its stage.
  case step(Int, stage: Int)
  /// The two halves of a sort.
  case order(stage: Int)
  case sections(stage: Int)
  case hiddenColumns

  package static func all(of window: Window) -> [Chip] {
    window.options.steps.stages.indices.flatMap { chips(ofStage: $0, in: window) }
  }

  /// Of the last stage that has any: its last filter, or else its first chip.
  package static func nextToRemove(in window: Window) -> Chip? {
    let stages = window.options.steps.stages
    for stage in stages.indices.reversed() {
      if let filter = stages[stage].steps.lastIndex(where: { $0 is FilterStep }) { return .step(filter, stage: stage) }
      if let first = chips(ofStage: stage, in: window).first { return first }
    }
    return nil
  }

  package func text(in window: Window) -> String {
    let options = window.options
    switch self {
    case .step(let index, let stage):
      let step = options.steps.stages[stage].steps[index]
      guard case .text(let text) = (step as? FilterStep)?.tests.first else { return step.label }
      return options.matching.isRegex ? "/\(text)/" : "“\(text)”"
    case .order(let stage):
      return options.steps.stages[stage].step(SortStep.self)?.label ?? ""
    case .sections(let stage):
      let keys = options.steps.stages[stage].step(SortStep.self)?.sectionKeys(in: window.grid.schema) ?? []
      return "by " + keys.map { MarkedColumn.period(ofKey: $0) ?? $0 }.joined(separator: ", ")
    case .hiddenColumns:
      return "\(Self.hiddenColumnCount(in: window).counted("column")) hidden"
    }
  }

  /// The filters come first, and then what the rest of the stage has done, the latest first.
  private static func chips(ofStage index: Int, in window: Window) -> [Chip] {
    let list = window.options.steps
    let steps = list.stages[index].steps
    var chips = steps.indices.filter { steps[$0] is FilterStep }.map { Chip.step($0, stage: index) }
    var hidden = index == list.lastIndex && hiddenColumnCount(in: window) > 0 ? Chip.hiddenColumns : nil
    for (place, step) in steps.enumerated().reversed() {
      switch step {
      // The title names the files, and a column that was added to them shows as itself.
      case is FilterStep, is ConcatStep, is DiffStep:
        continue
      case is AddStep where index == 0:
        continue
      case let sort as SortStep:
        if !sort.keys.isEmpty { chips.append(.order(stage: index)) }
        if sort.sections != nil { chips.append(.sections(stage: index)) }
      default:
        if step is SQLStep, let chip = hidden.take() { chips.append(chip) }
        chips.append(.step(place, stage: index))
      }
    }
    return chips + [hidden].compactMap(\.self)
  }

  private static func hiddenColumnCount(in window: Window) -> Int {
    window.grid.extent.columns - window.grid.columns.count
  }
}
