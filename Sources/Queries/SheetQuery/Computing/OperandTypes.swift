import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// The types of the columns that an expression may use: a table's own, and then those computed so far.
struct OperandTypes: Sendable {
  /// They say what type a computed text has.
  private static var sampledRows: Int { 200 }

  let matching: TextPattern.Options
  var added: [(expression: Expression, guess: TypeGuess)] = []
  /// Without it no row is read, and a computed text passes for any type.
  var samplesTexts: Bool = true

  private let base: ColumnTypes
  private let firstAdded: Int

  init(_ base: ColumnTypes, matching: TextPattern.Options, firstAdded: Int = .max) {
    self.base = base
    self.matching = matching
    self.firstAdded = firstAdded
  }

  subscript(column: ColumnID) -> ValueType { guess(column).type }

  func guess(_ column: ColumnID) -> TypeGuess {
    isOfBase(column) ? base.guess(column) : added[column.index - firstAdded].guess
  }

  var schema: Schema { base.schema }

  /// That in which the table shows its instants, if it has one.
  var zone: TimeZone? { base.schema.zone }

  /// The offset from UTC by which hours start: one for all rows, so that two offsets never split an hour. Nil under a
  /// zone, where each instant's own serves.
  func clockOffset(of instants: Expression) -> Int? {
    guard zone == nil else { return nil }
    guard samplesTexts, let column = instants.columns.first(where: { isOfBase($0) && self[$0].kind == .date }) else {
      return 0
    }
    return base.sharedOffsetWithinHour(of: column) ?? 0
  }

  func refusal(_ column: ColumnID) -> Failure? { isOfBase(column) ? base.schema[column].refusal : nil }

  /// By its values in the first rows.
  func guess(ofText expression: Expression) throws -> TypeGuess {
    guard expression.call?.function.keepsText != true else { return TypeGuess(.text, basis: .given) }
    var evidence = TypeEvidence()
    guard samplesTexts else { return evidence.guess() }
    let key = String(expression.text)
    if let known = base.computedTexts.with({ $0[key] }) { return known }
    let tests = TestBuilder(types: self)
    let writer = try VectorWriter(expression, as: .text, tests: tests)
    // What fails here fails again when the rows are asked for.
    if let sample = try? sample(for: expression, tests: tests) {
      let texts = ColumnVector()
      var misfits = Misfits()
      try? writer.fill(texts, from: sample, misfits: &misfits)
      withExtendedLifetime(texts) { for text in texts.cells { evidence.add(text.trimmed) } }
    }
    let guess = evidence.guess(rules(beside: expression))
    return base.computedTexts.with { known in
      known[key] = known[key] ?? guess
      return known[key] ?? guess
    }
  }

  /// Throws for a number such as `3.000` beside a column whose points part the thousands.
  func refuseIfAmbiguous(_ literal: Expression, beside other: Expression) throws {
    guard let text = literal.literal, !text.contains(","),
      let plain = text.withBytes({ Numeral($0.trimmed, decimal: .point) }), plain.approximate.magnitude >= 1,
      let grouped = text.withBytes({ Numeral($0.trimmed, decimal: .comma) }), grouped.exponent != plain.exponent,
      let column = other.typedColumns.first(where: { self[$0].kind == .number && self[$0].spelling.decimal == .comma }),
      let lastDigit = text.lastIndex(where: \.isNumber)
    else { return }
    let fractional = text[...lastDigit] + "0" + text[lastDigit...].dropFirst()
    let name = isOfBase(column) ? base.schema[column].name.abridged : "a column"
    throw literal.ambiguity(
      "\(text) reads two ways beside \(name), which has decimal commas; write \(text.replacing(".", with: "")) or \(fractional)",
      asLiteral: String(literal.text).replacing(text, with: fractional))
  }

  /// Throws for `(5)` beside a column that shows its negative numbers so.
  func refuseIfNegative(_ literal: Expression, beside other: Expression) throws {
    // After a test's operator, the parser takes a literal for a number only inside parentheses.
    guard case .literal(let text, .number) = literal.form, Double(text) ?? 0 > 0,
      let column = other.column, isOfBase(column), base.showsNegativesInParentheses(column)
    else { return }
    throw literal.ambiguity(
      "(\(text)) reads two ways beside \(base.schema[column].name.abridged), which shows negative numbers so; write -\(text) or \(text)",
      asLiteral: "\(text) + 0")
  }

  /// The order to read a date by, where it is compared with `other`. Throws where nothing tells its day from its month.
  func dateOrder(of literal: Expression, beside other: Expression) throws -> DateOrder {
    let text = literal.literal ?? ""
    let dated = other.columns.filter { self[$0].kind == .date }
    if let order = base.dateOrder(of: text, guesses: dated.map(guess), shownIn: dated.filter(isOfBase)) { return order }
    let readings = [DateOrder.mdy, .dmy].map { order in text.withBytes { Moment($0.trimmed, order: order) } }
    let spellings = readings.map { $0?.description ?? "" }
    throw literal.ambiguity(
      "\(text.abridged) reads two ways; write \(spellings[0]) or \(spellings[1])",
      asLiteral: Expression.quoted(spellings[0]) + " ")
  }

  private func isOfBase(_ column: ColumnID) -> Bool { column.index < firstAdded }

  /// A text is spelled as the file that it is taken from.
  private func rules(beside expression: Expression) -> TypeRules {
    var rules = expression.columns.first.map { guess($0).rules } ?? TypeRules()
    rules.kind = nil
    rules.allowsCodes = true
    return rules
  }

  /// The first rows, with all that `expression` reads.
  private func sample(for expression: Expression, tests: TestBuilder) throws -> Block? {
    let table = base.table
    while table.extent.rows == 0, table.advance(for: nil) {}
    guard table.extent.rows > 0 else { return nil }
    var needed = Set(expression.columns)
    for index in added.indices.reversed() where needed.contains(ColumnID(firstAdded + index)) {
      needed.formUnion(added[index].expression.columns)
    }
    let columns = needed.filter(isOfBase).sorted()
    let block = Block()
    block.nullSpellings = base.schema.nullSpellings
    let rows = table.span(from: 0).clamped(to: 0..<min(Self.sampledRows, table.extent.rows))
    guard try table.load(rows, into: block, for: ScanRequest(columns: columns)) else { return nil }
    block.preferVectors(for: columns, width: firstAdded)
    var misfits = Misfits()
    for (index, earlier) in added.enumerated() where needed.contains(where: { $0.index >= firstAdded + index }) {
      guard needed.contains(ColumnID(firstAdded + index)) else {
        block.insertUnreadColumn(at: firstAdded + index)
        continue
      }
      let writer = try VectorWriter(columnOf: earlier.expression, tests: tests)
      try block.insertColumn(at: firstAdded + index) { try writer.fill($0, from: block, misfits: &misfits) }
    }
    return block
  }
}
