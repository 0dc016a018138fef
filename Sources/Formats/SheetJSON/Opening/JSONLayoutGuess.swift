import SheetBase
import SheetIO
import SheetTable

/// How an input holds its records.
enum JSONLayout: Sendable {
  /// Lines, or a stream of values, which may be only one.
  case values(Framing.Kind)
  /// One array, or several pages.
  case array(Framing.Kind, DocumentSurvey)
  /// One object, which is a row unless it holds tables.
  case object(DocumentSurvey)
}

/// Tells the layout from the first value and what follows it, or that the input is not JSON.
struct JSONLayoutGuess {
  /// A log is JSON if at least one in so many of its lines is an object.
  private static let mostLinesPerObject: Int = 5
  /// A damaged array of plain values is taken for JSON only if it is good for so many bytes.
  private static let leastGoodLength: Int = 256
  private static let suffixesOfLines: [String] = [".jsonl", ".ndjson"]

  private(set) var input: JSONInput
  private let format: ReadingOptions.Format?
  private let prefersLines: Bool
  private var head: Buffer<UInt8>
  /// Where the first value starts in `head`.
  private var first: Int

  init(_ opening: Opening) throws {
    input = JSONInput(opening)
    try input.decode(as: opening.options)
    format = opening.options.format
    // Only the name can tell a document on one line from a log of one record.
    prefersLines = opening.options.follows || Self.suffixesOfLines.contains { opening.path?.hasSuffix($0) ?? false }
    head = try input.piece(at: input.start)
    first = Lexer(head).skippingBlanks(from: 0)
  }

  private var lexer: Lexer { Lexer(head) }
  private var isArray: Bool { lexer[first] == "[" }
  private var second: Int { lexer.skippingBlanks(from: first + 1) }
  private var isArrayOfObjects: Bool { isArray && lexer[second] == "{" }

  /// The first value is followed for `reach` bytes, and is taken to be the only one if it has not ended by then.
  mutating func layout(reach: Int) throws -> JSONLayout? {
    guard format != .jsonl else { return .values(try isStream() ? .stream : .lines) }
    guard lexer[first].opensContainer else {
      return try surroundedDocument(reach: reach) ?? log() ?? (format == .json ? .values(.stream) : nil)
    }
    let start = input.start + first
    var outline = DocumentSurvey(input.source, start: start, container: isArray ? .array : .object)
    let goal = start + (isArrayOfObjects ? 1 : reach)
    try input.advance(&outline) { $0.offset >= goal }
    guard let fault = outline.fault else { return try isFirstOfLines(outline) ? .values(.lines) : document(outline) }
    if let end = outline.end { return try layout(of: outline, endingAt: end, followedAt: fault.position) }
    if let log = try log() { return log }
    return format == .json || looksLikeJSON(upTo: fault) ? document(outline) : nil
  }

  private mutating func layout(of outline: DocumentSurvey, endingAt end: Int, followedAt next: Int) throws
    -> JSONLayout?
  {
    let follower = try input.source.read(next..<next + 1).first ?? 0
    if isArrayOfObjects, follower == "[" { return document(outline) }
    let isIndented = try hasLineFeed(input.start..<end)
    if isIndented { return follower.opensContainer ? .values(.stream) : document(outline) }
    if let log = try log() { return log }
    if follower == lexer[first], try !hasLineFeed(end..<next), try isStream() { return .values(.stream) }
    let hasOwnLine = try hasLineFeed(end..<next)
    return format == .json || (isArrayOfObjects && hasOwnLine) ? document(outline) : nil
  }

  /// A log keeps its first lines as rows, so they are skipped only before a document.
  private mutating func surroundedDocument(reach: Int) throws -> JSONLayout? {
    guard let lines = Surroundings.leadingLines(of: head.contents) else { return nil }
    var inner = self
    try inner.input.skipSurroundings(lines: lines)
    inner.head = try inner.input.piece(at: inner.input.start)
    inner.first = 0
    guard let layout = try inner.layout(reach: reach) else { return nil }
    if case .values = layout { return nil }
    self = inner
    return layout
  }

  private func document(_ outline: DocumentSurvey) -> JSONLayout {
    guard isArray else { return .object(outline) }
    return .array(isArrayOfObjects ? .pages : .array, outline)
  }

  /// Whether a value that nothing follows yet is more likely to start a log than to be a document.
  private func isFirstOfLines(_ outline: DocumentSurvey) throws -> Bool {
    guard !isArray || (outline.end != nil && !isArrayOfObjects) else { return false }
    let end = outline.end ?? outline.offset
    let awaitsNextLine = try input.isProvisional && hasLineFeed(end..<outline.offset)
    return try (prefersLines || awaitsNextLine) && !hasLineFeed(input.start..<end)
  }

  /// Nil unless enough of the first lines are records.
  private mutating func log() throws -> JSONLayout? {
    let lines = try sample(as: .lines).tally
    if try isStream(against: lines) { return .values(.stream) }
    let isMostlyObjects = lines.objects > 0 && lines.objects * 2 >= lines.rows
    let startsWithObject = lexer[first] == "{" && (try? lexer.endOfValue(at: first)) != nil
    let isOftenObjects = lines.objects * Self.mostLinesPerObject >= lines.rows
    let hasSeveralObjects = lines.objects > 1 && (startsWithObject || isOftenObjects)
    let isMostlyArrays = lines.arrays > 1 && lines.arrays > lines.strayLines * 2
    return isMostlyObjects || hasSeveralObjects || isMostlyArrays ? .values(.lines) : nil
  }

  private mutating func isStream() throws -> Bool { try isStream(against: sample(as: .lines).tally) }

  /// Whether letting values span lines makes records of lines that would be stray, and of most that are left.
  private mutating func isStream(against lines: Tally) throws -> Bool {
    guard lines.strayLines > 0, lexer[first].opensContainer else { return false }
    let stream = try sample(as: .stream)
    var isDamaged = false
    if case .fault(let fault) = stream.stop { isDamaged = fault.cause != .cut }
    let records = stream.tally.objects + stream.tally.arrays
    let gains = records > lines.objects + lines.arrays || (!isDamaged && stream.tally.strayLines < lines.strayLines)
    return gains && records > stream.tally.strayLines
  }

  private mutating func sample(as kind: Framing.Kind) throws -> Run {
    let reader = RunReader(input.source, framing: Framing(kind: kind, start: input.start))
    return try reader.run(from: input.start, goal: input.start + JSONInput.headSize, status: input.source.status)
  }

  /// Whether what comes before the fault is more than a text that starts with a bracket would have by chance.
  private func looksLikeJSON(upTo fault: Fault) -> Bool {
    let lexer = lexer
    let good = lexer.bytes(first, min(lexer.count, fault.position - input.start))
    if fault.cause == .cut, good.contains(UInt8(ascii: ",")) { return true }
    if good.count >= Self.leastGoodLength || fault.cause == .depth { return true }
    let isIndented = lexer.bytes(first, second).contains(.lineFeed)
    if isArray, isIndented, good.contains(UInt8(ascii: ",")) { return true }
    if isArray, lexer[second] == "[" { return (try? lexer.endOfValue(at: second)) != nil }
    let key = isArrayOfObjects ? lexer.skippingBlanks(from: second + 1) : second
    return (isArrayOfObjects || !isArray) && (try? lexer.startOfValue(afterKey: lexer.endOfKey(at: key))) != nil
  }

  private func hasLineFeed(_ range: Range<Int>) throws -> Bool {
    let bytes = Buffer<UInt8>()
    return try stride(from: range.lowerBound, to: range.upperBound, by: JSONInput.headSize).contains { start in
      try input.source.read(start..<min(range.upperBound, start + JSONInput.headSize), into: bytes)
      return bytes.contents.position(of: .lineFeed) != nil
    }
  }
}
