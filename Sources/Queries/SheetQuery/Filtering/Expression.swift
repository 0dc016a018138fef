import SheetTable
import SheetValues

/// A test or a value, with its columns found but its types not yet checked: those may change as more is read.
package struct Expression: Sendable {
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

    /// For the same test with its sides swapped.
    var mirrored: Operator { [.less: .greater, .greater: .less, .atMost: .atLeast, .atLeast: .atMost][self] ?? self }

    /// Whether it is written in letters, and not as a symbol.
    var isWord: Bool { self == .contains || self == .spelled }
  }

  enum Arithmetic: Character {
    case plus = "+"
    case minus = "-"
    case times = "*"
    case over = "/"
    case remainder = "%"
  }

  indirect enum Form {
    case all([Expression])
    case any([Expression])
    case not(Expression)
    case isEmpty(Expression)
    case compare(Expression, Operator, Expression)
    case among(Expression, literals: [Expression])
    /// A boolean value that stands as a test.
    case holds(Expression)
    case column(ColumnID)
    /// After a test's operator it is read by the type of the other side, whatever its own.
    case literal(String, ValueType.Kind)
    case negative(Expression)
    case arithmetic(Expression, Arithmetic, Expression)
    case call(Call)
    case window(WindowCall)
  }

  let form: Form
  /// The part of the source that it was read from.
  let text: Substring

  /// A test, as `--where` takes it.
  package init(_ source: String, table: any Table) throws {
    self = try ExpressionParser.parse(source, schema: table.schema, needsTest: true)
  }

  init(_ form: Form, text: Substring) {
    self.form = form
    self.text = text
  }

  /// As a literal, with its quotes doubled.
  package static func quoted(_ text: String) -> String { "'" + text.replacing("'", with: "''") + "'" }

  package var isTest: Bool {
    switch form {
    case .all, .any, .not, .isEmpty, .compare, .among, .holds: true
    case .column, .literal, .negative, .arithmetic, .call, .window: false
    }
  }

  /// Nil unless it is a column and no more.
  var column: ColumnID? {
    guard case .column(let column) = form else { return nil }
    return column
  }

  /// Nil unless it is a literal and no more.
  var literal: String? {
    guard case .literal(let text, _) = form else { return nil }
    return text
  }

  /// Nil unless it is a call and no more.
  var call: Call? {
    guard case .call(let call) = form else { return nil }
    return call
  }

  var parts: [Expression] {
    switch form {
    case .all(let parts), .any(let parts): parts
    case .call(let call): call.arguments
    case .window(let window): [window.argument].compactMap(\.self)
    case .not(let part), .isEmpty(let part), .among(let part, _), .holds(let part), .negative(let part): [part]
    case .compare(let left, _, let right), .arithmetic(let left, _, let right): [left, right]
    case .column, .literal: []
    }
  }

  var columns: [ColumnID] { column.map { [$0] } ?? parts.flatMap(\.columns) }

  /// Each comes after those in its argument.
  var windows: [WindowCall] {
    guard case .window(let window) = form else { return parts.flatMap(\.windows) }
    return parts.flatMap(\.windows) + [window]
  }

  /// The columns whose types decide the result.
  var typedColumns: [ColumnID] {
    if let column { return [column] }
    let typedParts = takesSpellings ? parts.filter { $0.column == nil } : parts
    return typedParts.flatMap(\.typedColumns)
  }

  private var takesSpellings: Bool {
    switch form {
    case .compare(_, let comparison, _): !comparison.isTyped
    case .call(let call): call.function.takesText
    default: false
    }
  }
}
