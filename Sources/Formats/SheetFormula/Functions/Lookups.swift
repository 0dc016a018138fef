import SheetBase

/// The functions that find a value in a row or a column.
extension Function {
  static let lookups: [Function] = [
    Function("VLOOKUP", "vrv?v", "VLOOKUP(2.5,A1:B3,2) → blue") { try $0.lookUp(isDown: true) },
    Function("HLOOKUP", "vrv?v", #"HLOOKUP("R*",A1:B3,2,FALSE) → blue"#) { try $0.lookUp(isDown: false) },
    figure("MATCH", "vr?v", #"MATCH("RED",B:B,0) → 1"#) { call in
      let (wanted, line, kind) = (try call.value(0).checked(), try call.operand(1).checked(), try call.number(2, or: 1))
      let search = Search(wanted, in: line, by: call.evaluator)
      try call.require(line.size.rows == 1 || line.size.columns == 1, else: .notAvailable)
      return Double(try found(kind == 0 ? search.first(takesWildcards: true) : search.lastUpTo(isRising: kind > 0)) + 1)
    },
    Function("LOOKUP", "va?a", #"LOOKUP(2,1/(B1:B3="red"),A1:A3) → 3"#) { call in
      let (wanted, table) = (try call.value(0).checked(), try call.operand(1).checked())
      let isDown = table.size.rows >= table.size.columns
      let index = try found(
        Search(wanted, in: isDown ? table.column(0) : table.row(0), by: call.evaluator).lastUpTo(isRising: true))
      let results =
        call.has(2)
        ? try call.operand(2).checked()
        : isDown ? try table.column(table.size.columns - 1) : try table.row(table.size.rows - 1)
      let size = results.size
      try call.require(size.rows == 1 || size.columns == 1, else: .notAvailable)
      // A range of results that is too short goes on.
      if let area = results.area {
        return .value(
          try call.cells.value(
            at: area.first.moved(rows: size.rows > 1 ? index : 0, columns: size.rows > 1 ? 0 : index)))
      }
      try call.require(index < size.rows * size.columns, else: .notAvailable)
      return size.rows > 1 ? try results.row(index) : try results.column(index)
    },
    figure("XMATCH", "va?vv", "XMATCH(2.5,{1,3,2},1) → 2") { Double(try found($0.search(modesFrom: 2)) + 1) },
    Function("XLOOKUP", "vaa?rvv", #"XLOOKUP("red",B1:B3,A1:A3,"none",0,-1) → 3"#) { call in
      let (keys, results) = (try call.operand(1).checked().size, try call.operand(2).checked())
      let isDown = keys.columns == 1 && (keys.rows > 1 || results.size.rows == 1)
      try call.require(isDown ? keys.rows == results.size.rows : keys.columns == results.size.columns, else: .value)
      let index = try call.search(modesFrom: 4)
      if index == nil, call.has(3) { return try call.operand(3) }
      return isDown ? try results.row(found(index)) : try results.column(found(index))
    },
  ]

  fileprivate static func found(_ index: Int?) throws -> Int {
    guard let index else { throw ErrorValue.notAvailable }
    return index
  }
}

/// The ways to look for a value in a row or a column. Each gives its offset.
private struct Search {
  let wanted: FormulaValue
  let line: Operand
  let evaluator: Evaluator

  init(_ wanted: FormulaValue, in line: Operand, by evaluator: Evaluator) {
    self.wanted = wanted
    self.line = line
    self.evaluator = evaluator
  }

  func first(takesWildcards: Bool, isBackward: Bool = false, findsBlanks: Bool = false) throws -> Int? {
    let pattern = wanted.text.flatMap {
      takesWildcards && TextSearch.hasWildcards($0) ? TextSearch($0, isLoose: true) : nil
    }
    func matches(_ value: FormulaValue) -> Bool {
      if let pattern { return value.text.map(pattern.matchesWhole) ?? false }
      return value.rank == wanted.rank && value.order(against: wanted) == 0
    }
    guard !wanted.isBlank || findsBlanks else { return nil }
    if pattern == nil, !wanted.isBlank, let area = line.area, area.columns == 1,
      let numbers = try evaluator.cells.candidates(for: wanted, in: area)
    {
      let offsets = numbers.lazy.map { Int($0) - area.first.number }
      func holds(_ offset: Int) throws -> Bool {
        matches(try evaluator.cells.value(at: area.first.moved(rows: offset, columns: 0)))
      }
      return isBackward ? try offsets.last(where: holds) : try offsets.first(where: holds)
    }
    let (values, count) = try values()
    try evaluator.cells.spend(values.count)
    guard isBackward else { return values.firstIndex(where: matches) }
    return values.lastIndex(where: matches).map { $0 == values.count - 1 ? count - 1 : $0 }
  }

  /// By halving, which passes over values of other kinds. The last that is not beyond the wanted one.
  func lastUpTo(isRising: Bool) throws -> Int? {
    let (values, _) = try values()
    let wanted = wanted.asResult
    var (low, high) = (0, values.count - 1)
    var best: Int?
    while low <= high {
      let middle = (low + high) / 2
      guard var probe = (middle...high).first(where: { values[$0].rank == wanted.rank }) else {
        high = middle - 1
        continue
      }
      let order = values[probe].order(against: wanted) * (isRising ? 1 : -1)
      if order == 0 {
        let step = isRising ? 1 : -1
        while let next = values[ifPresent: probe + step], next.rank == wanted.rank, next.order(against: wanted) == 0 {
          probe += step
        }
        return probe
      }
      if order < 0 { (best, low) = (probe, probe + 1) } else { high = middle - 1 }
    }
    return best
  }

  /// In values of any order: the wanted one, or else the next on one side of it.
  func nearest(isAbove: Bool, isBackward: Bool) throws -> Int? {
    let (values, _) = try values()
    try evaluator.cells.spend(values.count)
    let side = isAbove ? 1 : -1
    var best: Int?
    for index in isBackward ? Array(values.indices.reversed()) : Array(values.indices) {
      let value = values[index]
      guard !value.isBlank, value.error == nil, value.order(against: wanted) * side >= 0 else { continue }
      if best.map({ value.order(against: values[$0]) * side < 0 }) ?? true { best = index }
    }
    return best
  }

  /// The last of them stands for all that follow.
  private func values() throws -> ([FormulaValue], count: Int) {
    let matrix = try evaluator.matrix(of: line)
    return (matrix.values, matrix.count)
  }
}

extension Call {
  fileprivate func lookUp(isDown: Bool) throws -> Operand {
    let (wanted, table, place) = (try value(0).checked(), try operand(1).checked(), try whole(2))
    let isSorted = try truth(3, or: true)
    try require(place >= 1, else: .value)
    try require(place <= (isDown ? table.size.columns : table.size.rows), else: .reference)
    let search = Search(wanted, in: isDown ? try table.column(0) : try table.row(0), by: evaluator)
    let index = try Function.found(isSorted ? search.lastUpTo(isRising: true) : search.first(takesWildcards: true))
    let (row, column) = isDown ? (index, place - 1) : (place - 1, index)
    return try evaluator.single(table.part(rows: row..<row + 1, columns: column..<column + 1))
  }

  /// As `XMATCH` does it. Sorted values give the same whether or not they are halved.
  fileprivate func search(modesFrom index: Int) throws -> Int? {
    let (wanted, line) = (try value(0).checked(), try operand(1).checked())
    let (mode, direction) = (try option(index, or: 0), try option(index + 1, or: 1))
    if mode == 3 { throw Unknown("searches by a regular expression") }
    let isValid = (-1...2).contains(mode) && (1...2).contains(abs(direction)) && (mode != 2 || abs(direction) == 1)
    try require(isValid && (line.size.rows == 1 || line.size.columns == 1), else: .value)
    let search = Search(wanted, in: line, by: evaluator)
    let exact = try search.first(takesWildcards: mode == 2, isBackward: direction == -1, findsBlanks: true)
    guard exact == nil, abs(mode) == 1 else { return exact }
    return try search.nearest(isAbove: mode > 0, isBackward: direction == -1)
  }
}
