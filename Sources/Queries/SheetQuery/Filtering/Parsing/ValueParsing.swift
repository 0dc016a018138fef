import SheetBase
import SheetTable
import SheetValues

/// Arithmetic and calls, in which a bare word is a column.
extension ExpressionParser {
  mutating func parseSum() throws -> Expression {
    try parseChain(of: [.plus, .minus]) { parser in
      try parser.parseChain(of: [.times, .over, .remainder]) { try $0.parseFactor() }
    }
  }

  private mutating func parseChain(
    of signs: [Expression.Arithmetic], parsePart: (inout ExpressionParser) throws -> Expression
  ) throws -> Expression {
    let start = scanner.rest
    var chain = try parsePart(&self)
    while let sign = scanner.takeArithmetic(among: signs) {
      try countOperations(1)
      let right = try parsePart(&self)
      chain = made(.arithmetic(chain, sign, right), from: start)
    }
    return chain
  }

  private mutating func parseFactor() throws -> Expression {
    let start = scanner.rest
    if scanner.take("(") {
      let inner = try parseAny()
      guard scanner.take(")") else { throw fault(expecting: ")") }
      return inner
    }
    if scanner.isAtQuote {
      let text = try scanner.takeLiteral()
      return made(.literal(text, .text), from: start)
    }
    guard isAtNegation, scanner.take("-") else { return try parseNamed() }
    try countOperations(1)
    let operand = try parseFactor()
    return made(.negative(operand), from: start)
  }

  /// A minus that is not part of a number or of a column's name.
  private var isAtNegation: Bool {
    guard scanner.next == "-" else { return false }
    let word = scanner.nextWord
    guard word != "-" else { return true }
    return Self.kind(ofBare: word) == nil && (try? schema.column(named: String(word))) == nil
  }

  private mutating func parseNamed() throws -> Expression {
    let start = scanner
    var name = scanner.takeName()
    guard !name.isEmpty else { throw scanner.fault(scanner.next == "[" ? "this [ never closes" : "expected a column") }
    if let operand = operandBeforeSign(in: name) {
      name = operand
      scanner = start
      scanner.advance(past: name)
    }
    if let kind = Self.kind(ofBare: name) { return Expression(.literal(String(name), kind), text: name) }
    if let window = try parseWindow(named: name) { return window }
    if scanner.next == "(", let function = try function(named: name) { return try parseCall(of: function, name: name) }
    do {
      return Expression(.column(try schema.column(named: String(name))), text: name)
    } catch let unknown as UnknownColumn {
      let word = name.lowercased()
      guard word != "true", word != "false" else { return Expression(.literal(word, .boolean), text: name) }
      var fault = Expression.Fault(unknown.description, at: name)
      fault.unknownColumn = unknown
      throw fault
    }
  }

  /// The `Amount` of `Amount*2`: the longest start of `word` that is an operand, where the whole of it is none.
  func operandBeforeSign(in word: Substring) -> Substring? {
    let mostSignsInName = 8
    let signs = word.indices.dropFirst().filter { Expression.Arithmetic(rawValue: word[$0]) != nil }
    guard !signs.isEmpty, word.first != "[", !isOperand(word), !Self.resemblesDate(word) else { return nil }
    return signs.prefix(mostSignsInName).reversed().lazy.map { word[..<$0] }.first(where: isOperand)
  }

  private func isOperand(_ word: Substring) -> Bool {
    Self.kind(ofBare: word) != nil || (try? schema.column(named: String(word))) != nil || isCountOfRows(word)
  }

  /// `2025-02-30` and `1/2/2025` are slips, and no arithmetic.
  private static func resemblesDate(_ word: Substring) -> Bool {
    ["-", "/"].contains { (sign: Character) in
      let fields = word.split(separator: sign, omittingEmptySubsequences: false)
      let areDigits = fields.allSatisfy { !$0.isEmpty && $0.allSatisfy(\.isNumber) }
      return areDigits && (fields.count == 3 || (sign == "-" && fields.map(\.count) == [4, 2]))
    }
  }

  /// Nil for a word that is no function's name, and does not look like one.
  private func function(named name: Substring) throws -> Function? {
    if let function = Function.named(name) { return function }
    guard name.endIndex == scanner.rest.startIndex, name.allSatisfy(\.isLetter) else { return nil }
    let windowNames = scope == .row ? [] : WindowFunction.all.map(\.name)
    let nearest = name.lowercased().nearest(among: Function.all.map(\.name) + windowNames)
    let hint = nearest.map { "; did you mean '\($0)'?" } ?? ""
    throw Expression.Fault("no function named '\(String(name).abridged)'\(hint)", at: name)
  }

  private mutating func parseCall(of function: Function, name: Substring) throws -> Expression {
    try countOperations(1)
    let arguments =
      try takeEmptyList()
      ? []
      : parseList { parser, index in
        let argument = try parser.parseAny()
        return function.name == "if" && index == 0 ? try parser.asTest(argument) : argument
      }
    let call = made(.call(Call(function: function, arguments: arguments)), from: name.base[name.startIndex...])
    guard function.argumentCounts.contains(arguments.count) else { throw call.fault("expected \(function.usage)") }
    return call
  }

  mutating func takeEmptyList() -> Bool {
    var ahead = scanner
    guard ahead.take("("), ahead.take(")") else { return false }
    scanner = ahead
    return true
  }

  /// Nil unless `word` is a plain number, a percentage or a date such as `2025-03-01`.
  static func kind(ofBare word: Substring) -> ValueType.Kind? {
    String(word).withBytes { text in
      let digits = text.last == "%" ? text.part(0, text.count - 1) : text
      let isPlain = digits.allSatisfy { $0.isDigit || $0.isPlusOrMinus || $0 == "." || $0.lowercased == "e" }
      let endsInDigit = digits.last?.isDigit ?? false
      if isPlain, endsInDigit, ValueType.number.number(text) != nil { return .number }
      let digitsOfYear = 4
      let startsWithYear = text.prefix(while: \.isDigit).count == digitsOfYear && word.contains("-")
      return startsWithYear && Moment(text, order: .ymd) != nil ? .date : nil
    }
  }
}
