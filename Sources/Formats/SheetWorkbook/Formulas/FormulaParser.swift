import SheetBase
import SheetTable

/// What a formula's names mean.
package struct FormulaScope: Sendable {
  /// The name of the formula's own sheet, the only one that it can look at.
  package var sheet: String = ""
  /// Formulas by their names in lower case. Their references are those of the cell A1.
  package var names: [String: String] = [:]

  package init() {}
}

/// Reads a `Formula`.
struct FormulaParser {
  private struct Unsupported: Error {}

  private var rest: ArraySlice<FormulaText.Token> = []
  private var anchor: Address
  private let scope: FormulaScope
  /// It bounds the tree, and so the depth of all that walks it, though names may refer to names without end.
  private var termsLeft: Int = FormulaParser.mostTerms

  private static let mostTerms: Int = 200
  private static let longestText: Int = 8192

  /// Nil where it is unsound, too long, or needs another sheet or a function that is not known.
  /// Its references are those of the cell `anchor`.
  static func formula(_ text: String, at anchor: Address, scope: FormulaScope) -> Formula? {
    var parser = FormulaParser(anchor: anchor, scope: scope)
    return try? parser.whole(text, at: anchor)
  }

  private mutating func whole(_ text: String, at start: Address) throws -> Formula {
    guard text.utf8.count <= Self.longestText else { throw Unsupported() }
    let outer = self
    defer {
      rest = outer.rest
      anchor = outer.anchor
    }
    anchor = start
    rest = FormulaText(FormulaText(text.utf8).shown.utf8).tokens.filter { !$0.allSatisfy(\.isBlank) }[...]
    let formula = try expression()
    guard rest.isEmpty else { throw Unsupported() }
    return formula
  }

  private mutating func expression(from precedence: Int = 0) throws -> Formula {
    var left = try term()
    while let sign = Formula.Operator.allCases.first(where: { isNext($0.rawValue) }), sign.precedence >= precedence {
      rest.removeFirst(sign.rawValue.utf8.count)
      left = .operation(sign, left, try expression(from: sign.precedence + 1))
    }
    return left
  }

  private mutating func term() throws -> Formula {
    termsLeft -= 1
    guard termsLeft >= 0 else { throw Unsupported() }
    if take("-") { return .operation(.minus, .constant(.number(0)), try term()) }
    if take("+") { return try term() }
    let value = try operand()
    return take("%") ? .operation(.over, value, .constant(.number(100))) : value
  }

  private mutating func operand() throws -> Formula {
    if take("(") {
      let inner = try expression()
      guard take(")") else { throw Unsupported() }
      return inner
    }
    guard let token = rest.popFirst() else { throw Unsupported() }
    if token.first == .doubleQuote { return .constant(.text(FormulaText.unquoted(token))) }
    let word = token.first == "'" ? FormulaText.unquoted(token) : String(decoding: token, as: UTF8.self)
    if take("!") {
      guard word.lowercased() == scope.sheet.lowercased() else { throw Unsupported() }
      return try term()
    }
    if take("(") { return try call(word.lowercased()) }
    if let first = reference(token), first.isCell || isNext(":") {
      guard take(":") else { return .cells(first, first) }
      guard let last = rest.popFirst().flatMap(reference) else { throw Unsupported() }
      return .cells(first, last)
    }
    if let number = word.withBytes(\.spelledNumber) { return .constant(.number(number)) }
    if let isTrue = Bool(word.lowercased()) { return .constant(.boolean(isTrue)) }
    guard let meaning = scope.names[word.lowercased()] else { throw Unsupported() }
    return try whole(meaning, at: Address(number: 1, column: ColumnID(0)))
  }

  private func reference(_ token: FormulaText.Token) -> CellReference? {
    CellReference(token)?.shifted(rows: 1 - anchor.number, columns: -anchor.column.index)
  }

  private mutating func call(_ name: String) throws -> Formula {
    var arguments: [Formula] = []
    while !take(")") {
      guard arguments.isEmpty || take(",") else { throw Unsupported() }
      arguments.append(try expression())
    }
    guard let function = FormulaFunction(rawValue: name), function.arity.contains(arguments.count) else {
      throw Unsupported()
    }
    return .call(function, arguments)
  }

  /// Each of the signs is a token.
  private func isNext(_ signs: String) -> Bool { rest.starts(with: signs.utf8) { $0.first == $1 } }

  private mutating func take(_ sign: String) -> Bool {
    guard isNext(sign) else { return false }
    rest.removeFirst()
    return true
  }
}
