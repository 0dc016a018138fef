import SheetBase
import SheetTable

/// Works out one formula at a time. One thread at a time.
package final class Evaluator {
  typealias Term = Formula.Term

  /// Names may refer to names, and to themselves.
  private static let mostLevels: Int = 400
  /// Of the ranges that are kept as matrices, and of their cells.
  private static let mostKept: (areas: Int, cells: Int) = (256, 4 << 20)
  private static let leastKeptCells: Int = 32

  package let definitions: Definitions
  unowned let cells: any Cells
  /// The one whose formula it is.
  private(set) var cell: Cell = Cell(sheet: 0, number: 1, column: 0)
  /// Whether a range stands for all its values where one is wanted. Else it is the one in the formula's row or column.
  private(set) var takesArrays: Bool = false
  /// What `LET` has named.
  var bindings: [(name: String, operand: Operand)] = []
  /// What the conditional aggregates have found, for the next row's to go on from.
  var tallies: [Tally.Question: Tally] = [:]

  private var levels: Int = 0
  private var matrices: [Area: Matrix] = [:]
  private var keptCells: Int = 0

  package init(_ cells: any Cells, definitions: Definitions) {
    self.cells = cells
    self.definitions = definitions
  }

  var conventions: Conventions { definitions.conventions }

  /// Call it when cells that it has read have changed.
  func forget() {
    tallies = [:]
    matrices = [:]
    keptCells = 0
  }

  package func value(of formula: Formula, in cell: Cell, takesArrays: Bool = false) throws -> FormulaValue {
    switch try single(operand(of: formula.term, in: cell, takesArrays: takesArrays)) {
    case .value(let value): value
    case .matrix(let matrix): matrix[0, 0]
    default: .blank
    }
  }

  func operand(of term: Term, in cell: Cell, takesArrays: Bool) throws -> Operand {
    self.cell = cell
    self.takesArrays = takesArrays
    levels = 0
    if !bindings.isEmpty { bindings = [] }
    return try operand(of: term)
  }

  /// An error of the spreadsheet's own is a value, and is not thrown.
  func operand(of term: Term, forcesArrays: Bool = false) throws -> Operand {
    let outer = (takesArrays, levels)
    defer { (takesArrays, levels) = outer }
    takesArrays = takesArrays || forcesArrays
    levels += 1
    guard levels <= Self.mostLevels else { throw Unknown("has names that refer to themselves") }
    try cells.spend(1)
    do {
      return try evaluate(term)
    } catch let error as ErrorValue {
      return .value(.error(error))
    }
  }

  /// As a value, or as a matrix of several, where one value is wanted.
  func single(_ operand: Operand) throws -> Operand {
    switch operand {
    case .area(let area) where area.isCell: return .value(try cells.value(at: area.first))
    case .area(let area) where takesArrays: return .matrix(try matrix(of: area))
    case .area(let area): return .value(try crossing(area).map(cells.value) ?? .error(.value))
    case .areas: return .value(.error(.value))
    case .matrix(let matrix) where matrix.count == 1: return .value(matrix[0, 0])
    case .value, .matrix, .omitted: return operand
    }
  }

  /// The cell of `area` that is in line with the formula's.
  func crossing(_ area: Area) -> Cell? {
    let crossing = Cell(
      sheet: area.sheet, number: area.rows == 1 ? area.first.number : cell.number,
      column: area.columns == 1 ? area.first.column : cell.column)
    return area.contains(crossing) ? crossing : nil
  }

  func matrix(of operand: Operand) throws -> Matrix {
    switch operand {
    case .value(let value): Matrix(value)
    case .matrix(let matrix): matrix
    case .area(let area): try matrix(of: area)
    case .areas: Matrix(.error(.value))
    case .omitted: Matrix(.blank)
    }
  }

  func matrix(of area: Area) throws -> Matrix {
    let isWorthKeeping = area.rows * area.columns >= Self.leastKeptCells
    if isWorthKeeping, let known = matrices[area] { return known }
    let matrix = try cells.matrix(of: area)
    guard isWorthKeeping else { return matrix }
    if matrices.count >= Self.mostKept.areas || keptCells > Self.mostKept.cells { (matrices, keptCells) = ([:], 0) }
    matrices[area] = matrix
    keptCells += matrix.values.count
    return matrix
  }

  func apply(_ sign: Operator, _ left: Operand, _ right: Operand) throws -> Operand {
    let (left, right) = (try single(left), try single(right))
    if case .value(let first) = left, case .value(let second) = right {
      return .value(sign.apply(first, second, conventions))
    }
    return try pairing([left, right]) { sign.apply($0[0], $0[1], conventions) }
  }

  /// A text counts by its length, so that an array of long ones is refused before it fills the memory.
  func pairing(_ operands: [Operand], _ combine: ([FormulaValue]) throws -> FormulaValue) throws -> Operand {
    var textCells = 0
    let matrix = try Matrix(pairing: operands.map(matrix(of:))) { values in
      try cells.spend(1)
      let value = try combine(values)
      textCells += (value.text?.utf8.count ?? 0) / MemoryLayout<FormulaValue>.stride
      guard textCells <= Matrix.mostCells else { throw Matrix.tooLarge }
      return value
    }
    return .matrix(matrix)
  }

  private func evaluate(_ term: Term) throws -> Operand {
    switch term {
    case .constant(let value): return .value(value)
    case .list(let rows): return .matrix(try Matrix(rows: rows.count, columns: rows[0].count) { rows[$0][$1] })
    case .omitted: return .omitted
    case .cells(let sheets, let first, let last):
      let range = CellRange(from: first, to: last, in: cell)
      guard let sheets, sheets.count > 1 else { return .area(Area(sheet: sheets?.lowerBound ?? cell.sheet, range)) }
      return .areas(sheets.map { Area(sheet: $0, range) })
    case .name(let name, let sheet): return try meaning(of: name, in: sheet)
    case .table(let reference): return .area(try reference.area(in: cell, definitions: definitions))
    case .negation(let term): return try apply(.minus, .value(.number(0)), operand(of: term))
    case .chain(let first, let rest):
      var result = try operand(of: first)
      for (sign, term) in rest { result = try apply(sign, result, operand(of: term)) }
      return result
    case .span(let first, let last):
      let (start, end) = (try area(of: first), try area(of: last))
      guard start.sheet == end.sheet else { throw ErrorValue.value }
      return .area(Area(sheet: start.sheet, start.range.union(end.range)))
    case .intersection(let first, let last):
      let (one, other) = (try area(of: first), try area(of: last))
      guard one.sheet == other.sheet, one.range.overlaps(other.range) else { throw ErrorValue.null }
      let (numbers, columns) = (
        one.range.numbers.clamped(to: other.range.numbers), one.range.columns.clamped(to: other.range.columns)
      )
      return .area(Area(sheet: one.sheet, CellRange(numbers: numbers, columns: columns)))
    case .union(let terms): return .areas(try terms.map(area(of:)))
    case .call(let function, let arguments): return try Call(function, arguments, by: self).result()
    case .unknown(let cause): throw Unknown(cause)
    }
  }

  private func area(of term: Term) throws -> Area {
    guard let area = try operand(of: term).checked().area else { throw ErrorValue.value }
    return area
  }

  private func meaning(of name: String, in sheet: Int?) throws -> Operand {
    if sheet == nil, let bound = bindings.last(where: { $0.name == name }) { return bound.operand }
    if let formula = definitions.formula(named: name, in: sheet ?? cell.sheet) {
      // The names that LET gives hold only in its own text.
      let outer = exchange(&bindings, with: [])
      defer { bindings = outer }
      return try operand(of: formula.term, forcesArrays: true)
    }
    guard definitions.tables.contains(where: { $0.name.lowercased() == name }) else { throw ErrorValue.name }
    return .area(try TableReference(table: name, brackets: []).area(in: cell, definitions: definitions))
  }
}
