import SheetBase

/// A rectangle of values. Its last stored row and column stand for all that follow, so that the empty end of a whole
/// column takes no room and no time.
final class Matrix {
  typealias Size = (rows: Int, columns: Int)

  static let mostCells: Int = 1 << 23

  let rows: Int
  let columns: Int
  let stored: Size
  /// Row by row.
  let values: [FormulaValue]

  /// Those of its numbers, in order. It is kept, since a column of ranks asks for it in each row.
  private(set) lazy var sortedNumbers: Result<[Double], ErrorValue> = Result { () throws(ErrorValue) in
    try numbers().sorted()
  }

  init(rows: Int, columns: Int, stored: Size? = nil, value: (_ row: Int, _ column: Int) throws -> FormulaValue) throws {
    let size = (rows: min(rows, stored?.rows ?? rows), columns: min(columns, stored?.columns ?? columns))
    guard rows > 0, columns > 0 else { throw ErrorValue.emptyArray }
    guard size.rows <= Self.mostCells / size.columns else { throw Self.tooLarge }
    var values: [FormulaValue] = []
    values.reserveCapacity(size.rows * size.columns)
    for row in 0..<size.rows {
      for column in 0..<size.columns { values.append(try value(row, column)) }
    }
    (self.rows, self.columns, self.stored, self.values) = (rows, columns, size, values)
  }

  init(_ value: FormulaValue) { (rows, columns, stored, values) = (1, 1, (1, 1), [value]) }

  /// Pairs the values of `matrices` by their places. One row or column is repeated, and what else is missing is `#N/A`.
  convenience init(pairing matrices: [Matrix], _ combine: ([FormulaValue]) throws -> FormulaValue) throws {
    let (rows, columns) = (matrices.map(\.rows).max() ?? 1, matrices.map(\.columns).max() ?? 1)
    let stored = (
      rows: matrices.map { [1, rows].contains($0.rows) ? $0.stored.rows : $0.rows + 1 }.max() ?? 1,
      columns: matrices.map { [1, columns].contains($0.columns) ? $0.stored.columns : $0.columns + 1 }.max() ?? 1
    )
    var values = matrices.map { _ in FormulaValue.blank }
    try self.init(rows: rows, columns: columns, stored: stored) { row, column in
      for (index, matrix) in matrices.enumerated() { values[index] = matrix.spread(row, column) }
      return try combine(values)
    }
  }

  static var tooLarge: Unknown { Unknown("makes an array of over \(mostCells.grouped) cells") }

  var count: Int { rows * columns }

  subscript(row: Int, column: Int) -> FormulaValue {
    values[min(row, stored.rows - 1) * stored.columns + min(column, stored.columns - 1)]
  }

  /// Row by row.
  subscript(index: Int) -> FormulaValue { self[index / columns, index % columns] }

  /// As an array formula fills a range that is larger.
  func spread(_ row: Int, _ column: Int) -> FormulaValue {
    (row < rows || rows == 1) && (column < columns || columns == 1) ? self[row, column] : .error(.notAvailable)
  }

  /// Row by row, with how many cells each stands for.
  func forEachValue<Thrown>(_ visit: (FormulaValue, _ times: Int) throws(Thrown) -> Void) throws(Thrown) {
    for row in 0..<stored.rows {
      let down = row == stored.rows - 1 ? rows - row : 1
      for column in 0..<stored.columns {
        try visit(values[row * stored.columns + column], down * (column == stored.columns - 1 ? columns - column : 1))
      }
    }
  }

  /// What is no number is passed over, but for an error.
  func numbers() throws(ErrorValue) -> [Double] {
    var numbers: [Double] = []
    try forEachValue { (value, times) throws(ErrorValue) in
      guard let number = try value.checked().number else { return }
      guard numbers.count + times <= Self.mostCells else { throw .number }
      numbers += repeatElement(number, count: times)
    }
    return numbers
  }

  func transposed() throws -> Matrix {
    try Matrix(rows: columns, columns: rows, stored: (stored.columns, stored.rows)) { self[$1, $0] }
  }

  func picking(rows picked: [Int]) throws -> Matrix {
    try Matrix(rows: picked.count, columns: columns, stored: (picked.count, stored.columns)) { self[picked[$0], $1] }
  }

  /// They are within it, and not none.
  func part(rows: Range<Int>, columns: Range<Int>) throws -> Matrix {
    let kept = (max(1, stored.rows - rows.lowerBound), max(1, stored.columns - columns.lowerBound))
    return try Matrix(rows: rows.count, columns: columns.count, stored: kept) {
      self[rows.lowerBound + $0, columns.lowerBound + $1]
    }
  }
}
