import SheetBase
import SheetTable

/// The values of a sheet that has been read to its end, by address, with its header and its hidden rows.
final class CellValues {
  let dateSystem: DateSystem
  let lastNumber: Int
  let width: Int

  private let stores: [RowStore]
  private let decoder: RowDecoder
  private let records: Buffer<UInt8> = Buffer()
  private var known: [CellRange: [FormulaValue]] = [:]
  private var knownCount: Int = 0

  private static let mostKnown: Int = 250_000

  init(stores: [RowStore], context: CellContext, width: Int) {
    self.stores = stores
    self.width = width
    dateSystem = context.styles.dateSystem
    decoder = RowDecoder(context)
    lastNumber = stores.map(\.lastNumber).max() ?? 0
  }

  /// Row by row. The caller keeps `range` small.
  func values(in range: CellRange) -> [FormulaValue] {
    let column = range.columns.lowerBound
    guard range.isSingleCell else { return block(range) }
    guard column < width else { return [.blank] }
    // Its neighbours are likely to be asked for next.
    return [block(CellRange(numbers: range.numbers, columns: 0...width - 1))[column]]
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

  private func block(_ range: CellRange) -> [FormulaValue] {
    if let values = known[range] { return values }
    var values = [FormulaValue](repeating: .blank, count: range.numbers.count * range.columns.count)
    // Where the spool cannot be read, the rows themselves are missing too.
    try? forEach(in: range) { value, place in
      for number in place.numbers {
        let rowStart = (number - range.numbers.lowerBound) * range.columns.count - range.columns.lowerBound
        for column in place.columns { values[rowStart + column] = value }
      }
    }
    if knownCount > Self.mostKnown {
      known = [:]
      knownCount = 0
    }
    known[range] = values
    knownCount += values.count
    return values
  }
}
