import SheetBase
import SheetDocument
import SheetGrid
import SheetOptions
import SheetSteps
import SheetTable
import SheetValues

/// What the list of steps shows: the input, and then each step, with the size of what it leaves.
package final class StepListing {
  /// What the sizes are counted from.
  package struct Basis: Equatable {
    package let steps: StepList
    /// Nil while the window has not caught up with its steps.
    package let rows: RowsIdentity?
    /// Of an input that grows.
    let inputRows: Int?

    package init(of window: Window, isRunning: Bool) {
      let grid = window.grid
      let input = grid.document.base.extent
      steps = window.options.steps
      // On an open pipe the work never ends, and its first rows have to do.
      rows = steps == grid.steps && (!isRunning || input.isOpenPipe) ? RowsIdentity(of: grid) : nil
      inputRows = input.isOpenPipe || grid.options.liveness == .follow ? input.rows : nil
    }
  }

  package var basis: Basis
  /// One for each line, as far as they are known.
  package var outlines: [StepOutline?] = []
  private let inputName: String

  package init(_ basis: Basis, inputName: String) {
    self.basis = basis
    self.inputName = inputName
  }

  package var steps: [any Step] { basis.steps.steps }

  package var table: MemoryTable {
    let texts = [inputName] + steps.map { StepText($0).description }
    let rows = texts.enumerated().map { line, text in
      let outline = outlines[ifPresent: line] ?? nil
      return [line == 0 ? "" : String(line), outline?.rows.grouped ?? "", outline?.columns.count.grouped ?? "", text]
    }
    return MemoryTable(columns: [("#", .number), ("rows", .number), ("columns", .number), ("step", .text)], rows: rows)
  }
}
