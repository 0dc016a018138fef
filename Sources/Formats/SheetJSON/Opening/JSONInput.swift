import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// An input as UTF-8, and the waiting for its start.
struct JSONInput: Sendable {
  /// What the encoding and the layout are told from. Text waits for as much, so asking about JSON never delays it.
  static let headSize: Int = 64 << 10
  /// A stage that was started just now needs a moment to catch up with its input.
  private static let catchingUp: Double = 0.02
  private static let mostCaptionLines: Int = 1000

  private(set) var source: any ByteSource
  /// Past a byte-order mark, the lines that the user skips, and empty lines.
  private(set) var start: Int = 0
  /// The first of the lines that were skipped.
  private(set) var caption: [String] = []
  private(set) var encoding: String = EncodingGuess.utf8
  private(set) var notices: [Notice] = []
  /// Whether a slow pipe, or a followed file, had less than was asked for.
  private(set) var isProvisional: Bool = false
  private var work: WorkHandle
  private var deadline: Double?

  /// The bytes as they come, until `decode`.
  init(_ opening: Opening) {
    source = opening.bytes
    work = opening.work
    deadline = opening.compression == nil ? opening.deadline : Self.extended(opening.deadline)
  }

  mutating func decode(as options: ReadingOptions) throws {
    let head = try piece(at: 0)
    let guess = withExtendedLifetime(head) { EncodingGuess(head.contents, given: options.encoding) }
    start = guess.markLength
    if guess.name != EncodingGuess.utf8 { try transcode(from: guess) }
    try skipLines(options.skip ?? 0)
    try skipEmptyLines()
  }

  /// Reads `records` from now on, which have been made from its bytes.
  mutating func replace(by records: any ByteSource, notice: Notice) {
    source = records
    start = 0
    notices.append(notice)
  }

  /// For work that may come after that which opened it has ended.
  func continued(by later: WorkHandle) -> JSONInput {
    var input = self
    input.work = later
    return input
  }

  /// Returns what the source holds once it has over `size` bytes, or has ended, or the deadline has passed.
  @discardableResult mutating func wait(forSize size: Int) throws -> SourceStatus {
    var status = try source.wait(forSize: size + 1, work, deadline: deadline)
    // A file that is being unpacked is sure to get there.
    if status.progress != nil { status = try source.wait(forSize: size + 1, work) }
    if status.size <= size, status.phase != .done { isProvisional = true }
    return status
  }

  /// Whether the source has gone past `status`, after a wait for that.
  mutating func waitForMore(than status: SourceStatus) throws -> Bool {
    guard status.phase != .done else { return false }
    let latest = try wait(forSize: status.size + Self.headSize)
    return !isProvisional && (latest.size > status.size || latest.phase == .done)
  }

  /// Fewer than `count` bytes where no more have come.
  mutating func piece(at offset: Int, count: Int = headSize) throws -> Buffer<UInt8> {
    try work.check()
    try wait(forSize: max(offset, count))
    let bytes = Buffer<UInt8>()
    try source.read(offset..<offset + count, into: bytes)
    return bytes
  }

  /// Reads on in `outline` until `isEnough`, or until no more is to be had.
  mutating func advance(_ outline: inout DocumentSurvey, until isEnough: (DocumentSurvey) -> Bool) throws {
    while !outline.isDone, !isEnough(outline) {
      try work.check()
      let status = source.status
      guard try outline.advance() || waitForMore(than: status) else { return }
    }
  }

  /// From the boundary `start` to the first at or past `goal`, or as far as has come.
  mutating func run(from start: Int, goal: Int, mostRows: Int = .max, _ reader: RunReader) throws -> Run {
    try wait(forSize: goal)
    while true {
      let status = source.status
      let run = try reader.run(from: start, goal: goal, mostRows: mostRows, status: status)
      guard case .starved = run.stop, reader.bytes.count <= Limit.rowBytes else { return run }
      guard try waitForMore(than: status) else { return run }
    }
  }

  private static func extended(_ deadline: Double?) -> Double? { deadline.map { max($0, Machine.now + catchingUp) } }

  private mutating func transcode(from guess: EncodingGuess) throws {
    notices += guess.notices
    source = try guess.transcoding(source, signal: work.signal)
    deadline = Self.extended(deadline)
    encoding = guess.name
    start = 0
  }

  private mutating func skipLines(_ count: Int) throws {
    var left = count
    while left > 0 {
      let bytes = try piece(at: start)
      guard bytes.count > 0 else { return }
      var position = 0
      while left > 0, let lineFeed = bytes.contents.position(of: .lineFeed, from: position) {
        if caption.count < Self.mostCaptionLines {
          caption.append(bytes.contents.part(position, lineFeed).string.trimmed)
        }
        position = lineFeed + 1
        left -= 1
      }
      start += position > 0 ? position : bytes.count
    }
  }

  mutating func skipSurroundings(lines: Int) throws {
    try skipLines(lines)
    notices.append(Notice.routine("\(lines.counted("line")) above the JSON taken as a caption"))
  }

  private mutating func skipEmptyLines() throws {
    while true {
      let bytes = try piece(at: start)
      let blanks = bytes.contents.part(0, Lexer(bytes).skippingBlanks(from: 0))
      let isAllBlank = blanks.count == bytes.count
      start += isAllBlank ? blanks.count : (blanks.lastIndex(of: .lineFeed) ?? -1) + 1
      guard isAllBlank, bytes.count > 0 else { return }
    }
  }
}
