import SheetBase
import SheetPlatform
import SheetSQLite

/// The checks that a query is one SELECT, and the words for one that SQLite refuses.
struct QueryText {
  private static let firstWords: Set<String> = ["select", "with", "values"]
  private static let mostListed: Int = 6

  let text: String

  /// Some statements act as soon as they are prepared, so this comes before that.
  init(_ text: String) throws {
    self.text = text
    let start = Self.withoutLeadingBlanks(text[...])
    guard !start.isEmpty else { throw Failure("the query is empty") }
    let word = String(start.prefix(while: \.isLetter))
    guard Self.firstWords.contains(word.lowercased()) else {
      throw Failure("a query can only read, and starts with SELECT or WITH, not '\(String(start).abridged)'")
    }
  }

  func check(_ statement: Statement) throws {
    guard statement.isReadOnly, statement.columnCount > 0 else { throw Failure("a query can only read") }
    let rest = Self.withoutLeadingBlanks(statement.rest[...])
    guard rest.isEmpty else { throw Failure("a query is one statement, but '\(String(rest).abridged)' follows") }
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
    guard let nearest = name.nearest(among: names) else { return "" }
    let suggestion = "; did you mean '\(written(nearest))'?"
    guard lists, (2...mostListed).contains(names.count) else { return suggestion }
    return suggestion + " There are " + names.map(written).joined(separator: ", ")
  }

  /// As it would have to be typed.
  static func written(_ name: String) -> String {
    let isPlain = name == name.asPlainWord && !(name.first?.isNumber ?? true)
    return isPlain ? name.abridged : name.abridged.quotedAsName
  }

  /// Comments and semicolons count as blanks.
  static func withoutLeadingBlanks(_ text: Substring) -> Substring {
    var rest = text
    while true {
      rest = rest.drop { $0.isWhitespace || $0 == ";" }
      if rest.hasPrefix("--") {
        rest = rest.drop { !$0.isNewline }
      } else if rest.hasPrefix("/*") {
        rest = rest[(rest.dropFirst(2).firstRange(of: "*/")?.upperBound ?? rest.endIndex)...]
      } else {
        return rest
      }
    }
  }
}

extension SQLiteError {
  var missingTable: String? { subject(after: "no such table: ") }
  var missingColumn: String? { subject(after: "no such column: ") }
}
