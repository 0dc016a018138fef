import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// A column to compute, as it was typed. It names its operands, so that it outlives a reload.
package struct ColumnDefinition: Equatable, Sendable, CustomStringConvertible {
  package var name: String
  package var source: String
  /// The type to read its values by, in place of the expression's own.
  package var kind: ValueType.Kind?

  package init(name: String, source: String) {
    self.name = name
    self.source = source
  }

  /// From `NAME = EXPR`. A name that holds `=` needs brackets.
  package init(parsing text: String) throws {
    guard let (name, source) = Self.parts(of: text), !name.isEmpty, !source.allSatisfy(\.isWhitespace) else {
      throw Failure("expected NAME = EXPR, as in 'total = price * qty', not '\(text.abridged)'")
    }
    self.init(name: name, source: String(source).trimmed)
  }

  /// The name, and all that follows its `=`. Nil where there is none, or it is part of a test.
  package static func parts(of text: String) -> (name: String, source: Substring)? {
    let start = text.drop(while: \.isWhitespace)
    let bracketed = ColumnName.bracketed(at: start)
    let written = bracketed ?? start.prefix { $0 != "=" }
    let rest = start[written.endIndex...].drop(while: \.isWhitespace)
    guard rest.first == "=", !rest.hasPrefix("=="), bracketed != nil || !startsTest(written) else { return nil }
    return (ColumnName.unbracketed(String(written).trimmed).trimmed, rest.dropFirst())
  }

  /// As what stands before the `=` of `a >= 1` and of `if(a = 1, b, c)` does.
  private static func startsTest(_ text: Substring) -> Bool {
    let leavesCallOpen = text.count { $0 == "(" } > text.count { $0 == ")" }
    return leavesCallOpen || text.last == "!" || text.contains { "<>~".contains($0) }
  }

  package var description: String { "\(ColumnName.written(name)) = \(source)" }
}
