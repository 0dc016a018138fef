import SheetBase
import SheetChart
import SheetLayout

/// The chart that a window shows in place of its cells, and the cursor in it.
struct ChartView {
  /// What a chart is made from.
  struct Basis: Equatable {
    let rows: RowsIdentity
    let plot: [String]
    let against: String?
    let size: Pair<Int>

    func isOfSameSubject(as other: Basis) -> Bool {
      rows.hasOnlyGrown(into: other.rows) && plot == other.plot && against == other.against
    }
  }

  var basis: Basis
  /// Nil while it is being made, and where that has failed.
  var chart: Chart? { didSet { move(by: 0) } }
  var failure: String?
  private(set) var cursor: Int = 0

  init(basis: Basis) { self.basis = basis }

  var stop: Chart.Stop? { chart?.stops[ifPresent: cursor] }

  mutating func move(by steps: Int) {
    let count = chart?.stops.count ?? 0
    cursor = (cursor + steps.clamped(-count, count)).clamped(0, count - 1)
  }
}
