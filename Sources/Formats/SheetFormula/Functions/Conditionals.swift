import SheetBase

/// The functions that add up or count the cells which meet some criteria.
extension Function {
  static let conditionals: [Function] = [
    figure("COUNTIF", "rv", #"COUNTIF(A1:A4,">1") → 2"#) { Double(try $0.tally(of: nil, criteriaFrom: 0).count) },
    figure("COUNTIFS", "rv+rv", #"COUNTIFS(A1:A4,">1",B1:B4,"?e*") → 1"#) {
      Double(try $0.tally(of: nil, criteriaFrom: 0).count)
    },
    figure("SUMIF", "rv?r", #"SUMIF(B1:B4,"red",A1) → 4"#) { try $0.tallyOfOneCriterion().total() },
    figure("AVERAGEIF", "rv?r", #"AVERAGEIF(A1:A4,"<>1") → 2.5"#) { try $0.tallyOfOneCriterion().mean() },
    figure("SUMIFS", "rrv+rv", #"SUMIFS(A:A,B:B,"<>blue") → 4"#) { try $0.tallyOfFirst().total() },
    figure("AVERAGEIFS", "rrv+rv", #"AVERAGEIFS(A:A,B:B,"green") → #DIV/0!"#) { try $0.tallyOfFirst().mean() },
    figure("MINIFS", "rrv+rv", #"MINIFS(A:A,B:B,"red") → 1"#) { try $0.tallyOfFirst().minimum() },
    figure("MAXIFS", "rrv+rv", #"MAXIFS(A:A,B:B,"r*") → 3"#) { try $0.tallyOfFirst().maximum() },
  ]
}

/// What the first rows of some ranges have come to. A column of such formulas asks the same again, or of one more row.
struct Tally {
  struct Question: Hashable {
    /// The first cell of each range, and what it is tested by.
    let corners: [Cell]
    let criteria: [FormulaValue]
    let width: Int
  }

  fileprivate var rows: Int = 0
  fileprivate var count: Int = 0
  fileprivate var summary: Summary = Summary()
}

extension Call {
  private static let leastRowsKept: Int = 32
  private static let mostTalliesKept: Int = 100_000

  /// The range that is added up takes the size of the one that is tested.
  fileprivate func tallyOfOneCriterion() throws -> Summary {
    let tested = try area(0)
    let corner = has(2) ? try area(2).first : tested.first
    return try tally(of: corner, testing: [tested], by: [value(1)]).summary
  }

  fileprivate func tallyOfFirst() throws -> Summary { try tally(of: area(0), criteriaFrom: 1).summary }

  fileprivate func tally(of summed: Area?, criteriaFrom start: Int) throws -> Tally {
    let places = stride(from: start, to: count, by: 2)
    let tested = try places.map(area)
    let size = (tested[0].rows, tested[0].columns)
    try require((tested + [summed].compactMap(\.self)).allSatisfy { ($0.rows, $0.columns) == size }, else: .value)
    return try tally(of: summed?.first, testing: tested, by: places.map { try value($0 + 1) })
  }

  private func tally(of summed: Cell?, testing tested: [Area], by values: [FormulaValue]) throws -> Tally {
    let (rows, width) = (tested[0].rows, tested[0].columns)
    let corners = tested.map(\.first) + [summed].compactMap(\.self)
    let question = rows < Self.leastRowsKept ? nil : Tally.Question(corners: corners, criteria: values, width: width)
    var tally = question.flatMap { evaluator.tallies[$0] }.flatMap { $0.rows <= rows ? $0 : nil } ?? Tally()
    guard tally.rows < rows else { return tally }
    let criteria = values.map { Criterion($0, conventions) }
    func test(_ row: Int, _ column: Int) throws {
      for (area, criterion) in zip(tested, criteria) {
        guard criterion.accepts(try cells.value(at: area.first.moved(rows: row, columns: column))) else { return }
      }
      tally.count += 1
      if let summed { tally.summary.add(try cells.value(at: summed.moved(rows: row, columns: column))) }
    }
    // Asking for all of each range first has its formulas computed in one go.
    let ranges = corners.compactMap {
      Area(from: $0, rows: min(rows, CellReference.gridRows - $0.number + 1), columns: width)
    }
    let used = try ranges.map(cells.usedSize).reduce((rows: tally.rows, columns: 0)) {
      (max($0.rows, $1.rows), max($0.columns, $1.columns))
    }
    if width == 1, let (area, numbers) = try fewestCandidates(in: tested, for: criteria) {
      let new = numbers[numbers.indices.firstIndex { numbers[$0] >= area.first.number + tally.rows }...]
      try cells.spend(new.count)
      for number in new { try test(Int(number) - area.first.number, 0) }
    } else {
      try cells.spend((used.rows - tally.rows) * used.columns)
      for row in tally.rows..<used.rows {
        for column in 0..<used.columns { try test(row, column) }
      }
      let blanks = (rows - tally.rows) * width - (used.rows - tally.rows) * used.columns
      if criteria.allSatisfy({ $0.accepts(.blank) }) { tally.count += blanks }
    }
    tally.rows = rows
    if evaluator.tallies.count >= Self.mostTalliesKept { evaluator.tallies = [:] }
    if let question { evaluator.tallies[question] = tally }
    return tally
  }

  private func fewestCandidates(in tested: [Area], for criteria: [Criterion]) throws -> (Area, [Int32].SubSequence)? {
    let found = try zip(tested, criteria).compactMap { area, criterion in
      try criterion.key.flatMap { try cells.candidates(for: $0, in: area) }.map { (area, $0) }
    }
    return found.min { $0.1.count < $1.1.count }
  }
}
