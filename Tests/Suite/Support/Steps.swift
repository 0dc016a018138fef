import SheetDocument
import SheetOptions
import SheetQuery
import SheetTable
import SheetWork

extension Table {
  /// With no step yet.
  var unasked: QueryResult { QueryResult(Document(name: "table", table: self)) }

  /// The rows that some flags leave of it.
  func applying(_ arguments: [String]) throws -> Relation { try unasked.applying(arguments).relation }
}

extension QueryResult {
  /// The result of other flags, which builds on this one.
  func applying(_ arguments: [String]) throws -> QueryResult {
    try updated(for: Settings(arguments: arguments).view, WorkHandle())
  }
}

extension ViewOptions {
  /// The flags that give it, as one text.
  var flags: String { arguments.joined(separator: " ") }
}
