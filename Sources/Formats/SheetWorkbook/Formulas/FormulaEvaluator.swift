import SheetBase
import SheetTable

/// Works out formulas over a sheet that has been read to its end.
final class FormulaEvaluator {
  let cells: CellValues
  /// What may still be spent. Without it every formula gives an error, so that no sheet can hold up the screen.
  private var stepsLeft: Int = 0

  /// For all the cells of one row.
  private static let mostSteps: Int = 200_000
  private static let bytesPerStep: Int = 16

  init(_ cells: CellValues) { self.cells = cells }

  func renewBudget() { stepsLeft = Self.mostSteps }

  /// False once the budget is spent.
  func spend(_ steps: Int = 1) -> Bool {
    stepsLeft -= steps
    return stepsLeft >= 0
  }

  func value(of formula: Formula, at cell: Address) -> FormulaValue {
    let values = values(of: formula, at: cell)
    guard values.count == 1, stepsLeft >= 0 else { return .error }
    return values[0]
  }

  private func values(of formula: Formula, at cell: Address) -> [FormulaValue] {
    guard spend() else { return [.error] }
    switch formula {
    case .constant(let value): return [value]
    case .cells(let first, let last): return values(in: range(from: first, to: last, at: cell))
    case .operation(let sign, let left, let right):
      return [sign.apply(value(of: left, at: cell), value(of: right, at: cell))]
    case .call(let function, let arguments) where function == .row || function == .column:
      var place = cell
      if let argument = arguments.first {
        guard case .cells(let first, let last) = argument else { return [.error] }
        place = range(from: first, to: last, at: cell).first
      }
      return [.number(Double(function == .row ? place.number : place.column.index + 1))]
    case .call(let function, let arguments):
      return [function.apply(to: arguments.map { values(of: $0, at: cell) }, system: cells.dateSystem)]
    }
  }

  /// Without the empty cells that follow the sheet's last.
  private func values(in whole: CellRange) -> [FormulaValue] {
    let lastNumber = cells.lastNumber.clamped(whole.numbers.lowerBound, whole.numbers.upperBound)
    let lastColumn = (cells.width - 1).clamped(whole.columns.lowerBound, whole.columns.upperBound)
    let range = CellRange(whole.first, Address(number: lastNumber, column: ColumnID(lastColumn)))
    guard spend(range.numbers.count * range.columns.count) else { return [.error] }
    let values = cells.values(in: range)
    let textSize = values.reduce(0) { size, value in value.isText ? size + (value.asText?.utf8.count ?? 0) : size }
    return spend(textSize / Self.bytesPerStep) ? values : [.error]
  }

  /// A reference that leaves the grid comes in at its other side, which is how a name refers to the cell on the left.
  private func range(from first: CellReference, to last: CellReference, at cell: Address) -> CellRange {
    func wrapped(_ index: Int, _ size: Int) -> Int { (index % size + size) % size }
    func corner(_ reference: CellReference, isFirst: Bool) -> Address {
      let moved = reference.shifted(rows: cell.number - 1, columns: cell.column.index)
      let edge = isFirst ? 0 : -1
      let row = wrapped(moved.row.map { $0.number - 1 } ?? edge, CellReference.gridRows)
      return Address(number: row + 1, column: ColumnID(wrapped(moved.column?.index ?? edge, CellReference.gridColumns)))
    }
    return CellRange(corner(first, isFirst: true), corner(last, isFirst: false))
  }
}
