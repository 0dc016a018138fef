import SheetBase
import SheetTable

/// The functions that make references, or tell of them.
extension Function {
  static let references: [Function] = [
    Function("ROW", "?r", "ROW(C2:C3) → 2; 3") { try $0.places(isDown: true) },
    Function("COLUMN", "?r", "COLUMN(C2) → 3") { try $0.places(isDown: false) },
    Function("ROWS", "a", "ROWS(A:A) → 1048576") { Operand(try $0.operand(0).checked().size.rows) },
    Function("COLUMNS", "a", "COLUMNS({1,2,3}) → 3") { Operand(try $0.operand(0).checked().size.columns) },
    Function("INDEX", "av?vv", "SUM(A1:INDEX(A:B,2,1)) → 3") { call in
      var table = try call.operand(0)
      var (row, column) = (try call.whole(1), try call.whole(2))
      if !table.areas.isEmpty {
        guard let area = table.areas[ifPresent: try call.option(3, or: 1) - 1] else { throw ErrorValue.reference }
        table = .area(area)
      }
      let size = try table.checked().size
      if call.count == 2, size.rows == 1 { (row, column) = (0, row) }
      try call.require(row >= 0 && column >= 0, else: .value)
      try call.require(row <= size.rows && column <= size.columns, else: .reference)
      try call.require(call.count > 2 || size.rows == 1 || size.columns == 1 || table.area == nil, else: .reference)
      return try table.part(
        rows: row == 0 ? 0..<size.rows : row - 1..<row, columns: column == 0 ? 0..<size.columns : column - 1..<column)
    },
    Function("OFFSET", "rvv?vv", "SUM(OFFSET(B1,1,-1,2)) → 5") { call in
      let start = try call.area(0)
      let corner = start.first.moved(rows: try call.whole(1), columns: try call.whole(2))
      let (rows, columns) = (try call.option(3, or: start.rows), try call.option(4, or: start.columns))
      // A negative size reaches up, or to the left.
      let first = corner.moved(rows: min(0, rows + 1), columns: min(0, columns + 1))
      guard let area = Area(from: first, rows: abs(rows), columns: abs(columns)) else { throw ErrorValue.reference }
      return .area(area)
    },
    Function("INDIRECT", "v?v", #"INDIRECT("B"&2) → blue"#) { call in
      let (text, cell) = (try call.text(0), call.evaluator.cell)
      let spelled: [UInt8]? =
        try call.truth(1, or: true) ? Array(text.utf8) : ("=" + text).withBytes { R1C1.formula($0, at: cell.address) }
      if text.contains("[") && text.contains("!") && spelled == Array(text.utf8) { throw Unknown("reads another file") }
      try call.cells.spend(text.utf8.count)
      let term = Formula(FormulaText(spelled ?? []), in: cell.address, definitions: call.evaluator.definitions).term
      switch term {
      case .cells, .name, .table, .span: break
      default: throw ErrorValue.reference
      }
      guard let area = try call.evaluator.operand(of: term).area else { throw ErrorValue.reference }
      return .area(area)
    },
    Function("ADDRESS", "vv?vvv", #"ADDRESS(2,3,2,TRUE,"My sheet") → 'My sheet'!C$2"#) { call in
      let (row, column, kind) = (try call.whole(0), try call.whole(1), try call.option(2, or: 1))
      let (isRowFixed, isColumnFixed) = (kind <= 2, kind % 2 == 1)
      let isLettered = try !call.has(3) || call.truth(3)
      let isInGrid = (1...CellReference.gridRows).contains(row) && (1...CellReference.gridColumns).contains(column)
      try call.require((1...4).contains(kind) && (isInGrid || (!isLettered && kind > 1)), else: .value)
      let sheet = call.has(4) ? try call.text(4).asSheetName + "!" : ""
      guard isLettered else {
        return Operand(sheet + (isRowFixed ? "R\(row)" : "R[\(row)]") + (isColumnFixed ? "C\(column)" : "C[\(column)]"))
      }
      return Operand(
        sheet + (isColumnFixed ? "$" : "") + ColumnID(column - 1).letters + (isRowFixed ? "$" : "") + String(row))
    },
    Function("HYPERLINK", "v?v", #"HYPERLINK("a.html","open") → open"#) { .value(try $0.value($0.count - 1)) },
    Function("ANCHORARRAY", "r", "ANCHORARRAY(A1) → #REF!") { call in
      guard let area = try call.cells.spill(from: call.area(0).first) else { throw ErrorValue.reference }
      return .area(area)
    },
    Function("SINGLE", "r", "SINGLE({4,5}) → 4") { call in
      guard let area = try call.operand(0).area else { return .value(try call.matrix(0)[0]) }
      guard let cell = call.evaluator.crossing(area) else { throw ErrorValue.value }
      return .area(Area(cell))
    },
  ]
}

extension Call {
  fileprivate func places(isDown: Bool) throws -> Operand {
    let area = has(0) ? try area(0) : Area(evaluator.cell)
    let (first, count) = isDown ? (area.first.number, area.rows) : (area.first.column + 1, area.columns)
    guard count > 1, evaluator.takesArrays else { return Operand(first) }
    try cells.spend(count)
    return .matrix(try Matrix(rows: isDown ? count : 1, columns: isDown ? 1 : count) { FormulaValue(first + $0 + $1) })
  }
}
