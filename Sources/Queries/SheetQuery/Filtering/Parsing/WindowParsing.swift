import SheetBase
import SheetTable

/// The calls that read many rows, and the keys after `per`.
extension ExpressionParser {
  /// An added column, with the keys of the groups that its windows are over.
  mutating func parseColumn() throws -> (expression: Expression, keys: [Expression]) {
    let expression = try parseAny()
    let start = scanner
    guard scanner.take(word: "per") else { return (try finishing(expression, needsTest: false), []) }
    guard !expression.windows.isEmpty else {
      let named = expression.columns.map { schema[$0].name }.first { $0.contains("(") }
      let hint =
        named.map { "; \($0.abridged) is a column here, as in sum(\($0.abridged))" } ?? ", as in sum(x) per city"
      throw start.fault("per needs a figure, or a function such as rank or share\(hint)")
    }
    scope = .row
    scanner.isInList = true
    var keys: [Expression] = []
    repeat { keys += try takeColumns() ?? [parseAny()] } while scanner.take(",")
    guard scanner.next == nil else { throw fault(expecting: "a comma") }
    return (expression, keys)
  }

  /// A bare `count` is the figure, unless an added column can mean a column by it.
  func isCountOfRows(_ word: Substring) -> Bool {
    guard word.lowercased() == "count", scope != .row else { return false }
    return scope == .group || (try? schema.column(named: String(word))) == nil
  }

  /// What follows `name`, which has been taken. Nil where that is no window.
  mutating func parseWindow(named name: Substring) throws -> Expression? {
    guard scanner.next == "(" else {
      return isCountOfRows(name) ? Expression(.window(WindowCall(.figure(.count), of: nil)), text: name) : nil
    }
    guard let function = WindowFunction.named(name) else { return nil }
    let start = scanner
    do {
      return try parseCall(of: function, name: name)
    } catch let fault as Expression.Fault {
      // A table that was once a pivot has columns such as `sum(amount)`, and no `amount`.
      scanner = start
      guard let end = Expression.endOfItem(in: scanner.rest.dropFirst(), atCommas: false) else { throw fault }
      let whole = name.base[name.startIndex...end]
      guard let column = try? schema.column(named: String(whole)) else { throw fault }
      scanner.advance(past: whole)
      return Expression(.column(column), text: whole)
    }
  }

  private mutating func parseCall(of named: WindowFunction, name: Substring) throws -> Expression {
    guard scope == .column || (scope == .group && named.isFigure) else {
      let call = "\(named.name)(\(named == .row ? "" : "…"))"
      throw Expression.Fault("\(call) reads many rows; --add 'x = \(call)' makes a column of it to use here", at: name)
    }
    try countOperations(1)
    let outer = scope
    defer { scope = outer }
    if scope == .group { scope = .row }
    var arguments: [Expression] = []
    if !takeEmptyList(), !(named == .figure(.count) && scanner.take("(*)")) {
      arguments = try parseList { parser, index in
        var ahead = parser
        guard index == 0, let columns = ahead.takeColumns(), columns.count == 1 else { return try parser.parseAny() }
        parser = ahead
        return columns[0]
      }
    }
    let text = scanner.taken(since: name.base[name.startIndex...])
    guard named.argumentCounts.contains(arguments.count) else {
      throw Expression.Fault("expected \(named.usage)", at: text)
    }
    let percentile = try arguments[ifPresent: 1]?.readingLiteral(needed: "a percent", Aggregate.Function.init(percent:))
    return Expression(.window(WindowCall(percentile.map { .figure($0) } ?? named, of: arguments.first)), text: text)
  }

  /// As in any list of columns, a name that is a whole item needs no brackets. Nil where the item is no name.
  private mutating func takeColumns() -> [Expression]? {
    let item = scanner.rest[..<(Expression.endOfItem(in: scanner.rest, atCommas: true) ?? scanner.rest.endIndex)]
    let name = String(item).trimmed
    guard Self.kind(ofBare: name[...]) == nil, let columns = try? schema.columns(named: [name], isLenient: false) else {
      return nil
    }
    scanner.advance(past: item)
    return columns.map { Expression(.column($0), text: item) }
  }
}
