import SheetBase
import SheetTable

/// A `--where` expression, with its columns found but its literals not yet read: that takes the columns' types.
package indirect enum Expression: Sendable {
  package enum Operator: String, CaseIterable, Sendable {
    case atMost = "<="
    case atLeast = ">="
    case unequal = "!="
    case equal = "="
    case less = "<"
    case greater = ">"
    case matches = "~"
    case contains
    /// The same spelling, whatever the column's type.
    case spelled = "is"

    /// Whether it reads values by their column's type, and not as they are spelled.
    var isTyped: Bool { ![.matches, .contains, .spelled].contains(self) }

    /// Whether it is written in letters, and not as a symbol.
    var isWord: Bool { self == .contains || self == .spelled }
  }

  case all([Expression])
  case any([Expression])
  case not(Expression)
  case isEmpty(ColumnID)
  case compare(ColumnID, Operator, literal: String, offset: Int)
  case compareColumns(ColumnID, Operator, ColumnID)

  /// A fault in an expression, and the character, from 0, at which it is.
  package struct Fault: Error, CustomStringConvertible {
    package let source: String
    package let place: Int
    package let cause: String
    /// Where that is the cause.
    var unknownColumn: UnknownColumn?

    package var description: String {
      let shownBefore = 30
      let before = source.prefix(place)
      let after = String(source.dropFirst(place))
      let ellipsis = before.count > shownBefore ? "…" : ""
      let excerpt = "\(ellipsis)\(before.suffix(shownBefore))▶\(after.abridged)"
      return "\(cause), at character \(place + 1): \(excerpt)"
    }
  }

  package init(_ source: String, table: any Table) throws {
    var parser = ExpressionParser(source: source, schema: table.schema)
    self = try parser.parse()
  }

  /// As a literal, with its quotes doubled.
  package static func quoted(_ text: String) -> String { "'" + text.replacing("'", with: "''") + "'" }

  /// Whether what was typed at the filter prompt is meant as an expression: it is one, or it starts like one.
  package static func isIntended(by source: String, table: any Table) -> Bool {
    var parser = ExpressionParser(source: source, schema: table.schema)
    return parser.startsLikeComparison() || (try? Expression(source, table: table)) != nil
  }

  /// Why `source` is no expression, if it looks enough like one that whoever typed it may have meant it so.
  package static func fault(inLookalike source: String, table: any Table) -> Fault? {
    guard resemblesComparison(source, schema: table.schema) else { return nil }
    do {
      _ = try Expression(source, table: table)
      return nil
    } catch {
      return error as? Fault
    }
  }

  /// It has an operator somewhere, or it is a column and then words, as in `qty between 1 and 5`.
  private static func resemblesComparison(_ source: String, schema: Schema) -> Bool {
    let words = source.split(whereSeparator: \.isWhitespace).map { $0.lowercased() }
    let innerWords = words.dropFirst().dropLast()
    let hasOperator = Operator.allCases.contains {
      $0.isWord ? innerWords.contains($0.rawValue) : source.contains($0.rawValue)
    }
    let startsWithColumn = schema.columns.contains { $0.name.lowercased() == words.first }
    return hasOperator || (startsWithColumn && !innerWords.isEmpty)
  }

  var columns: [ColumnID] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.columns)
    case .not(let part): part.columns
    case .isEmpty(let column), .compare(let column, _, _, _): [column]
    case .compareColumns(let left, _, let right): [left, right]
    }
  }

  /// The columns whose types decide the result.
  var typedColumns: [ColumnID] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.typedColumns)
    case .not(let part): part.typedColumns
    case .isEmpty(let column): [column]
    case .compare(let column, let comparison, _, _):
      comparison.isTyped ? [column] : []
    case .compareColumns(let left, _, let right): [left, right]
    }
  }
}
