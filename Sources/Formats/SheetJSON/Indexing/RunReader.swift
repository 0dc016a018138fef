import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetText

/// The records between two boundaries.
struct Run: Sendable {
  let range: Range<Int>
  let tally: Tally
  /// A fault's position is its offset in the source.
  var stop: RecordWalker.Stop
  let isUTF8: Bool
  /// Whether any text that a prefilter could find in its cells is spelled just so in the source.
  let isVerbatim: Bool
}

/// Reads runs from a source, from a known boundary or from a guessed one. It has buffers, and so serves one thread.
final class RunReader: @unchecked Sendable {
  /// A block holds about so many cells at most, however sparse its records are.
  static let mostCells: Int = 200_000
  /// Where there are more, most records are likely to lack most of them.
  private static let manyColumns: Int = 1000
  /// How far past its goal a run is read at first, for the record that lies across it.
  static let slack: Int = 2 << 10
  /// A guess is not worth reading a longer record for.
  private static let longestGuessedRecord: Int = 1 << 20
  /// More columns than this are not worth finding on a guess.
  private static let mostPreparedColumns: Int = 32

  let bytes: Buffer<UInt8> = Buffer()
  private let source: any ByteSource
  private let framing: Framing
  private var keys: KeyTable
  private let spans: Buffer<ValueSpan> = Buffer()
  private let respelled: Buffer<UInt8> = Buffer()
  /// Where the last load ended, so that a later one of the same run need not pass over its rows again.
  private var lastEnd: (range: Range<Int>, row: Int, position: Int)?

  init(_ source: any ByteSource, framing: Framing, tree: KeyTree = KeyTree(spreadsArrays: false)) {
    self.source = source
    self.framing = framing
    keys = KeyTable(tree)
  }

  func adopt(_ tree: KeyTree) {
    let isSame = tree.version == keys.tree.version && tree.spreadsArrays == keys.tree.spreadsArrays
    if !isSame { keys = KeyTable(tree) }
  }

  /// From the boundary `start` to the first at or past `goal`. It stops short of a record that is over the limit.
  func run(from start: Int, goal: Int, mostRows: Int = .max, status: SourceStatus) throws -> Run {
    keys.select([])
    bytes.count = 0
    var walker = RecordWalker(framing, keys: keys, spans: spans, offset: start)
    let stop = try walk(&walker, offset: start, goal: goal, mostRows: mostRows, longest: Limit.rowBytes, status)
    var run = run(of: walker, from: 0, offset: start, stop: stop)
    guard case .starved = stop, status.phase == .done, start + bytes.count == status.size else { return run }
    let isOnlyBlanksLeft = Lexer(bytes).skippingBlanks(from: walker.position) == bytes.count
    run.stop = isOnlyBlanksLeft && !framing.isOfElements ? .closed : .fault(Fault(.cut, at: status.size))
    return run
  }

  /// The run of the records that start in `chunk`, from the first likely boundary that leads through all of it.
  /// It also does for `request` what a load of the run would do.
  func guessRun(in chunk: Range<Int>, status: SourceStatus, for request: ScanRequest?) throws -> Run? {
    let columns = request?.columns.map(known).flatMap { $0.count <= Self.mostPreparedColumns ? $0 : nil }
    keys.select(columns ?? [])
    let offset = chunk.lowerBound - 1
    let goal = chunk.upperBound - offset
    bytes.count = 0
    try read(upTo: chunk.upperBound + Self.slack, offset: offset, status)
    var from = 1
    while from < goal, let start = framing.likelyBoundary(in: from..<goal, Lexer(bytes)) {
      var walker = RecordWalker(framing, keys: keys, spans: spans, offset: offset, position: start)
      switch try walk(&walker, offset: offset, goal: chunk.upperBound, longest: Self.longestGuessedRecord, status) {
      case .starved: return nil
      case .closed: from = walker.position
      case .fault(let fault): from = max(start + 1, fault.position)
      case .goal:
        let run = run(of: walker, from: start, offset: offset, stop: .goal)
        if let request { prepare(run, lyingAt: start, columns: columns, for: request) }
        return run
      }
    }
    return nil
  }

  /// Fills `block` with `rows` of the records in `range`. False where they cannot pass the prefilter.
  func load(_ rows: Range<Int>, in range: Range<Int>, isVerbatim: Bool, into block: Block, for request: ScanRequest?)
    throws -> Bool
  {
    try readWhole(range, into: block.bytes)
    if rejects(block.bytes, from: 0, isVerbatim: isVerbatim, for: request) { return false }
    keys.select([])
    let earlier = lastEnd.flatMap { $0.range == range && $0.row <= rows.lowerBound ? $0 : nil }
    func walk(_ count: Int, from position: Int) throws -> Int {
      var walker = RecordWalker(framing, keys: keys, spans: spans, offset: range.lowerBound, position: position)
      _ = walker.walk(block.bytes, isEnd: true, mostRows: count)
      guard walker.tally.rows == count else { throw Failure.inputChanged }
      return walker.position
    }
    let start = try walk(rows.lowerBound - (earlier?.row ?? 0), from: earlier?.position ?? 0)
    var columns = request?.columns.map(known) ?? Array(keys.tree.columns.indices)
    let isSparse = columns.count > Self.manyColumns
    if isSparse {
      let serial = keys.serial
      _ = try walk(rows.count, from: start)
      // A block is as wide as its last vector, and takes a missing one for a key that its records lack.
      let last = columns.max()
      columns = columns.filter { $0 == last || keys.hasMet($0, since: serial) }.sorted()
    }
    keys.select(columns)
    lastEnd = (range, rows.upperBound, try walk(rows.count, from: start))
    VectorFiller(block, keys: keys, spans: spans, isUTF8: Kernels.best.isUTF8(block.bytes.contents)).fill(columns)
    if isSparse { block.sparseColumns = columns }
    return true
  }

  /// The tree, with the keys of `run`, which starts with row `number`.
  func survey(_ run: Run, number: Int, leastElements: Int) throws -> KeyTree {
    try readWhole(run.range, into: bytes)
    keys.select([])
    var records: [Record] = []
    var walker = RecordWalker(framing, keys: keys, spans: spans, offset: run.range.lowerBound)
    _ = walker.walk(bytes, isEnd: true, mostRows: run.tally.rows) { records.append($0) }
    var survey = KeySurvey(keys.tree, lexer: Lexer(bytes))
    if framing.kind == .members { survey.addKeysOfRecords() }
    survey.addElements(upTo: leastElements, at: 0)
    for (index, record) in records.enumerated() {
      try survey.add(record)
      if survey.isOverLimit { throw Limit.tooManyColumns(row: number + index) }
    }
    let tree = survey.finish()
    guard tree.columns.count <= Limit.columns else { throw Limit.tooManyColumns(row: number + records.count - 1) }
    return tree
  }

  private func known(_ columns: [ColumnID]) -> [Int] { columns.map(\.index).filter(keys.tree.columns.indices.contains) }

  /// Reads more whenever the walker needs it, until one record is longer than `longest`.
  private func walk(
    _ walker: inout RecordWalker, offset: Int, goal: Int, mostRows: Int = .max, longest: Int, _ status: SourceStatus
  ) throws -> RecordWalker.Stop {
    var end = goal + Self.slack
    while true {
      try read(upTo: end, offset: offset, status)
      let hasAll = offset + bytes.count >= status.size
      let stop = walker.walk(bytes, isEnd: hasAll && status.phase == .done, goal: goal - offset, mostRows: mostRows)
      let pending = bytes.count - walker.position
      guard case .starved = stop, !hasAll, pending <= longest else { return stop }
      end = offset + walker.position + min(pending * 4 + Self.slack, longest + Self.slack)
    }
  }

  /// Adds to `bytes`, which start at `offset`.
  private func read(upTo end: Int, offset: Int, _ status: SourceStatus) throws {
    let wanted = min(end, status.size) - offset - bytes.count
    guard wanted > 0 else { return }
    bytes.reserve(bytes.count + wanted + 1)
    let count = try source.read(at: offset + bytes.count, count: wanted, into: bytes.base + bytes.count)
    guard count == wanted else { throw Failure("the file shrank while it was being read") }
    bytes.count += count
  }

  private func readWhole(_ range: Range<Int>, into buffer: Buffer<UInt8>) throws {
    try source.read(range, into: buffer)
    guard buffer.count == range.count else { throw Failure.inputChanged }
    // It shows that a last number has no more digits.
    buffer.append(.lineFeed)
  }

  private func run(of walker: RecordWalker, from start: Int, offset: Int, stop: RecordWalker.Stop) -> Run {
    let own = bytes.contents.part(start, walker.position)
    var stop = stop
    if case .fault(let fault) = stop { stop = .fault(fault.moved(by: offset)) }
    return Run(
      range: offset + start..<offset + walker.position, tally: walker.tally, stop: stop,
      isUTF8: Kernels.best.isUTF8(own), isVerbatim: !walker.tally.hasNestedCells && !Self.mayEscapePlainText(own))
  }

  /// The other escapes stand for what no prefilter looks for.
  private static func mayEscapePlainText(_ bytes: Bytes) -> Bool {
    guard let first = bytes.position(of: .backslash) else { return false }
    let escapes = [Bytes(literal: "\\u"), Bytes(literal: "\\/")]
    return escapes.contains { Kernels.best.contains($0, in: bytes.part(from: first), foldsCase: false) }
  }

  private func prepare(_ run: Run, lyingAt start: Int, columns: [Int]?, for request: ScanRequest) {
    guard !run.tally.hasNewKeys else { return }
    let stretch = PreparedBlocks.Stretch(of: source, offsets: run.range)
    bytes.count = start + run.range.count
    if rejects(bytes, from: start, isVerbatim: run.isVerbatim, for: request) { return request.prepared.reject(stretch) }
    guard let columns, run.tally.rows * columns.count <= Self.mostCells else { return }
    request.prepared.prepare { block in
      block.bytes.exchange(with: bytes)
      VectorFiller(block, keys: keys, spans: spans, isUTF8: run.isUTF8).fill(columns)
      return stretch
    }
  }

  /// Escapes and white space may hide a match, so bytes that have them are searched again as the cells spell them.
  private func rejects(_ buffer: Buffer<UInt8>, from start: Int, isVerbatim: Bool, for request: ScanRequest?) -> Bool {
    guard let mayMatch = request?.prefilter, !mayMatch(buffer.contents.part(from: start)) else { return false }
    guard !isVerbatim else { return true }
    respelled.count = 0
    respelled.append(compacting: Lexer(buffer), start..<buffer.count)
    let hasColourCodes = Kernels.best.contains(Bytes(literal: "\\u001b"), in: respelled.contents, foldsCase: true)
    return !hasColourCodes && !mayMatch(respelled.contents)
  }
}
