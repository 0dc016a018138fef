/// What a part of a formula gives.
enum Operand {
  case value(FormulaValue)
  case matrix(Matrix)
  case area(Area)
  /// A union, or one range of several sheets.
  case areas([Area])
  case omitted

  init(_ number: Double) { self = .value(FormulaValue(number)) }
  init(_ count: Int) { self = .value(FormulaValue(count)) }
  init(_ text: String) { self = .value(FormulaValue(text: text)) }
  init(_ truth: Bool) { self = .value(.boolean(truth)) }

  /// None where it is no reference.
  var areas: [Area] {
    switch self {
    case .area(let area): [area]
    case .areas(let areas): areas
    case .value, .matrix, .omitted: []
    }
  }

  /// Nil unless it is one.
  var area: Area? { if case .area(let area) = self { area } else { nil } }

  var size: Matrix.Size {
    switch self {
    case .matrix(let matrix): (matrix.rows, matrix.columns)
    case .area(let area): (area.rows, area.columns)
    case .value, .areas, .omitted: (1, 1)
    }
  }

  /// By offsets, which are within it. A part of a reference is a reference, so that only its own cells are read.
  func part(rows: Range<Int>, columns: Range<Int>) throws -> Operand {
    switch self {
    case .matrix(let matrix) where rows.count == 1 && columns.count == 1:
      .value(matrix[rows.lowerBound, columns.lowerBound])
    case .matrix(let matrix): .matrix(try matrix.part(rows: rows, columns: columns))
    case .area(let area): .area(area.part(rows: rows, columns: columns))
    case .value, .areas, .omitted: self
    }
  }

  func row(_ offset: Int) throws -> Operand { try part(rows: offset..<offset + 1, columns: 0..<size.columns) }
  func column(_ offset: Int) throws -> Operand { try part(rows: 0..<size.rows, columns: offset..<offset + 1) }

  func checked() throws -> Operand {
    if case .value(let value) = self { try value.checked() }
    if case .areas = self { throw ErrorValue.value }
    return self
  }
}
