import SheetBase
import SheetTable
import SheetValues

/// The values of columns, of literals and of computed texts.
extension EvaluatorBuilder {
  /// `kind` is not text.
  func values(in column: ColumnID, as kind: ValueType.Kind) -> Evaluation {
    let operand = tests.operand(column, as: kind)
    func evaluator<Value>(_ take: @escaping (ValueVector) throws -> [Value]) -> Evaluator<Value> {
      { block, misfits in try operand.read(block, misfits: &misfits, take) }
    }
    switch kind {
    case .date: return .dates(evaluator { Array($0.moments) })
    case .boolean: return .truths(evaluator { $0.truths })
    case .number, .text: return .numbers(evaluator(calculator.numbers(in:)))
    }
  }

  func texts(in column: ColumnID) -> Evaluator<Bytes> {
    let hasWordsForMissing = checker.types[column].kind != .text
    return { block, _ in
      var texts = [Bytes](repeating: .none, count: block.count)
      block.forEachCell(in: column.index) { row, cell in
        guard !hasWordsForMissing || !Word.isMissing(cell.trimmed) else { return }
        if block.nullSpellings == nil || !block.value(row, column.index).isEmpty { texts[row] = cell }
      }
      return texts
    }
  }

  /// `kind` is not text.
  func value(spelled text: String, as kind: ValueType.Kind, in literal: Expression) throws -> Evaluation {
    switch kind {
    case .date: return .dates(constant(Moment(literal: text).map { checker.types.zone?.instant(meantBy: $0) ?? $0 }))
    case .boolean: return .truths(constant(text.withBytes(Word.truth)))
    case .number, .text: break
    }
    guard let exact = BigDecimal(plain: text) else { return .numbers(constant(.empty)) }
    guard (try? calculator.number(exact)) != nil else { throw literal.fault("this number has too many digits") }
    // It is made again for each block, since the calculator forgets a long one.
    return .numbers { [calculator] block, _ in [Number](repeating: try calculator.number(exact), count: block.count) }
  }

  func constant(text literal: String) -> Evaluator<Bytes> {
    let text = Buffer<UInt8>()
    text.append(literal)
    return { block, _ in [Bytes](repeating: text.contents, count: block.count) }
  }

  /// Reads computed texts as the cells of a column would be read.
  func reading<Value>(
    _ texts: @escaping Evaluator<Bytes>, madeBy expression: Expression, as kind: ValueType.Kind,
    _ take: @escaping (ValueVector) throws -> [Value]
  ) throws -> Evaluator<Value> {
    var type = try checker.type(of: expression) ?? .text
    type.impose(kind)
    let values = ValueVector(ColumnID(0), type: type)
    let column = Block()
    let name = expression.excerpt
    return { block, misfits in
      column.dropVectors()
      let vector = column.makeVector(for: values.column, encoding: .text)
      try texts(block, &misfits).withUnsafeBufferPointer { vector.texts.append($0) }
      column.adoptVectors(count: block.count)
      let result = try take(values.decode(column))
      values.forEachUnreadCell { _, text in misfits.note(text, madeBy: name, as: kind) }
      return result
    }
  }
}

extension Calculator {
  /// Each has its currency, be it its own or its column's.
  func numbers(in values: ValueVector) throws -> [Number] {
    let vector = values.numbers
    let currency = values.type.unit.currency
    var numbers = try Array(count: vector.count) { row in
      guard let (digits, exponent) = vector.short(at: row) else {
        return try vector.long(at: row).map { try number($0).with(currency) } ?? .empty
      }
      guard _fastPath(abs(exponent) <= Self.widestExponent) else {
        return try number(BigDecimal(Int128(digits), exponent: exponent)).with(currency)
      }
      return Number(Int128(digits), exponent: exponent, currency: currency)
    }
    guard let currencies = values.currencies() else { return numbers }
    for (row, own) in currencies.enumerated() where !numbers[row].isEmpty { numbers[row].currency = own.or(currency) }
    return numbers
  }
}

extension ValueVector {
  var truths: [Bool?] { keys.map { $0 == 0 ? nil : $0 == ValueKey(true).bits } }
}

extension Moment {
  init?(literal: String) {
    guard let moment = literal.withBytes({ Moment($0.trimmed, order: .ymd) }) else { return nil }
    self = moment
  }
}
