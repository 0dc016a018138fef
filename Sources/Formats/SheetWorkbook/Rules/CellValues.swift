import SheetBase
import SheetFormula
import SheetTable

/// The values of a sheet that has been read to its end, by address, with its header and its hidden rows.
final class CellValues: Cells {
  struct TooMuchWork: Error {}

  let width: Int
  private let sheet: Int
  private let lastNumber: Int
  private let stores: [RowStore]
  private let decoder: RowDecoder
  private let records: Buffer<UInt8> = Buffer()
  /// By their numbers.
  private var rows: [Int: [FormulaValue]] = [:]
  private var stepsLeft: Int = 0

  private static let mostKnownCells: Int = 250_000
  private static let rowsReadTogether: Int = 64
  /// For all the rules of one row, which is painted while the user waits.
  private static let stepsPerRow: Int = 200_000

  init(stores: [RowStore], context: CellContext, sheet: Int, width: Int) {
    self.sheet = sheet
    self.stores = stores
    self.width = width
    decoder = RowDecoder(context)
    lastNumber = stores.map(\.lastNumber).max() ?? 0
  }

  func renewBudget() { stepsLeft = Self.stepsPerRow }

  func spend(_ steps: Int) throws {
    stepsLeft -= steps
    guard stepsLeft >= 0 else { throw TooMuchWork() }
  }

  func value(at cell: Cell) throws -> FormulaValue {
    guard cell.sheet == sheet else { throw Unknown("reads another sheet") }
    guard cell.number <= lastNumber, cell.column < width else { return .blank }
    if rows[cell.number] == nil { try readRows(around: cell.number) }
    let value = rows[cell.number]?[ifPresent: cell.column] ?? .blank
    guard value.error != .unknown else { throw Unknown("has no known value") }
    return value
  }

  func usedSize(of area: Area) -> (rows: Int, columns: Int) {
    (
      Range(area.range.numbers).clamped(to: 0..<lastNumber + 1).count,
      Range(area.range.columns).clamped(to: 0..<width).count
    )
  }

  /// Visits the cells that have a value, in no order; equal neighbours come as one range.
  func forEach(in range: CellRange, eachRow: () throws -> Void = {}, _ visit: (FormulaValue, CellRange) throws -> Void)
    throws
  {
    for store in stores {
      try store.forEach(numbered: range.numbers, using: records) { record in
        try eachRow()
        try record.forEachCell { cell in
          let columns = cell.columns.clamped(to: Range(range.columns))
          guard cell.kind != .blank, !columns.isEmpty else { return }
          let place = CellRange(numbers: record.number...record.lastNumber, columns: ClosedRange(columns))
          try visit(decoder.value(of: cell), place)
        }
      }
    }
  }

  private func readRows(around number: Int) throws {
    if rows.count * width > Self.mostKnownCells { rows = [:] }
    let first = number - number % Self.rowsReadTogether
    let numbers = first...first + Self.rowsReadTogether - 1
    try spend(numbers.count)
    for number in numbers { rows[number] = [] }
    try forEach(in: CellRange(numbers: numbers, columns: 0...width - 1)) { value, place in
      for number in place.numbers {
        let gap = max(0, place.columns.lowerBound - (rows[number]?.count ?? 0))
        rows[number]? += repeatElement(.blank, count: gap)
        rows[number]? += repeatElement(value, count: place.columns.count)
      }
    }
  }
}
