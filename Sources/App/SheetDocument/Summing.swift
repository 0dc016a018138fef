import SheetPivot
import SheetQuery
import SheetSteps

extension QueryResult {
  /// Whether a figure here is worked out from the values of many rows, so that a total among them would count twice.
  /// Any query may have one.
  package var sumsRows: Bool {
    let figures = pipeline.results.flatMap { $0.pivot?.plan.figures ?? [] } + (sectionFigures?.figures ?? [])
    let hasSectionSums = relation.sections?.sums?.columns.isEmpty == false
    let hasWindows = steps.all(AddStep.self).contains(where: \.mayHaveWindows)
    return figures.flatMap(\.parts).contains { !$0.function.isCount } || hasSectionSums || hasWindows
      || steps.contains(SQLStep.self)
  }
}
