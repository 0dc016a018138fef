import SheetDocument
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable

/// Tells whether something that was worked out from a grid's rows still holds for them.
package struct RowsIdentity: Equatable {
  /// Held, so that no other table can take its address.
  private let table: any Table
  private let steps: StepList
  private let matching: TextPattern.Options
  /// Nil for a file that does not grow, since work on that covers all of it however much had been read.
  private let count: Int?

  package init(of grid: ViewGrid) {
    table = grid.table
    steps = grid.steps
    matching = grid.options.matching
    let isPipe = !(grid.document.input?.canBeReopened ?? true)
    let mayGrow = grid.options.liveness == .follow || isPipe
    count = mayGrow || !grid.relation.isWhole ? grid.positionCount : nil
  }

  package func hasOnlyGrown(into other: RowsIdentity) -> Bool {
    table === other.table && steps == other.steps && matching == other.matching
  }

  package static func == (left: RowsIdentity, right: RowsIdentity) -> Bool {
    left.hasOnlyGrown(into: right) && left.count == right.count
  }
}
