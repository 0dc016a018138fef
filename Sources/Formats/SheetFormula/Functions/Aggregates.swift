import SheetBase

/// The functions that add up or count any number of values.
extension Function {
  static let aggregates: [Function] = [
    figure("SUM", "r+r", #"SUM({1,"2",TRUE},"3") → 4"#) { try $0.summary().total() },
    figure("AVERAGE", "r+r", "AVERAGE(1,2,6) → 3") { try $0.summary().mean() },
    figure("MIN", "r+r", "MIN({4,2},3) → 2") { try $0.summary().minimum() },
    figure("MAX", "r+r", #"MAX({"a"}) → 0"#) { try $0.summary().maximum() },
    figure("COUNT", "r+r", #"COUNT(1,"2","a",{TRUE,#N/A}) → 2"#) { Double(try $0.summary().numberCount) },
    figure("COUNTA", "r+r", #"COUNTA(1,"",#N/A) → 3"#) { Double(try $0.summary().filledCount) },
    figure("AVERAGEA", "r+r", #"AVERAGEA({4,"a",TRUE,3}) → 2"#) { try $0.summaryOfAll().mean() },
    figure("MINA", "r+r", #"MINA({4,"a"}) → 0"#) { try $0.summaryOfAll().minimum() },
    figure("MAXA", "r+r", "MAXA({0.5,TRUE}) → 1") { try $0.summaryOfAll().maximum() },
    figure("PRODUCT", "r+r", "PRODUCT({2,3},4) → 24") { call in
      var numbers: [Double] = []
      try call.forEachArgument {
        if !$0.isBlank { numbers.append(try $0.number(call.conventions)) }
      } listed: {
        numbers += try $0.numbers()
      }
      return numbers.product
    },
    figure("SUMSQ", "r+r", "SUMSQ(3,4) → 25") { try $0.numbers().reduce(0) { $0 + $1 * $1 } },
    figure("COUNTBLANK", "r", "COUNTBLANK(Z1:Z1000) → 1000") { call in
      var count = 0
      try call.matrix(0).forEachValue { if $0.isBlank || $0 == .text("") { count += $1 } }
      return Double(count)
    },
    figure("SUMPRODUCT", "a+a", #"SUMPRODUCT({1,2,"a"},{3,4,5}) → 11"#) { call in
      let factors = try (0..<call.count).map(call.matrix)
      try call.require(
        factors.allSatisfy { ($0.rows, $0.columns) == (factors[0].rows, factors[0].columns) }, else: .value)
      let products = try call.evaluator.pairing(factors.map(Operand.matrix)) { values in
        FormulaValue(try values.reduce(1) { $0 * (try $1.checked().number ?? 0) })
      }
      var summary = Summary()
      try call.evaluator.matrix(of: products).forEachValue { summary.add($0, times: $1) }
      return try summary.total()
    },
    figure("SUBTOTAL", "vr+r", "SUBTOTAL(109,Z1:Z9) → 0") { call in
      let kind = try call.whole(0)
      try call.require((1...11).contains(kind) || (101...111).contains(kind), else: .value)
      for index in 1..<call.count where try call.operand(index).areas.isEmpty { _ = try call.area(index) }
      let values = try call.visibleValues(1..<call.count, skipping: ["SUBTOTAL"]) {
        $0.isFiltered || (kind > 100 && $0.isHidden)
      }
      return try aggregate(kind % 100, of: values, rank: 0)
    },
    figure("AGGREGATE", "vva+r", "AGGREGATE(14,6,{5,#N/A,9,7},2) → 7") { call in
      let (kind, options) = (try call.whole(0), try call.whole(1))
      let takesRank = kind > 13
      try call.require(
        (1...19).contains(kind) && (0...7).contains(options) && (!takesRank || call.count == 4), else: .value)
      let nested: Set<String> = options < 4 ? ["SUBTOTAL", "AGGREGATE"] : []
      var values = try call.visibleValues(2..<(takesRank ? 3 : call.count), skipping: nested) {
        options % 2 == 1 && $0.isHidden
      }
      if options & 2 != 0 { values.removeAll { $0.error != nil } }
      return try aggregate(kind, of: values, rank: takesRank ? call.number(3) : 0)
    },
  ]

  /// By the numbers that `SUBTOTAL` and `AGGREGATE` give them.
  private static func aggregate(_ kind: Int, of values: [FormulaValue], rank: Double) throws -> Double {
    let summary = values.reduce(into: Summary()) { $0.add($1) }
    func numbers() throws -> [Double] { try values.compactMap { try $0.checked().number } }
    switch kind {
    case 1: return try summary.mean()
    case 2: return Double(summary.numberCount)
    case 3: return Double(summary.filledCount)
    case 4: return try summary.maximum()
    case 5: return try summary.minimum()
    case 6: return try numbers().product
    case 7, 8: return try numbers().variance(ofSample: kind == 7).squareRoot()
    case 9: return try summary.total()
    case 10, 11: return try numbers().variance(ofSample: kind == 10)
    case 12: return try numbers().sorted().percentile(0.5)
    case 13: return try numbers().mode()
    case 14, 15: return try numbers().sorted().ranked(rank, fromTop: kind == 14)
    case 16, 18: return try numbers().sorted().percentile(rank, isExclusive: kind == 18)
    default: return try numbers().sorted().quartile(rank, isExclusive: kind == 19)
    }
  }
}

extension Call {
  /// In a range, a text counts as 0, and a boolean as 0 or 1.
  fileprivate func summaryOfAll() throws -> Summary {
    var summary = Summary()
    try forEachArgument {
      summary.add(.number(try $0.number(conventions)))
    } listed: { matrix in
      try matrix.forEachValue { value, times in
        if !value.isBlank { summary.add(.number(value.text == nil ? try value.number(conventions) : 0), times: times) }
      }
    }
    return summary
  }

  /// Without the empty cells, those that call one of the `nested` functions, and those whose rows `isLeftOut` holds for.
  fileprivate func visibleValues(
    _ arguments: Range<Int>, skipping nested: Set<String>, isLeftOut: ((isHidden: Bool, isFiltered: Bool)) -> Bool
  ) throws -> [FormulaValue] {
    var values: [FormulaValue] = []
    for index in arguments {
      let areas = try operand(index).areas
      if areas.isEmpty { values += try evaluator.matrix(of: operand(index)).values }
      for area in areas {
        let used = try cells.usedSize(of: area)
        try cells.spend(used.rows * used.columns)
        for row in 0..<used.rows where try !isLeftOut(cells.hiding(of: area.first.moved(rows: row, columns: 0))) {
          for cell in (0..<used.columns).lazy.map({ area.first.moved(rows: row, columns: $0) })
          where try cells.formula(at: cell)?.calls.isDisjoint(with: nested) ?? true {
            values.append(try cells.value(at: cell))
          }
        }
      }
    }
    return values
  }
}
