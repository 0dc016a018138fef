import SheetBase
import SheetDocument
import SheetOptions
import SheetPivot
import SheetQuery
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
    let saveSummary = { workspace.pivotRows.open(options: optionsOfSummary, titled: "summary", then: save) }
    workspace.input.ask("save only the summary, a line for each section? y/n", answers: ["y": saveSummary, "n": save])
  }

  private var optionsOfSummary: ViewOptions {
    var options = grid.options
    options.query.pivot = options.query.groupKeys(in: grid.schema)
    options.query.aggregates = ([Aggregate(.count, of: nil).name] + figures).withoutRepeats()
    options.forgetLostColumns(since: grid.options)
    let keyNames = grid.relation.sections?.keyNames ?? []
    let descending = grid.query.sort.filter(\.isDescending).map {
      grid.column(named: $0.column).map { grid.schema[$0].name } ?? $0.column
    }
    options.query.sort = keyNames.map {
      Query.SortKey(column: ColumnName.written($0), isDescending: descending.contains($0))
    }
    return options
  }

  private var figures: [String] {
    guard grid.query.aggregates.isEmpty else { return grid.query.aggregates }
    let summed = grid.relation.sections?.sums?.columns ?? []
    return grid.columns.filter(summed.contains).map { Aggregate(.sum, of: grid.writtenName(of: $0)).name }
  }
}
