import SheetBase
import SheetIO
import SheetPlatform
import SheetTable

/// Goes through one document a piece at a time, checks it, and lists the arrays of objects that its objects hold.
struct DocumentSurvey: Sendable {
  struct List: Sendable {
    /// The keys that lead to it, with dots between them.
    let name: String
    /// The offset of its bracket.
    let start: Int
    /// Its elements so far.
    var rows: Int = 0
  }

  /// An object or an array that is still open.
  private struct Frame {
    let container: Lexer.Container
    let start: Int
    let path: [String]
  }

  static let mostLists: Int = 1000
  private static let mostFacts: Int = 200
  private static let longestFact: Int = 1000
  private static let pieceSize: Int = 64 << 10

  /// The offset of the document's first bracket.
  let start: Int
  private(set) var lists: [List] = []
  /// The plain values that lie outside arrays.
  private(set) var facts: [Fact] = []
  /// How far it has come.
  private(set) var offset: Int
  /// Where the document ends.
  private(set) var end: Int?
  /// Its position is an offset in the source.
  private(set) var fault: Fault?
  private(set) var failure: Failure?
  private(set) var isDone: Bool = false
  /// The size of the source when it last had too little to go on.
  private(set) var exhaustedAt: Int?
  private let source: any ByteSource
  private var frames: [Frame]
  private var unlisted: Int = 0
  /// How many of the document's first members are objects, before any that is not.
  private var leadingObjects: Int = 0
  private var hasOtherMember: Bool = false
  private var wantedLength: Int = pieceSize

  init(_ source: any ByteSource, start: Int, container: Lexer.Container) {
    self.source = source
    self.start = start
    offset = start
    frames = [Frame(container: container, start: start, path: [])]
  }

  /// Whether the document's keys are data, each with a record.
  var hasRecordsByKey: Bool { leadingObjects > KeySurvey.mostKeys }

  var notices: [Notice] {
    guard unlisted > 0 else { return [] }
    return [Notice("only the first \(Self.mostLists.grouped) arrays of objects are tabs; \(unlisted.grouped) are not")]
  }

  /// Skips what is left of an array or an object that a table has read.
  mutating func leave(_ range: Range<Int>) {
    guard frames.last?.start == range.lowerBound || (frames.isEmpty && offset < range.upperBound) else { return }
    // The pages that follow a first array looked like a surplus.
    fault = nil
    failure = nil
    isDone = false
    exhaustedAt = nil
    offset = range.upperBound
    closeFrame()
  }

  /// False if there was nothing to do until more input comes.
  mutating func advance() -> Bool {
    let status = source.status
    guard !isDone, exhaustedAt != status.size || status.phase == .done else { return false }
    do {
      try readPiece(status)
    } catch {
      fault = error as? Fault
      failure = (try? fault?.failure(in: source)) ?? Failure(error)
      isDone = true
    }
    return true
  }

  private mutating func readPiece(_ status: SourceStatus) throws {
    let bytes = Buffer<UInt8>()
    defer { withExtendedLifetime(bytes) {} }
    let origin = offset
    let range = origin..<min(status.size, origin + wantedLength)
    try source.read(range, into: bytes)
    guard bytes.count == range.count else { throw Failure.inputChanged }
    let lexer = Lexer(bytes)
    do {
      while let frame = frames.last { try readItem(of: frame, lexer, origin: origin) }
      let next = lexer.skippingBlanks(from: offset - origin)
      offset = origin + next
      let isOnlyFenceLeft = range.upperBound == status.size && Surroundings.isClosing(lexer.all.part(from: next))
      throw Fault(.surplus, at: isOnlyFenceLeft ? lexer.count : next)
    } catch let fault as Fault where fault.position < lexer.count {
      throw fault.moved(by: origin)
    } catch {
      try askForMore(after: range, status)
    }
  }

  private mutating func askForMore(after range: Range<Int>, _ status: SourceStatus) throws {
    let pending = range.upperBound - offset
    guard pending <= Limit.rowBytes else {
      throw Failure("the value at byte \(offset.grouped) is over the limit of 64 MiB")
    }
    wantedLength = (pending * 4).clamped(Self.pieceSize, Limit.rowBytes + 1)
    guard range.upperBound == status.size else { return }
    exhaustedAt = status.size
    guard status.phase == .done else { return }
    guard frames.isEmpty else { throw Fault(.cut, at: status.size) }
    failure = status.failure
    isDone = true
  }

  /// It changes nothing unless all of the item is there. The bytes start at `origin` in the source.
  private mutating func readItem(of frame: Frame, _ lexer: Lexer, origin: Int) throws(Fault) {
    let item =
      offset == frame.start
      ? lexer.firstItem(of: frame.container, at: offset - origin)
      : try lexer.nextItem(of: frame.container, after: offset - origin)
    if item.isPastEnd {
      offset = origin + item.position
      closeFrame()
    } else if frame.container == .object {
      try readMember(at: item.position, of: frame, lexer, origin: origin)
    } else {
      offset = origin + (try Self.endOfWholeValue(at: item.position, lexer))
      if lists.last?.start == frame.start { lists[lists.count - 1].rows += 1 }
    }
  }

  private mutating func readMember(at start: Int, of frame: Frame, _ lexer: Lexer, origin: Int) throws(Fault) {
    let keyEnd = try lexer.endOfKey(at: start)
    let value = try lexer.startOfValue(afterKey: keyEnd)
    guard lexer[value].opensContainer else {
      let end = try Self.endOfWholeValue(at: value, lexer)
      if frames.count == 1 { hasOtherMember = true }
      offset = origin + end
      guard facts.count < Self.mostFacts else { return }
      let name = (frame.path + [lexer.string(start, keyEnd)]).joined(separator: ".")
      let text = lexer[value] == .doubleQuote ? lexer.string(value, end) : lexer.bytes(value, end).string
      facts.append(Fact("document", name, String(text.prefix(Self.longestFact))))
      return
    }
    guard frames.count < Limit.depth else { throw Fault(.depth, at: value) }
    let first = lexer.skippingBlanks(from: value + 1)
    guard first < lexer.count else { throw Fault(.cut, at: first) }
    let path = frame.path + [lexer.string(start, keyEnd)]
    if frames.count == 1, lexer[value] == "[" { hasOtherMember = true }
    if frames.count == 1, !hasOtherMember { leadingObjects += 1 }
    offset = origin + value
    frames.append(Frame(container: lexer[value] == "{" ? .object : .array, start: offset, path: path))
    guard lexer[value] == "[", lexer[first] == "{" else { return }
    if lists.count < Self.mostLists {
      lists.append(List(name: path.joined(separator: "."), start: offset))
    } else {
      unlisted += 1
    }
  }

  /// A number at the end of the bytes may have more digits.
  private static func endOfWholeValue(at start: Int, _ lexer: Lexer) throws(Fault) -> Int {
    let end = try lexer.endOfValue(at: start)
    guard end < lexer.count else { throw Fault(.cut, at: end) }
    return end
  }

  private mutating func closeFrame() {
    _ = frames.popLast()
    if frames.isEmpty { end = offset }
  }
}
