import SheetBase
import SheetChart
import SheetDocument
import SheetGrid
import SheetOptions
import SheetQuery
import SheetTable

/// A doubt about how the table was read is a warning only while something on screen is computed from the doubted part.
extension Window {
  package var notices: [Notice] {
    let ofQuery = grid.result.notices + grid.result.noticesOfTotals
    let ofView =
      (chartView?.chart?.notices ?? []) + (summary?.notices ?? []) + grid.noticesOfShading + layoutNotices.all
    let ofTable = grid.schema.notices + grid.extent.notices + noticesOfSummedRows
    var all = noticesOfFiles + losses.map(\.notice) + ofQuery + ofView + ofTable
    if all.contains(where: \.isAboutQueries), !isQueried { all = all.map { $0.isAboutQueries ? $0.asRoutine : $0 } }
    // Whatever computes on a column has told of that column's type itself.
    let unused = grid.typeNotices.filter { !all.contains($0) }
    return (all + unused.map(\.asRoutine)).withoutRepeats()
  }

  /// Those for standard error, where a routine notice could not be told from a warning.
  package var printedNotices: [Notice] { notices.filter { !($0.isAboutQueries && $0.isRoutine) } }

  private var isQueried: Bool {
    if case .statistics = role { return true }
    let sumsSelection = summary?.aggregates?.figures.isEmpty == false
    return !grid.steps.steps.isEmpty || !grid.options.plot.isEmpty || sumsSelection
  }
}
