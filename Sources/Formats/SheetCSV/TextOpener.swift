import SheetBase
import SheetGuess
import SheetIO
import SheetPlatform
import SheetTable
import SheetText
import SheetWork

/// Guesses how a text holds its table, from a sample at its start, and opens it.
package struct TextOpener {
  /// The least that a sample holds, unless the text is shorter.
  package static let sampleSize: Int = 64 << 10

  package var options: ReadingOptions
  package var work: WorkHandle
  /// When to stop waiting for a slow pipe and guess from what has come. Nil waits for the whole sample.
  package var deadline: Double?
  /// The file that this one has replaced. Its header is kept where this one goes on without one, as a rotated log does.
  package var predecessor: Schema?
  package var blockSize: Int = 64 << 10
  package var kernels: Kernels = .best

  private var isProvisional: Bool = false

  package init(options: ReadingOptions, work: WorkHandle, deadline: Double? = nil) {
    self.options = options
    self.work = work
    self.deadline = deadline
  }

  package mutating func open(_ raw: any ByteSource, compression: String? = nil) throws -> any Table {
    var origin = Origin(format: "csv")
    origin.compression = compression
    var notices: [Notice] = []
    var (source, start) = try decoded(raw, origin: &origin, notices: &notices)
    let foreign = ForeignBytes(source: source, isGiven: options.encoding != nil)
    let sample = try sample(of: source, from: start, lines: 12 + (options.skip ?? 0) + (options.headerRows ?? 0))
    try foreign.mend(sample.bytes)
    let preamble = Preamble(sample.bytes.contents)
    var body = Lines(sample.bytes.contents.part(from: preamble.length))
    for _ in 0..<min(options.skip ?? 0, sample.bytes.count) where options.skip ?? 0 > preamble.lines { _ = body.next() }
    let text = sample.bytes.contents.part(from: preamble.length + body.offset)
    let guess = LayoutGuess(text, isEnd: sample.isEnd, namedDelimiter: preamble.delimiter, options: options)
    origin.format = guess.format.rawValue
    origin.delimiter = guess.delimiterName
    origin.quote = guess.quoteName
    origin.labels = guess.labels
    if guess.dialect.skipsSpace {
      notices.append(Notice("the space after each delimiter is left out", remedy: "--raw keeps it"))
    }

    var skipped = options.isRaw ? 0 : preamble.lines
    start += options.isRaw ? 0 : preamble.length
    if let format = guess.lineFormat {
      source = Spool.converting(source, from: start + body.offset, signal: work.signal) { LineReshaper(format) }
      (start, skipped, options.skip) = (0, 0, options.skip.map { _ in 0 })
    }
    if guess.format == .text {
      (options.headerRows, options.skip, options.footerRows) = (
        options.headerRows ?? 0, options.skip ?? 0, options.footerRows ?? 0
      )
      options.keepsEmpty = true
    }
    var reader = RecordReader(
      source: source, splitter: BlockSplitter(PlainParser(guess.dialect), kernels: kernels), blockSize: blockSize)
    let head = try head(reader, from: start, firstNumber: skipped + 1, foreign: foreign)
    let inherited = predecessor.flatMap { $0.isContinued(by: head.rows.first) ? $0 : nil }
    if inherited != nil { (options.headerRows, options.skip) = (0, 0) }
    let shape = Shape(sample: head.rows, firstNumber: skipped + 1, options: options)
    var schema = try shape.schema(origin: origin, likelyDecimal: guess.dialect.delimiter == [59] ? .comma : .point)
    if let inherited { schema.takeHeader(of: inherited) }
    schema.notices = notices + schema.notices
    schema.isProvisional = isProvisional
    schema.traits.isProse = guess.format == .text
    if schema.columns.isEmpty, origin.delimiter == nil, guess.format == .csv { schema.origin.labels = [] }
    if schema.columns.isEmpty, !isProvisional, source.status.phase == .done {
      schema.notices.append(
        Notice(schema.caption.isEmpty ? "the input is empty" : "no rows are left under the caption"))
    }

    let above = min(shape.firstDataNumber - skipped - 1, head.rows.count)
    let keepsAll = options.isRaw || options.keepsEmpty
    let tidying = DelimitedTable.Tidying(
      blanks: keepsAll ? .kept : schema.columns.count == 1 ? .keptBetweenValues : .skipped,
      footerRows: options.follows ? 0 : options.footerRows ?? (options.isRaw ? 0 : nil),
      dropsTrailer: !options.isRaw && !options.follows,
      blanksAbove: above - shape.captionRows.count - shape.header.count)
    let first = RowIndex.Checkpoint(offset: head.starts[above], number: skipped + above + 1, row: 0)
    reader.splitter.usualWidth = max(schema.columns.count, head.rows.map(\.count).max() ?? 0)
    let table = DelimitedTable(
      schema: schema, reader: reader, foreign: foreign, start: first, tidying: tidying, signal: work.signal)
    // A small table is then whole from the start.
    for _ in 0..<3 where table.extent.rows == 0 || source.status.size <= Self.sampleSize * 2 {
      _ = table.advance(for: nil)
    }
    return table
  }

  /// The source as UTF-8, and the offset at which its text starts.
  private mutating func decoded(_ raw: any ByteSource, origin: inout Origin, notices: inout [Notice]) throws -> (
    any ByteSource, Int
  ) {
    try wait(for: raw, size: Self.sampleSize)
    let guess = try raw.read(0..<Self.sampleSize).withUnsafeBufferPointer { sample in
      if let failure = BinaryKind.named(sample) { throw failure }
      let guess = EncodingGuess(sample, given: options.encoding)
      if options.encoding == nil, !guess.isWide, let failure = BinaryKind.unnamed(sample) { throw failure }
      return guess
    }
    origin.encoding = guess.name
    guard guess.name != EncodingGuess.utf8 else { return (raw, guess.markLength) }
    _ = try Transcoder(from: guess.name)
    if guess.isStatistical {
      notices.append(Notice("not UTF-8: read as \(guess.name)", remedy: "--encoding changes that"))
    }
    return (Spool.converting(raw, from: guess.markLength, signal: work.signal) { try Transcoder(from: guess.name) }, 0)
  }

  /// Returns what the source holds once it has `size` bytes, or has ended, or the deadline has passed.
  @discardableResult private mutating func wait(for source: any ByteSource, size: Int) throws -> SourceStatus {
    // A stage that was started just now needs a moment to catch up with its input.
    let status = try source.wait(forSize: size + 1, work, deadline: deadline.map { max($0, Machine.now + 0.02) })
    if status.size <= size, status.phase != .done { isProvisional = true }
    return status
  }

  /// Whole lines from the start: a fixed amount, or more until there are `lines` of them.
  private mutating func sample(of source: any ByteSource, from start: Int, lines: Int) throws -> (
    bytes: Buffer<UInt8>, isEnd: Bool
  ) {
    let bytes = Buffer<UInt8>()
    var size = Self.sampleSize
    while true {
      let status = try wait(for: source, size: start + size)
      try source.read(start..<start + size, into: bytes)
      let isEnd = status.phase == .done && status.size <= start + size
      let isEnough =
        Lines(bytes.contents).prefix(lines + 1).count { _ in true } > lines
        || size >= (lines > 100 ? 64 << 20 : 1 << 20)
      guard isEnd || isEnough || status.size <= start + size else {
        size *= 2
        continue
      }
      if !isEnd, let last = bytes.contents.lastIndex(where: \.isLineEnd) { bytes.count = last + 1 }
      // A first line longer than the sample is cut between characters.
      while !isEnd, bytes.count > 0, bytes[bytes.count - 1] >= 128 { bytes.count -= 1 }
      bytes.endLine()
      return (bytes, isEnd)
    }
  }

  /// The first records, read as the index will read them, with the offset of each and of the next.
  private mutating func head(_ reader: RecordReader, from start: Int, firstNumber: Int, foreign: ForeignBytes) throws
    -> (rows: [Row], starts: [Int])
  {
    let needed = (options.skip ?? 0) + (options.headerRows ?? 0)
    var (rows, starts) = ([Row](), [start])
    let (scratch, block) = (RecordReader.Scratch(), Block())
    var (filled, awaited) = (0, start + Self.sampleSize)
    func isEnough(at offset: Int) -> Bool {
      guard rows.count > needed, filled > 0 || rows.count > 1 << 20 else { return false }
      return filled >= needed + 1000 || offset - start >= (rows.count < needed + 12 ? 1 << 20 : Self.sampleSize)
    }
    while case let offset = starts[starts.count - 1], !isEnough(at: offset) {
      let status = try wait(for: reader.source, size: max(awaited, offset))
      let number = firstNumber + rows.count
      guard offset < status.size,
        let run = try reader.run(from: offset, number: number, goal: .max, status: status, scratch)
      else {
        if status.phase != .reading || status.size <= max(awaited, offset) { break }
        awaited = status.size
        continue
      }
      try reader.source.read(run.start..<run.end, into: scratch.bytes)
      scratch.bytes.endLine()
      var rest = scratch.bytes.contents
      while !rest.isEmpty, !isEnough(at: starts[starts.count - 1]) {
        block.reset()
        let length = reader.splitter.parser.parse(rest, isEnd: true, into: block, most: 1).consumed
        guard length > 0 else { throw Failure.inputChanged }
        if !kernels.isUTF8(rest.part(0, length)) {
          block.reset()
          block.bytes.append(rest.part(0, length))
          try foreign.mend(block.bytes)
          reader.splitter.split(block)
        }
        block.firstNumber = firstNumber + rows.count
        rows.append(block.row(0))
        filled += block.isBlank(0) ? 0 : 1
        starts.append(min(run.end, starts[starts.count - 1] + length))
        rest = rest.part(from: length)
      }
    }
    return (rows, starts)
  }
}
