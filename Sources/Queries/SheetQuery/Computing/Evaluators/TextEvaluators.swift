import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues

extension EvaluatorBuilder {
  /// Any value has a text: a cell's is as it is shown, and a result's is plain.
  func texts(of expression: Expression) throws -> Evaluator<Bytes> {
    if let column = expression.column { return texts(in: column) }
    if let literal = expression.literal { return text(spelled: literal) }
    let arena = arena
    switch (try checker.kind(of: expression), expression.form) {
    case (.number, _):
      return map(try numbers(of: expression)) { [calculator] number in
        try arena.text { calculator.spell(number, into: $0) }
      }
    case (.date, _):
      return spelled(try dates(of: expression))
    case (.boolean, _):
      return try booleans(of: expression)
    case (_, .call(let function, let arguments)):
      return try texts(ofCallTo: function, arguments)
    default:
      preconditionFailure("only a call makes text")
    }
  }

  func spelled(_ dates: @escaping Evaluator<Moment?>) -> Evaluator<Bytes> {
    map(dates) { [arena] moment in try arena.text { moment?.spell(into: $0) } }
  }

  /// Each is `true`, `false` or empty.
  func booleans(of expression: Expression) throws -> Evaluator<Bytes> {
    func spelled(_ truth: Bool) -> Bytes { Bytes(literal: truth ? "true" : "false") }
    switch expression.form {
    case .column(let column):
      let operand = tests.operand(column, as: .boolean)
      return { block, misfits in
        Array(count: block.count) { row in
          let text = block.value(row, column.index).trimmed
          if let truth = Word.truth(text) { return spelled(truth) }
          operand.noteMisfit(text, in: &misfits)
          return .none
        }
      }
    case .literal(let text, _):
      return self.text(spelled: text)
    case .call(let function, let arguments):
      return try choice(by: function, arguments, booleans(of:)) { $0.isEmpty }
    default:
      return map(try tests.test(for: expression).evaluate, spelled)
    }
  }

  private func text(spelled literal: String) -> Evaluator<Bytes> {
    let text = Buffer<UInt8>()
    text.append(literal)
    return { block, _ in [Bytes](repeating: text.contents, count: block.count) }
  }

  private func texts(in column: ColumnID) -> Evaluator<Bytes> {
    let hasWordsForMissing = checker.types[column].kind != .text
    return { block, _ in
      let nulls = block.nullSpellings
      var texts = [Bytes](repeating: .none, count: block.count)
      block.forEachCell(in: column.index) { row, cell in
        guard !hasWordsForMissing || !Word.isMissing(cell.trimmed) else { return }
        texts[row] = nulls?.value(of: cell) ?? cell
      }
      return texts
    }
  }

  private func texts(ofCallTo function: Function, _ arguments: [Expression]) throws -> Evaluator<Bytes> {
    let arena = arena
    switch function {
    case .lower:
      return map(try texts(of: arguments[0])) { text in try arena.text { $0.append(lowercased: text) } }
    case .upper:
      return map(try texts(of: arguments[0])) { text in try arena.text { $0.append(uppercased: text) } }
    case .trim:
      return map(try texts(of: arguments[0])) { $0.trimmed }
    case .concat:
      return try joined(arguments) { parts, row, text in
        for part in parts {
          text.append(part[row])
          try TextArena.checkLength(text.count)
        }
      }
    case .replace:
      return try joined(arguments) { parts, row, text in
        try text.append(parts[0][row], replacing: parts[1][row], with: parts[2][row])
      }
    case .extract:
      return try extracted(from: arguments[0], by: arguments[1])
    default:
      return try choice(by: function, arguments, texts(of:)) { $0.trimmed.isEmpty }
    }
  }

  /// `write` makes one row's text from the texts of all the arguments.
  private func joined(
    _ arguments: [Expression], _ write: @escaping (_ parts: [[Bytes]], _ row: Int, Buffer<UInt8>) throws -> Void
  ) throws -> Evaluator<Bytes> {
    let formulas = try arguments.map(texts(of:))
    return { [arena] block, misfits in
      let parts = try formulas.map { try $0(block, &misfits) }
      return try Array(count: block.count) { row in try arena.text { try write(parts, row, $0) } }
    }
  }

  private func extracted(from source: Expression, by pattern: Expression) throws -> Evaluator<Bytes> {
    var options = tests.matching
    options.isRegex = true
    options.infersCase = false
    let compiled = try pattern.readingLiteral(needed: "a pattern in quotes") { try TextPattern($0, options: options) }
    let search = RegexSearch(compiled)
    let normalizer = TextNormalizer()
    return map(try texts(of: source)) { [arena] cell in
      let text = normalizer.canonical(cell)
      guard !text.isEmpty, let found = try search?.firstCapture(in: text) else { return .none }
      return try arena.keep(text.part(found.lowerBound, found.upperBound))
    }
  }
}
