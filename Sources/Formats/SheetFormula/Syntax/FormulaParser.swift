import SheetBase
import SheetTable

/// Reads the text of a `Formula`.
struct FormulaParser {
  private typealias Term = Formula.Term
  private typealias Token = FormulaText.Token

  private struct Malformed: Error {}

  static let unreadable: String = "cannot be read"
  /// Excel's own limits are 8,192 characters and 64 levels of calls.
  private static let longestText: Int = 32 << 10
  private static let mostLevels: Int = 100

  private(set) var spelled: [(bytes: Range<Int>, term: Formula.Term)] = []
  private(set) var calls: Set<String> = []

  private let text: FormulaText
  private let origin: Address
  private let definitions: Definitions
  /// Without the blanks.
  private var rest: ArraySlice<Token>
  /// Where the last token that was taken ends.
  private var end: Int = 0
  private var levels: Int = 0

  init(_ stated: FormulaText, origin: Address, definitions: Definitions) {
    text = FormulaText(stated.shown.utf8)
    self.origin = origin
    self.definitions = definitions
    rest = text.bytes.count > Self.longestText ? [] : text.tokens.filter { !$0.allSatisfy(\.isBlank) }[...]
  }

  mutating func whole() -> Formula.Term {
    _ = take("=")
    guard let term = try? list(), rest.isEmpty else { return .unknown(Self.unreadable) }
    return term
  }

  /// With commas, it is a union of references.
  private mutating func list() throws -> Term {
    var terms = [try expression()]
    while take(",") || take("~") { terms.append(try expression()) }
    return terms.count == 1 ? terms[0] : .union(terms)
  }

  private mutating func expression(from precedence: Int = 0) throws -> Term {
    var left = try signed()
    while let level = nextOperator?.precedence, level >= precedence {
      var chain: [(sign: Operator, operand: Term)] = []
      while let sign = nextOperator, sign.precedence == level {
        for _ in sign.rawValue.utf8 { _ = try next() }
        chain.append((sign, try expression(from: level + 1)))
      }
      left = .chain(left, chain)
    }
    return left
  }

  private var nextOperator: Operator? {
    guard rest.first?.count == 1 else { return nil }
    return Operator.allCases.first { isNext($0.rawValue) }
  }

  /// A sign binds more tightly than a power, so `-2^2` is 4.
  private mutating func signed() throws -> Term {
    let outer = levels
    defer { levels = outer }
    try descend()
    if take("-") { return .negation(try signed()) }
    if take("+") { return try signed() }
    if take("@") { return call("SINGLE", [try signed()]) }
    var term = try range()
    while startsReference, rest.first?.startIndex ?? 0 > end {
      try descend()
      term = .intersection(term, try range())
    }
    var percents: [(sign: Operator, operand: Term)] = []
    while take("%") { percents.append((.over, .constant(.number(100)))) }
    return percents.isEmpty ? term : .chain(term, percents)
  }

  private var startsReference: Bool {
    rest.first?.first.map { $0.isLetter || $0.isDigit || !$0.isASCII || "$_'(".utf8.contains($0) } ?? false
  }

  private mutating func range() throws -> Term {
    var term = try operand()
    while take(":") {
      try descend()
      term = .span(term, try operand())
    }
    return term
  }

  private mutating func operand() throws -> Term {
    if take("(") {
      let inner = try list()
      try expect(")")
      return inner
    }
    if take("{") { return try constants() }
    if let value = try constant() { return .constant(value) }
    let start = rest.first?.startIndex ?? 0
    var term = try reference()
    switch term {
    case .cells, .name, .table: spelled.append((start..<end, term))
    default: break
    }
    if rest.first?.startIndex == end, take("#") { term = call("ANCHORARRAY", [term]) }
    return term
  }

  /// Nil where none is next.
  private mutating func constant() throws -> FormulaValue? {
    guard let token = rest.first, let first = token.first else { throw Malformed() }
    if first == .doubleQuote {
      guard token.count > 1, token.last == .doubleQuote else { throw Malformed() }
      return .text(FormulaText.unquoted(try next()))
    }
    if first == "#" { return .error(try error()) }
    let after = text.bytes[ifPresent: token.endIndex] ?? 0
    guard after != "(", after != "!", text.reference(in: token) == nil else { return nil }
    var word = Self.word(token)
    if let truth = Bool(word.lowercased()) {
      _ = try next()
      return .boolean(truth)
    }
    guard first.isDigit || first == "." else { return nil }
    _ = try next()
    if word.last?.lowercased() == "e" { word += Self.word(try next()) + Self.word(try next()) }
    guard !word.contains("x"), let number = Double(word), number.isFinite else { throw Malformed() }
    return .number(number)
  }

  private mutating func error() throws -> ErrorValue {
    let start = rest.first?.startIndex ?? 0
    let stated = ErrorValue.allCases.first { text.bytes[start...].starts(with: $0.rawValue.utf8) }
    guard let stated else { throw Malformed() }
    while end < start + stated.rawValue.utf8.count { _ = try next() }
    // The sheet of a reference may be what has been deleted, as in `#REF!A1`.
    if stated == .reference, rest.first?.startIndex == end, startsReference { _ = try cells(in: nil) }
    return stated
  }

  private mutating func constants() throws -> Term {
    var rows: [[FormulaValue]] = [[]]
    repeat {
      let isNegative = take("-")
      guard let value = try constant(), !isNegative || value.number != nil else { throw Malformed() }
      rows[rows.count - 1].append(isNegative ? .number(0 - (value.number ?? 0)) : value)
      if isNext(";") { rows.append([]) }
    } while take(",") || take(";")
    try expect("}")
    guard rows.allSatisfy({ $0.count == rows[0].count }) else { throw Malformed() }
    return .list(rows)
  }

  /// A reference, a name or a call, with the sheet before it.
  private mutating func reference() throws -> Term {
    guard let token = rest.first else { throw Malformed() }
    let following = rest.dropFirst()
    if token.first == "[" {
      _ = try next()
      guard let after = rest.first, after.startIndex == end, startsReference || isNext("!") else {
        return .table(TableReference(table: nil, brackets: token))
      }
      _ = take("!")
      _ = try reference()
      return .unknown("reads another file")
    }
    let spansSheets =
      following.first?.first == ":" && following.dropFirst(2).first?.first == "!"
      && CellReference(token)?.isCell != true
    guard spansSheets || following.first?.first == "!" else { return try cells(in: nil) }
    var name = Self.name(try next())
    if take(":") { name += ":" + Self.name(try next()) }
    try expect("!")
    if isNext("#") { return .constant(.error(try error())) }
    let sheets = definitions.sheets(named: name)
    let term = try cells(in: sheets)
    guard sheets == nil else { return term }
    return .unknown(
      name.contains("[") || name.contains("#")
        ? "reads another file" : "reads the sheet '\(name.abridged)', which is not there")
  }

  private mutating func cells(in sheets: ClosedRange<Int>?) throws -> Term {
    let token = try next()
    if let first = relative(token) {
      let other = rest.dropFirst().first.flatMap(relative)
      if isNext(":"), let last = other, (first.row == nil) == (last.row == nil),
        (first.column == nil) == (last.column == nil)
      {
        _ = try (next(), next())
        return .cells(sheets: sheets, first, last)
      }
      if first.isCell { return .cells(sheets: sheets, first, first) }
    }
    guard let first = token.first, first.isLetter || !first.isASCII || first == "_" || first == "\\" else {
      throw Malformed()
    }
    let word = Self.word(token)
    guard rest.first?.startIndex == end else { return .name(word.lowercased(), sheet: sheets?.lowerBound) }
    if take("(") { return call(word.uppercased(), try arguments()) }
    guard isNext("[") else { return .name(word.lowercased(), sheet: sheets?.lowerBound) }
    return .table(TableReference(table: word.lowercased(), brackets: try next()))
  }

  private func relative(_ token: Token) -> CellReference? {
    text.reference(in: token)?.shifted(rows: 1 - origin.number, columns: -origin.column.index)
  }

  private mutating func arguments() throws -> [Term] {
    guard !take(")") else { return [] }
    var terms: [Term] = []
    repeat { terms.append(isNext(",") || isNext(")") ? .omitted : try expression()) } while take(",")
    try expect(")")
    return terms
  }

  /// The arguments of a function that is not known are kept, since the formula rests on them all the same.
  private mutating func call(_ name: String, _ arguments: [Term]) -> Term {
    calls.insert(name)
    guard let function = Function.named(name) else { return .union([.unknown("calls \(name.abridged)")] + arguments) }
    guard function.takes(arguments.count) else {
      return .union([.unknown("calls \(name) with \(arguments.count.counted("argument"))")] + arguments)
    }
    return .call(function, arguments)
  }

  /// It bounds the depth of the tree, and so of all that walks it.
  private mutating func descend() throws {
    levels += 1
    guard levels <= Self.mostLevels else { throw Malformed() }
  }

  private static func word(_ token: Token) -> String { String(decoding: token, as: UTF8.self) }
  private static func name(_ token: Token) -> String { token.first == "'" ? FormulaText.unquoted(token) : word(token) }

  /// Each of the signs is a token.
  private func isNext(_ signs: String) -> Bool { rest.starts(with: signs.utf8) { $0.first == $1 } }

  private mutating func next() throws -> Token {
    guard let token = rest.popFirst() else { throw Malformed() }
    end = token.endIndex
    return token
  }

  private mutating func take(_ sign: String) -> Bool { isNext(sign) && (try? next()) != nil }

  private mutating func expect(_ sign: String) throws {
    guard take(sign) else { throw Malformed() }
  }
}
