import SheetBase
import SheetDocument
import SheetOptions
import SheetPivot
import SheetQuery
import SheetSteps
import SheetTable

/// Folded sections as a table of their own: a pivot by their keys, with the figures that they show.
struct SectionSummary: Actions {
  unowned let workspace: Workspace

  /// Whether the summary is what the screen shows, and so may be what is meant by saving it.
  var isInView: Bool {
    let isFolded = grid.options.foldsSections && grid.relation.sections != nil
    return isFolded && grid.result.pivot == nil && window.selection.isEmpty
  }

  /// The summary opens over the sections, so that what was saved can be seen.
  func offer(savingTo name: String) {
    let save = { try workspace.output.write(to: name, offersSummary: false) }
    let saveSummary = { workspace.drillingDown.open(options: optionsOfSummary, titled: "summary", then: save) }
    workspace.input.ask("save only the summary, a line for each section? y/n", answers: ["y": saveSummary, "n": save])
  }

  private var optionsOfSummary: ViewOptions {
    let sort = grid.options.steps.sort
    let descending = (sort?.keys ?? []).filter(\.isDescending).map {
      grid.column(named: $0.column).map { grid.schema[$0].name } ?? $0.column
    }
    let order = (grid.relation.sections?.keyNames ?? []).map {
      SortKey(column: ColumnName.written($0), isDescending: descending.contains($0))
    }
    var options = grid.options
    options.steps = options.steps.withoutLastSort
    options.steps.last[PivotStep.rowsFlag] = sort?.sectionKeys(in: grid.schema) ?? []
    options.steps.last[PivotStep.figuresFlag] = ([Aggregate(.count, of: nil).name] + figures).withoutRepeats()
    options.steps.last[SortStep.keysFlag] = order.map(\.description)
    options.forgetLayout(of: grid.options)
    return options
  }

  private var figures: [String] {
    if let own = grid.options.steps.sort?.sectionFigures, !own.isEmpty { return own }
    let summed = grid.relation.sections?.sums?.columns ?? []
    return grid.columns.filter(summed.contains).map { Aggregate(.sum, of: grid.writtenName(of: $0)).name }
  }
}
