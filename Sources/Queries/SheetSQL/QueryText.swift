import SheetBase
import SheetPlatform
import SheetSQLite

/// The checks that a query is one SELECT, and the words for one that SQLite refuses.
struct QueryText {
  private static let firstWords: Set<String> = ["select", "with", "values"]
  private static let wordsOfExplain: Set<String> = ["explain", "query", "plan"]
  private static let mostListed: Int = 6

  let text: String
  let isExplained: Bool

  /// Some statements act as soon as they are prepared, so this comes before that.
  init(_ text: String) throws {
    self.text = text
    let tokens = QueryToken.all(in: text).drop { $0.isAmong([";"]) }
    guard let first = tokens.first else { throw Failure("the query is empty") }
    isExplained = first.isAmong(["explain"])
    let start = isExplained ? tokens.drop { $0.isAmong(Self.wordsOfExplain) } : tokens
    guard start.first?.isAmong(Self.firstWords) ?? false else {
      throw Failure(
        "a query can only read, and starts with SELECT or WITH, not '\(start.first?.source.abridged ?? "")'")
    }
  }

  func check(_ statement: Statement) throws {
    guard statement.isReadOnly, statement.columnCount > 0 else { throw Failure("a query can only read") }
    guard QueryToken.all(in: statement.rest).allSatisfy({ $0.isAmong([";"]) }) else {
      throw Failure("a query is one statement, but '\(statement.rest.trimmed.abridged)' follows")
    }
  }

  func mentions(_ name: String) -> Bool { text.lowercased().contains(name.lowercased()) }

  func quotes(_ name: String) -> Bool { text.contains(name.quotedAsName) }

  /// `columns` are those of the tables that the query names.
  func explain(_ error: SQLiteError, tables: [String], columns: [String]) -> Failure {
    if let table = error.missingTable {
      return Failure("no table named '\(table.abridged)'\(Self.hint(for: table, among: tables, lists: true))")
    }
    guard let column = error.missingColumn else { return Failure("\(error)\(place(of: error))") }
    // What comes before a dot is a table, unless a column has it in its name.
    let isDottedName = columns.contains { $0.lowercased() == column.lowercased() }
    let own = isDottedName ? column : String(column.split(separator: ".").last ?? "")
    let isMeantAsText = quotes(column)
    let hint =
      Self.hint(for: own, among: columns, lists: false) + (isMeantAsText ? " (a text takes single quotes)" : "")
    return Failure("no column named '\(column.abridged)'\(hint)")
  }

  private func place(of error: SQLiteError) -> String {
    guard (0..<text.utf8.count).contains(error.offset) else { return "" }
    return ", at '\(String(decoding: text.utf8.dropFirst(error.offset), as: UTF8.self).abridged)'"
  }

  private static func hint(for name: String, among names: [String], lists: Bool) -> String {
    let suggestion = name.nearest(among: names).map { "; did you mean '\($0.abridged.writtenInSQL)'?" }
    guard lists, (1...mostListed).contains(names.count) else { return suggestion ?? "" }
    return (suggestion ?? ".") + " There are " + names.map(\.abridged.writtenInSQL).joined(separator: ", ")
  }
}

extension String {
  /// A name as it has to be typed in a query.
  package var writtenInSQL: String { self == asPlainWord && !(first?.isNumber ?? true) ? self : quotedAsName }
}

extension Character {
  package var isInSQLName: Bool { isLetter || isNumber || self == "_" }
}

extension SQLiteError {
  var missingTable: String? { subject(after: "no such table: ") }
  var missingFunction: String? { subject(after: "no such function: ") }
  var missingColumn: String? { subject(after: "no such column: ") }
}
