import SheetBase
import SheetChart
import SheetGrid
import SheetLayout
import SheetOptions

/// The chart that a window shows in place of its cells, and the cursor in it.
package struct ChartView {
  /// What a chart is made from.
  package struct Basis: Equatable {
    package let rows: RowsIdentity
    package let plot: [String]
    package let against: String?
    package let size: Pair<Int>

    package init(of grid: ViewGrid, size: Pair<Int>) {
      rows = RowsIdentity(of: grid)
      plot = grid.options.plot
      against = grid.options.against
      self.size = size
    }

    package func isOfSameSubject(as other: Basis) -> Bool {
      rows.hasOnlyGrown(into: other.rows) && plot == other.plot && against == other.against
    }
  }

  package var basis: Basis
  /// Nil while it is being made, and where that has failed.
  package var chart: Chart? { didSet { move(by: 0) } }
  package var failure: String?
  package private(set) var cursor: Int = 0

  package init(basis: Basis) { self.basis = basis }

  package var stop: Chart.Stop? { chart?.stops[ifPresent: cursor] }

  package mutating func move(by steps: Int) {
    let count = chart?.stops.count ?? 0
    cursor = (cursor + steps.clamped(-count, count)).clamped(0, count - 1)
  }
}
