import SheetBase
import SheetTable
import SheetValues

/// Computes an expression for the rows of a block, as a column. One thread at a time.
struct VectorWriter {
  private enum Values {
    case numbers(Evaluator<FixedPoint>)
    case texts(Evaluator<Bytes>, CellForm.Kind)
    case copy(ColumnID)
  }

  private let builder: EvaluatorBuilder
  private let values: Values
  private let byEntries: DictionaryWriter?

  /// `expression` has to pass for `kind`, as anything does for text.
  init(_ expression: Expression, as kind: ValueType.Kind, tests: TestBuilder) throws {
    builder = EvaluatorBuilder(tests: tests)
    byEntries = DictionaryWriter(expression)
    switch kind {
    case .number: values = .numbers(try builder.numbers(of: expression))
    case .date: values = .texts(builder.spelled(try builder.dates(of: expression)), .text)
    case .boolean: values = .texts(try builder.booleans(of: expression), .boolean)
    case .text: values = .texts(try builder.texts(of: expression), .text)
    }
  }

  /// As its own type. A column and no more is copied, and so keeps its spelling.
  init(columnOf expression: Expression, tests: TestBuilder) throws {
    guard let column = expression.column else {
      try self.init(expression, as: tests.checker.kind(of: expression) ?? .text, tests: tests)
      return
    }
    self.init(copying: column, tests: tests)
  }

  private init(copying column: ColumnID, tests: TestBuilder) {
    builder = EvaluatorBuilder(tests: tests)
    byEntries = nil
    values = .copy(column)
  }

  func fill(_ vector: ColumnVector, from block: Block, misfits: inout Misfits) throws {
    if let byEntries, byEntries.fill(vector, from: block, compute: fillByRows) { return }
    try fillByRows(vector, from: block, misfits: &misfits)
  }

  private func fillByRows(_ vector: ColumnVector, from block: Block, misfits: inout Misfits) throws {
    builder.reset()
    switch values {
    case .numbers(let formula):
      let numbers = try formula(block, &misfits)
      if !fillWithDecimals(vector, numbers) {
        fill(vector, count: numbers.count) { builder.calculator.spell(numbers[$0], into: vector.storage) }
      }
      vector.kind = .number
    case .texts(let formula, let kind):
      let texts = try formula(block, &misfits)
      fill(vector, count: texts.count) { vector.storage.append(texts[$0]) }
      vector.kind = kind
    case .copy(let column):
      fill(vector, count: block.count) { vector.storage.append(block.value($0, column.index)) }
      guard let original = block.vector(column.index) else { return }
      for row in 0..<block.count { vector.forms.append(CellForm(vector.isNull(row) ? .null : original.form(row).kind)) }
    }
  }

  /// `spell` appends a row's text to the vector's storage.
  @inline(__always) private func fill(_ vector: ColumnVector, count: Int, spell: (_ row: Int) -> Void) {
    vector.reset(to: .text)
    for row in 0..<count {
      let start = vector.storage.count
      spell(row)
      vector.nulls.append(vector.storage.count == start)
      vector.endText()
    }
    vector.pointTextsIntoStorage()
  }

  /// False unless they all fit in 64 bits with the same number of places. Then none is spelled until that is asked for.
  private func fillWithDecimals(_ vector: ColumnVector, _ numbers: [FixedPoint]) -> Bool {
    var exponent: Int32 = 0
    var hasEmpties = false
    for number in numbers {
      guard number.state != .big else { return false }
      exponent = min(exponent, number.exponent)
      hasEmpties = hasEmpties || number.isEmpty
    }
    vector.reset(to: .decimals(places: -Int(exponent)))
    vector.dropsTrailingZeros = true
    vector.integers.reserve(numbers.count)
    let integers = vector.integers.base
    for (row, number) in numbers.enumerated() {
      guard let digits = number.digits(at: exponent), let integer = Int64(exactly: digits) else { return false }
      integers[row] = integer
    }
    vector.integers.count = numbers.count
    if hasEmpties { for number in numbers { vector.nulls.append(number.isEmpty) } }
    return true
  }
}
