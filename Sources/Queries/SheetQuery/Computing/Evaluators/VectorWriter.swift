import SheetBase
import SheetTable
import SheetValues

/// Computes an expression for the rows of a block, as a column. One thread at a time.
struct VectorWriter {
  private enum Values {
    /// With the currency of the column, which its cells need not name.
    case numbers(Evaluator<Number>, Currency)
    case texts(Evaluator<Bytes>, CellForm.Kind)
    case copy(ColumnID)
  }

  private let builder: EvaluatorBuilder
  private let values: Values
  private let byEntries: DictionaryWriter?

  /// The cells are plain, if `kind` is not text. `expression` has to pass for it, as anything does for text.
  init(_ expression: Expression, as kind: ValueType.Kind, tests: TestBuilder) throws {
    builder = EvaluatorBuilder(tests: tests)
    byEntries = DictionaryWriter(expression)
    switch kind {
    case .number:
      let currency = try tests.checker.type(of: expression)?.unit.currency ?? .none
      values = .numbers(try builder.numbers(of: expression), currency)
    case .date: values = .texts(builder.spelled(.dates(try builder.dates(of: expression))), .text)
    case .boolean: values = .texts(builder.spelled(.truths(try builder.truths(of: expression))), .boolean)
    case .text: values = .texts(try builder.texts(of: expression), .text)
    }
  }

  /// A column that is only copied, and a computed text, keep their spelling.
  init(columnOf expression: Expression, tests: TestBuilder) throws {
    guard let column = expression.column else {
      try self.init(expression, as: tests.checker.declaredType(of: expression)?.kind ?? .text, tests: tests)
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
    case .numbers(let evaluator, let currency):
      fill(vector, with: try evaluator(block, &misfits), of: currency)
    case .texts(let evaluator, let kind):
      let texts = try evaluator(block, &misfits)
      fill(vector, count: texts.count) { vector.storage.append(texts[$0]) }
      vector.kind = kind
    case .copy(let column):
      copy(column.index, of: block, to: vector)
    }
  }

  private func fill(_ vector: ColumnVector, with numbers: [Number], of currency: Currency) {
    if !fillWithDecimals(vector, numbers) {
      fill(vector, count: numbers.count) { builder.calculator.spell(numbers[$0], into: vector.storage) }
    }
    vector.kind = .number
    func isForeign(_ number: Number) -> Bool { number.currency.or(currency) != currency && !number.isEmpty }
    guard numbers.contains(where: isForeign) else { return }
    vector.storeValues { row, value in
      if isForeign(numbers[row]) { value.append(numbers[row].currency.stored(with: vector.cells[row].string)) }
    }
  }

  /// The copy has the values, and the currencies that only a number format has named.
  private func copy(_ column: Int, of block: Block, to vector: ColumnVector) {
    fill(vector, count: block.count) { vector.storage.append(block.value($0, column)) }
    if block.mayStoreValues(in: column) {
      vector.storeValues { row, value in block.appendAmount(row, column, to: value) }
    }
    guard let original = block.vector(column) else { return }
    for row in 0..<block.count { vector.forms.append(CellForm(vector.isNull(row) ? .null : original.form(row).kind)) }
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
  private func fillWithDecimals(_ vector: ColumnVector, _ numbers: [Number]) -> Bool {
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
