import SheetBase

/// Goes from boundary to boundary, and has each record checked and its cells found.
struct RecordWalker {
  /// Why it went no further.
  enum Stop {
    case goal
    /// The bytes end within a record, or before the next.
    case starved
    /// The array has ended, just before `position`.
    case closed
    case fault(Fault)
  }

  /// Starts each value in the `application/json-seq` form.
  private static var recordSeparator: UInt8 { 0x1E }

  /// The boundary that it has reached.
  private(set) var position: Int
  private(set) var tally: Tally = Tally()
  private let framing: Framing
  private let keys: KeyTable
  /// A row of the slots of `keys` for each record.
  private let spans: Buffer<ValueSpan>
  /// Where the bytes start in the source.
  private let offset: Int

  init(_ framing: Framing, keys: KeyTable, spans: Buffer<ValueSpan>, offset: Int, position: Int = 0) {
    self.framing = framing
    self.keys = keys
    self.spans = spans
    self.offset = offset
    self.position = position
    spans.count = 0
  }

  /// Goes on to the first boundary at or past `goal`, or until it has `mostRows`. It can go on again with more bytes.
  /// `isEnd` says that none will come.
  mutating func walk(
    _ bytes: Buffer<UInt8>, isEnd: Bool, goal: Int = .max, mostRows: Int = .max, visit: ((Record) -> Void)? = nil
  ) -> Stop {
    let lexer = Lexer(bytes, spansLines: framing.kind != .lines)
    let slotCount = keys.slotCount
    while position < goal, tally.rows < mostRows {
      spans.append(.absent, times: slotCount)
      spans.count &-= slotCount
      var finder = CellFinder(keys: keys, lexer: lexer, spans: spans.base + spans.count)
      let record: Record?
      do {
        if framing.isOfElements, let end = try endOfLastArray(lexer, isEnd: isEnd) {
          position = end
          return .closed
        }
        record = framing.isOfElements ? try element(lexer, &finder) : try value(lexer, isEnd: isEnd, &finder)
      } catch {
        return error.position >= lexer.count ? .starved : .fault(error)
      }
      guard let record else { continue }
      spans.count &+= slotCount
      count(record, first: lexer[record.start], finder.findings)
      visit?(record)
    }
    return .goal
  }

  @inline(__always) private mutating func count(_ record: Record, first: UInt8, _ findings: CellFinder.Findings) {
    tally.rows &+= 1
    if record.isStrayLine {
      tally.strayLines += 1
    } else if first == "{" {
      tally.objects &+= 1
    } else if first == "[" {
      tally.arrays &+= 1
    }
    guard !findings.isEmpty else { return }
    if findings.contains(.newKeys) { tally.hasNewKeys = true }
    if findings.contains(.nestedCell) { tally.hasNestedCells = true }
    if findings.contains(.repeatedKey) { tally.rowsWithRepeatedKey += 1 }
  }

  // MARK: In an array

  /// Nil unless the boundary is a closing bracket after which no page follows.
  @inline(__always) private func endOfLastArray(_ lexer: Lexer, isEnd: Bool) throws(Fault) -> Int? {
    let mark = lexer.skippingBlanks(from: position)
    guard lexer[mark] == framing.container.closer else { return nil }
    guard framing.kind == .pages else { return mark + 1 }
    let next = lexer.skippingBlanks(from: mark + 1)
    guard next < lexer.count || isEnd else { throw Fault(.cut, at: next) }
    return lexer[next] == "[" ? nil : mark + 1
  }

  /// Nil for an array that has none.
  @inline(__always) private mutating func element(_ lexer: Lexer, _ finder: inout CellFinder) throws(Fault) -> Record? {
    var mark = lexer.skippingBlanks(from: position)
    let turnsPage = framing.kind == .pages && lexer[mark] == "]"
    let opensArray = turnsPage || offset + position == framing.start
    guard opensArray || lexer[mark] == "," else { throw Fault(framing.container.missingComma, at: mark) }
    if turnsPage { mark = lexer.skippingBlanks(from: mark + 1) }
    var start = lexer.skippingBlanks(from: min(mark &+ 1, lexer.count))
    if opensArray, lexer[start] == framing.container.closer {
      position = start
      return nil
    }
    if framing.kind == .members { start = try finder.takeKeyOfRecord(at: start) }
    let end = try finder.walkRecord(at: start)
    let mayHaveMoreDigits = end == lexer.count && lexer[end - 1].isDigit
    guard !mayHaveMoreDigits else { throw Fault(.cut, at: end) }
    position = lexer.skippingBlanks(from: end)
    return Record(start: start)
  }

  // MARK: In lines

  /// Nil for an empty line, and for one of a code fence.
  @inline(__always) private mutating func value(_ lexer: Lexer, isEnd: Bool, _ finder: inout CellFinder) throws(Fault)
    -> Record?
  {
    var line = lexer
    line.spansLines = false
    let start = line.skippingBlanks(from: position)
    if lexer[start] == .lineFeed || lexer[start] == Self.recordSeparator {
      position = start + 1
      return nil
    }
    guard start < lexer.count else { throw Fault(.cut, at: start) }
    do {
      let end = try finder.walkRecord(at: start)
      position = try boundary(afterValue: start..<end, line, isEnd: isEnd)
      return Record(start: start)
    } catch {
      let isUndecided = error.position >= lexer.count && !isEnd
      guard !isUndecided, !mustBeJSON(at: start, line) else { throw error }
      return try strayLine(lexer, isEnd: isEnd, &finder)
    }
  }

  /// A value ends its line, unless it is one of several objects or arrays there.
  @inline(__always) private func boundary(afterValue value: Range<Int>, _ line: Lexer, isEnd: Bool) throws(Fault) -> Int
  {
    let next = line.skippingBlanks(from: value.upperBound)
    if line[next] == .lineFeed { return next &+ 1 }
    let first = line[value.lowerBound]
    let mayRunOn = first == "{" || (first == "[" && framing.kind == .stream)
    let endsRecord = (mayRunOn && line[next] == first) || mustBeJSON(at: value.lowerBound, line)
    guard next < line.count ? endsRecord : isEnd else { throw Fault(.surplus, at: next) }
    return next
  }

  /// In a stream, the first value, and one that starts as an indented value does, cannot be mere lines of a log.
  private func mustBeJSON(at start: Int, _ line: Lexer) -> Bool {
    guard framing.kind == .stream else { return false }
    let next = line.skippingBlanks(from: start + 1)
    let isAloneOnLine = line[start].opensContainer && (line[next] == .lineFeed || next == line.count)
    return isAloneOnLine || offset + position == framing.start
  }

  private mutating func strayLine(_ lexer: Lexer, isEnd: Bool, _ finder: inout CellFinder) throws(Fault) -> Record? {
    let lineFeed = lexer.all.position(of: .lineFeed, from: position)
    guard lineFeed != nil || isEnd else { throw Fault(.cut, at: lexer.count) }
    let start = position
    var end = lineFeed ?? lexer.count
    position = min(end + 1, lexer.count)
    if lexer[end - 1] == .carriageReturn { end -= 1 }
    guard !Surroundings.isFence(lexer.bytes(start, end)) else { return nil }
    finder.takeStrayLine(start, end)
    return Record(start: start, isStrayLine: true)
  }
}
