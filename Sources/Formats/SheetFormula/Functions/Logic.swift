/// The functions that test values, and choose among them.
extension Function {
  static let logic: [Function] = choices + truths + kinds

  private static let choices: [Function] = [
    Function("IF", "cc?c", "IF(2>1,{1,2},1/0) → 1, 2") { call in
      let index = try call.truth(0) ? 1 : 2
      return index < call.count ? try call.chosen(index) : Operand(false)
    },
    Function("IFERROR", "cc", #"IFERROR(1/{1,0},"none") → 1, none"#) {
      try $0.value(0).error == nil ? $0.chosenValue(0) : $0.chosen(1)
    },
    Function("IFNA", "cc", "IFNA(1/0,2) → #DIV/0!") {
      try $0.value(0).error != .notAvailable ? $0.chosenValue(0) : $0.chosen(1)
    },
    Function("IFS", "cc+cc", #"IFS(1>2,"a",TRUE,"b") → b"#) { call in
      guard let index = try stride(from: 0, to: call.count, by: 2).first(where: { try call.truth($0) }) else {
        throw ErrorValue.notAvailable
      }
      return try call.chosen(index + 1)
    },
    Function("SWITCH", "ccc+c", #"SWITCH(2,1,"a",3,"c","other") → other"#) { call in
      let wanted = try call.value(0).checked()
      for index in stride(from: 1, to: call.count - 1, by: 2)
      where try wanted.order(against: call.value(index).checked()) == 0 {
        return try call.chosen(index + 1)
      }
      try call.require(call.count % 2 == 0, else: .notAvailable)
      return try call.chosen(call.count - 1)
    },
    Function("CHOOSE", "cc+c", "SUM(CHOOSE(2,B1,A1:A4)) → 6") { call in
      let index = try call.whole(0)
      try call.require((1..<call.count).contains(index), else: .value)
      return try call.chosen(index)
    },
    Function("LET", "aaa+aa", "LET(x,3,y,x*x,x+y) → 12") { call in
      let outer = call.evaluator.bindings
      defer { call.evaluator.bindings = outer }
      for index in stride(from: 0, to: call.count - 1, by: 2) {
        guard case .name(let name, _) = call.terms[index] else { throw ErrorValue.value }
        call.evaluator.bindings.append((name, try call.operand(index + 1)))
      }
      return try call.operand(call.count - 1)
    },
  ]

  private static let truths: [Function] = [
    Function("TRUE", "", "TRUE() → TRUE") { _ in Operand(true) },
    Function("FALSE", "", "FALSE() → FALSE") { _ in Operand(false) },
    Function("NOT", "v", "NOT(0) → TRUE") { Operand(try !$0.truth(0)) },
    Function("AND", "r+r", #"AND(1,{TRUE,"a"}) → TRUE"#) { Operand(try $0.truthCounts().no == 0) },
    Function("OR", "r+r", "OR(B1:B3) → #VALUE!") { Operand(try $0.truthCounts().yes > 0) },
    Function("XOR", "r+r", "XOR(1,1,1) → TRUE") { Operand(try $0.truthCounts().yes % 2 == 1) },
  ]

  private static let kinds: [Function] = [
    test("ISBLANK", #"ISBLANK("") → FALSE"#) { $0.isBlank },
    test("ISERROR", "ISERROR(#N/A) → TRUE") { $0.error != nil },
    test("ISERR", "ISERR(#N/A) → FALSE") { $0.error ?? .notAvailable != .notAvailable },
    test("ISNA", "ISNA(NA()) → TRUE") { $0.error == .notAvailable },
    test("ISLOGICAL", "ISLOGICAL(1) → FALSE") { $0.boolean != nil },
    test("ISNUMBER", #"ISNUMBER("1") → FALSE"#) { $0.number != nil },
    test("ISTEXT", "ISTEXT(B1) → TRUE") { $0.text != nil },
    test("ISNONTEXT", "ISNONTEXT(Z1) → TRUE") { $0.text == nil },
    Function("ISEVEN", "n", "ISEVEN(2.9) → TRUE") {
      Operand(try $0.number(0).rounded(.towardZero).remainder(dividingBy: 2) == 0)
    },
    Function("ISODD", "n", "ISODD(TRUE) → #VALUE!") {
      Operand(try $0.number(0).rounded(.towardZero).remainder(dividingBy: 2) != 0)
    },
    Function("ISREF", "r", "ISREF(A1) → TRUE") { Operand(try !$0.operand(0).areas.isEmpty) },
    Function("ISFORMULA", "r", "ISFORMULA(A1) → FALSE") { Operand(try $0.cells.formula(at: $0.area(0).first) != nil) },
    Function("NA", "", "NA() → #N/A") { _ in throw ErrorValue.notAvailable },
    Function("N", "r", #"N("7")+N(TRUE) → 1"#) { call in
      try call.eachOrFirst { $0.text == nil ? Operator.plus.apply($0, .number(0), call.conventions) : .number(0) }
    },
    Function("T", "r", "T(B1)&T(1) → red") {
      try $0.eachOrFirst { $0.text != nil || $0.error != nil ? $0 : .text("") }
    },
    figure("ERROR.TYPE", "v", "ERROR.TYPE(1/0) → 2") { call in
      let numbers: [ErrorValue: Double] = [
        .null: 1, .division: 2, .value: 3, .reference: 4, .name: 5, .number: 6, .notAvailable: 7, .spill: 9,
        .emptyArray: 14,
      ]
      guard let number = try call.value(0).error.flatMap({ numbers[$0] }) else { throw ErrorValue.notAvailable }
      return number
    },
    figure("TYPE", "r", #"TYPE("a") → 2"#) { call in
      let matrix = try call.evaluator.matrix(of: call.operand(0))
      let value = matrix[0]
      return matrix.count > 1 ? 64 : value.error != nil ? 16 : value.boolean != nil ? 4 : value.text != nil ? 2 : 1
    },
  ]

  private static func test(_ name: String, _ example: String, _ holds: @escaping @Sendable (FormulaValue) -> Bool)
    -> Function
  {
    Function(name, "v", example) { Operand(holds(try $0.value(0))) }
  }
}

extension Call {
  /// One that is left empty is 0.
  fileprivate func chosen(_ index: Int) throws -> Operand { has(index) ? try operand(index) : Operand(0) }

  fileprivate func chosenValue(_ index: Int) throws -> Operand { .value(try value(index)) }

  /// Of a range only the first cell is taken, and of an array each element.
  fileprivate func eachOrFirst(_ change: (FormulaValue) -> FormulaValue) throws -> Operand {
    let operand = try operand(0)
    if let area = operand.area { return .value(change(try cells.value(at: area.first))) }
    return try evaluator.single(evaluator.pairing([operand]) { change($0[0]) })
  }

  /// Texts are passed over, unless they spell a truth by themselves. There has to be something else.
  fileprivate func truthCounts() throws -> (yes: Int, no: Int) {
    var counts = (yes: 0, no: 0)
    func add(_ value: FormulaValue, times: Int) throws {
      if try value.truth() { counts.yes += times } else { counts.no += times }
    }
    try forEachArgument { value in
      if value.text.map({ Bool($0.lowercased()) != nil }) ?? true { try add(value, times: 1) }
    } listed: { matrix in
      try matrix.forEachValue { if !$0.isBlank, $0.text == nil { try add($0, times: $1) } }
    }
    try require(counts != (0, 0), else: .value)
    return counts
  }
}
