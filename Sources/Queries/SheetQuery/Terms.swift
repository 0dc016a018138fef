import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// Keys and arguments, each of which is a column or an expression, as columns of one table.
package struct Terms {
  private static let operatorWords: Set<String> = ["+", "-", "*", "/", "%", "in", "is", "between", "contains"]

  /// The source, with a further column for each expression.
  package let table: any Table
  private var columns: [String: ColumnID] = [:]
  private let expressions: [String]

  package init(_ terms: [String], in source: any Table, matching: TextPattern.Options, _ work: WorkHandle) throws {
    var expressions: [String] = []
    for term in terms.withoutRepeats() {
      do {
        columns[term] = try source.schema.column(named: term)
      } catch  where Self.resemblesExpression(term) || Self.parses(term, in: source) {
        expressions.append(term)
      }
    }
    self.expressions = expressions
    guard !expressions.isEmpty else {
      table = source
      return
    }
    let definitions = expressions.map { ColumnDefinition(name: $0.trimmed, source: $0) }
    let computed = try ComputedTable(source, adding: definitions, matching: matching, work)
    table = computed
    for (term, column) in zip(expressions, computed.addedColumns) { columns[term] = column }
  }

  /// `term` is one of those that it was made from.
  package subscript(term: String) -> ColumnID {
    guard let column = columns[term] else { preconditionFailure("only the given terms are looked up") }
    return column
  }

  /// A column's own name, or an expression as it was typed.
  package func name(of term: String) -> String { table.schema[self[term]].name }

  /// As an expression over the source has to write it.
  package func operand(_ term: String) -> String {
    guard expressions.contains(term) else { return ColumnName.written(name(of: term)) }
    return Expression.call(in: term) == nil ? "(\(term))" : term
  }

  private static func parses(_ term: String, in table: any Table) -> Bool {
    (try? ExpressionParser.parse(term, schema: table.schema, needsTest: false))?.parts.isEmpty == false
  }

  /// Anything else is a mistyped name, and is best refused as one.
  private static func resemblesExpression(_ term: String) -> Bool {
    guard ColumnName.bracketed(at: term.trimmed[...])?.count != term.trimmed.count else { return false }
    let words = term.split(whereSeparator: \.isWhitespace).map { $0.lowercased() }
    return term.contains(where: "(<>=~".contains) || words.contains(where: operatorWords.contains)
  }
}

extension WorkHandle {
  /// Runs a check that is to cost no time. Nil where `body` could not go on without reading rows.
  package static func withoutReading<Result>(_ body: (WorkHandle) throws -> Result) throws -> Result? {
    let work = WorkHandle(signal: ProgressSignal())
    work.stop()
    do {
      return try body(work)
    } catch is Stopped {
      return nil
    }
  }
}

extension Expression {
  /// The columns that a test names. Nil where it is no test of `table`.
  package static func columns(inTest source: String, of table: any Table) -> [ColumnID]? {
    try? Expression(source, table: table).columns
  }

  /// Puts the names together again, such as a pivot's `bin(x, 10)`, that were split at a comma between arguments.
  package static func joiningCalls(_ parts: [String]) -> [String] {
    var joined: [String] = []
    var rest = parts[...]
    while let first = rest.first {
      let hasCall = zip(first, first.dropFirst()).contains { $0.isLetter && $1 == "(" }
      let ends = hasCall ? rest.indices : rest.startIndex..<rest.startIndex
      let end = ends.first { closesEveryCall(rest[...$0].joined(separator: ",")) } ?? rest.startIndex
      joined.append(rest[...end].joined(separator: ","))
      rest = rest[(end + 1)...]
    }
    return joined
  }

  private static func closesEveryCall(_ text: String) -> Bool {
    guard let last = marks(in: text).last else { return true }
    return text[last.index] == ")" && last.depth == 0
  }
}
