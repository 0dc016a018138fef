import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// The one table of JSON records, or those of an object that holds arrays of them.
package struct JSONSource: Source {
  /// How far a first value is followed, to see whether it is one record of many and which arrays it holds.
  private static let reach: Int = 8 << 20
  /// A later array is the data if it has so many times the rows of any other.
  private static let dominance: Int = 5

  /// The usual distance between the checkpoints of an index.
  package var blockSize: Int = 128 << 10
  private let opening: Opening
  private let input: JSONInput
  /// Nil for an object that holds the tables.
  private let framing: Framing?
  private let outline: Locked<DocumentSurvey>?

  package init(_ opening: Opening) throws {
    self.opening = opening
    var guess = try JSONLayoutGuess(opening)
    let layout = try guess.layout(reach: Self.reach) ?? .values(.lines)
    var input = guess.input
    switch layout {
    case .values(let kind):
      framing = Framing(kind: kind, start: input.start)
      outline = nil
    case .array(let kind, let found):
      framing = Framing(kind: kind, start: found.start)
      outline = Locked(found)
    case .object(var found):
      let hasColumns = try Self.withLexer(for: found.start..<found.start + JSONInput.headSize, of: input) {
        TableInObject.startsWithColumn($0)
      }
      try input.advance(&found) {
        ($0.hasRecordsByKey && !hasColumns) || Self.isListed(opening.options.sheet ?? "1", in: $0)
      }
      let kind = try Self.framingOfRecords(in: found, of: &input, opening.work)
      let start = kind == .members ? found.start : input.start
      framing = kind.map { Framing(kind: $0, start: start) }
      switch kind {
      case nil: outline = Locked(found)
      case .members: outline = Locked(DocumentSurvey(input.source, start: found.start, container: .object))
      default: outline = nil
      }
    }
    self.input = input
  }

  /// Nil for an object that holds its tables as arrays of records. One that has to be rewritten becomes the input.
  private static func framingOfRecords(in object: DocumentSurvey, of input: inout JSONInput, _ work: WorkHandle) throws
    -> Framing.Kind?
  {
    guard object.hasRecordsByKey || object.lists.allSatisfy({ $0.name == "columns" }) else { return nil }
    let plain: Framing.Kind? = object.hasRecordsByKey ? .members : object.lists.isEmpty ? .stream : nil
    guard object.isDone, object.failure == nil, let end = object.end else { return plain }
    try MemoryBudget(for: "reading this JSON whole").take(end - object.start)
    let found: (table: TableInObject, records: Spool?)? = try withLexer(for: object.start..<end, of: input) { lexer in
      try TableInObject(lexer).flatMap { plain == nil && !$0.hasNames ? nil : $0 }.map {
        ($0, try RecordRewriter.records(of: $0, lexer, work))
      }
    }
    guard let found else { return plain }
    guard let records = found.records else { return .members }
    input.replace(
      by: records,
      notice: Notice.routine("the object has the table's columns", remedy: "--format jsonl makes the whole one row"))
    return .array
  }

  private static func withLexer<Result>(for range: Range<Int>, of input: JSONInput, _ body: (Lexer) throws -> Result)
    throws -> Result
  {
    let bytes = Buffer<UInt8>()
    try input.source.read(range, into: bytes)
    return try withExtendedLifetime(bytes) { try body(Lexer(bytes)) }
  }

  private var lists: [DocumentSurvey.List] { outline?.with { $0.lists } ?? [] }

  /// More appear once a long array has been read to its end.
  package var entries: [TableEntry] { ColumnName.madeUnique(lists.map(\.name)).map { TableEntry(name: $0) } }

  package var defaultIndex: Int {
    let lists = lists
    if let index = lists.firstIndex(where: { $0.name.lowercased() == "data" }) { return index }
    let dominant = lists.indices.first { index in
      lists.indices.allSatisfy { $0 == index || lists[$0].rows * Self.dominance <= lists[index].rows }
    }
    return dominant ?? 0
  }

  package func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    var opener = TableOpener(
      input: input.continued(by: work), framing: framing ?? Framing(kind: .array, start: lists[index].start),
      outline: outline, opening: opening, blockSize: blockSize)
    if framing == nil, lists.count == 1, opening.options.sheet == nil {
      let name = lists[index].name.abridged
      opener.notices = [
        Notice.routine("the rows are those of '\(name)'", remedy: "--format jsonl shows the whole object")
      ]
    }
    if framing?.kind == .members {
      opener.notices = [
        Notice.routine("each key of the object is a row", remedy: "--format jsonl makes the whole one row")
      ]
    }
    return try opener.open(work)
  }

  private static func isListed(_ wanted: String, in outline: DocumentSurvey) -> Bool {
    let isNumber = Int(wanted).map { $0 <= outline.lists.count } ?? false
    return isNumber || outline.lists.contains { $0.name.lowercased() == wanted.trimmed.lowercased() }
  }
}
