import SheetBase
import SheetDocument
import SheetGrid
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable

/// Folded sections as a table of their own: a pivot by their keys, with the figures that they show.
extension ViewGrid {
  /// Whether all sections are folded, so that their summary may be what is meant by saving the view.
  var showsOnlySummary: Bool { options.foldsSections && relation.sections != nil && result.pivot == nil }

  var optionsOfSummary: ViewOptions {
    let sort = options.steps.sort
    let descending = (sort?.keys ?? []).filter(\.isDescending).map {
      column(named: $0.column).map { schema[$0].name } ?? $0.column
    }
    let order = (relation.sections?.keyNames ?? []).map {
      SortKey(column: ColumnName.written($0), isDescending: descending.contains($0))
    }
    var summary = options
    summary.steps = summary.steps.withoutLastSort
    summary.steps.last[PivotStep.rowsFlag] = sort?.sectionKeys(in: schema) ?? []
    summary.steps.last[PivotStep.figuresFlag] = ([Aggregate.rowCount.name] + summaryFigures).withoutRepeats()
    summary.steps.last[SortStep.keysFlag] = order.map(\.description)
    summary.forgetLayout(of: options)
    return summary
  }

  private var summaryFigures: [String] {
    if let own = options.steps.sort?.sectionFigures, !own.isEmpty { return own }
    let summed = relation.sections?.sums?.columns ?? []
    return columns.filter(summed.contains).map { Aggregate(.sum, of: writtenName(of: $0)).name }
  }
}
