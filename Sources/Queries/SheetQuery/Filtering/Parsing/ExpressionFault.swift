import SheetBase
import SheetTable

extension Expression {
  /// A fault in an expression, and the character, from 0, at which it is.
  package struct Fault: Error, CustomStringConvertible {
    package let source: String
    package let place: Int
    package let cause: String
    /// Where that is the cause.
    var unknownColumn: UnknownColumn?
    /// Where `source` can be meant in two ways: the whole of it, with this part spelled so that it is a literal.
    package internal(set) var literalSpelling: String?

    /// At the start of `part`, which lies in the whole source.
    init(_ cause: String, at part: Substring) {
      source = part.base
      place = part.base[..<part.startIndex].count
      self.cause = cause
    }

    package var description: String {
      let shownBefore = 30
      let before = source.prefix(place)
      let after = String(source.dropFirst(place))
      let ellipsis = before.count > shownBefore ? "…" : ""
      let excerpt = "\(ellipsis)\(before.suffix(shownBefore))▶\(after.abridged)"
      return "\(cause), at character \(place + 1): \(excerpt)"
    }
  }

  func fault(_ cause: String) -> Fault { Fault(cause, at: text) }

  /// For a literal that can be meant in two ways. `literal` takes its place in the fault's `literalSpelling`.
  func ambiguity(_ cause: String, asLiteral literal: String) -> Fault {
    var fault = fault(cause)
    fault.literalSpelling = text.base[..<text.startIndex] + literal + text.base[text.endIndex...]
    return fault
  }

  /// Lets `read` make something of this literal, and places here whatever that throws.
  func readingLiteral<Result>(needed: String = "a literal", _ read: (String) throws -> Result) throws -> Result {
    guard let literal else { throw fault("expected \(needed)") }
    do {
      return try read(literal)
    } catch let fault as Fault {
      throw fault
    } catch {
      throw fault("\(error)")
    }
  }

  /// Where it is a column's name in quotes, as SQL would write it, that name as an expression has to.
  func quotedColumn(in schema: Schema) -> String? {
    guard case .literal(let name, .text) = form, schema.columns.contains(where: { $0.name == name }) else { return nil }
    return ColumnName.writtenAsOperand(name)
  }

  /// For a message.
  var excerpt: String { String(text).trimmed.abridged }
}
