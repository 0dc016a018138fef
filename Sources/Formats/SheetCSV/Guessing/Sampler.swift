import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// Takes the start of a source to guess from, and knows whether a slow pipe has cut that short.
struct Sampler: Sendable {
  struct Text {
    let bytes: Buffer<UInt8>
    let isEnd: Bool
  }

  struct Records {
    var rows: [Row] = []
    /// The offset of each, and of the next.
    var starts: [Int]
    var filledCount: Int = 0

    var end: Int { starts[starts.count - 1] }
  }

  /// The least that a sample holds, unless the text is shorter.
  static let size: Int = 64 << 10
  private static let leastLines: Int = 12
  private static let mostRecords: Int = 1000
  /// How far a sample may grow for long lines, and for many lines that the user skips.
  private static let longSize: Int = 1 << 20
  private static let longestSize: Int = 64 << 20
  private static let manyLines: Int = 100
  /// A stage that was started just now needs a moment to catch up with its input.
  private static let catchingUp: Double = 0.02

  let work: WorkHandle
  /// When to stop waiting for a slow pipe and guess from what has come. Nil waits for the whole sample.
  let deadline: Double?
  var isProvisional: Bool = false

  /// Returns what the source holds once it has `size` bytes, or has ended, or the deadline has passed.
  @discardableResult mutating func wait(for source: any ByteSource, size: Int) throws -> SourceStatus {
    let status = try source.wait(
      forSize: size + 1, work, deadline: deadline.map { max($0, Machine.now + Self.catchingUp) })
    if status.size <= size, status.phase != .done { isProvisional = true }
    return status
  }

  /// Whole lines from `start`, with some after the `skipped` ones and after any comments.
  mutating func text(of source: any ByteSource, from start: Int, skipped: Int) throws -> Text {
    let bytes = Buffer<UInt8>()
    let wanted = skipped + Self.leastLines
    var size = Self.size
    while true {
      let status = try wait(for: source, size: start + size)
      try source.read(start..<start + size, into: bytes)
      let hasAll = status.size <= start + size
      let lines = Lines(bytes.contents).lazy.drop { $0.first == "#" || $0.first == "@" }
      let hasEnough = lines.prefix(wanted + 1).count { _ in true } > wanted
      let isLongest = size >= (wanted > Self.manyLines ? Self.longestSize : Self.longSize)
      guard hasAll || hasEnough || isLongest else {
        size *= 2
        continue
      }
      let isEnd = hasAll && status.phase == .done
      if !isEnd { Self.cutAtLineEnd(bytes) }
      bytes.endLine()
      return Text(bytes: bytes, isEnd: isEnd)
    }
  }

  /// The first records, read as the index will read them, with some after the `skipped` ones.
  mutating func records(_ reader: RecordReader, from place: TextPlace, skipped: Int, foreign: ForeignBytes) throws
    -> Records
  {
    var records = Records(starts: [place.offset])
    let scratch = RecordReader.Scratch()
    let block = Block()
    var awaited = place.offset + Self.size
    while !Self.isEnough(records, skipped: skipped) {
      let status = try wait(for: reader.source, size: max(awaited, records.end))
      let number = place.number + records.rows.count
      guard records.end < status.size,
        let run = try reader.run(from: records.end, number: number, goal: .max, status: status, scratch)
      else {
        if status.phase != .reading || status.size <= max(awaited, records.end) { break }
        awaited = status.size
        continue
      }
      try reader.source.read(run.start..<run.end, into: scratch.bytes)
      scratch.bytes.endLine()
      var rest = scratch.bytes.contents
      while !rest.isEmpty, !Self.isEnough(records, skipped: skipped) {
        let length = try Self.readRecord(from: rest, into: block, by: reader.splitter, foreign: foreign)
        block.firstNumber = place.number + records.rows.count
        records.rows.append(block.row(0))
        records.filledCount += block.isBlank(0) ? 0 : 1
        records.starts.append(min(run.end, records.end + length))
        rest = rest.part(from: length)
      }
    }
    return records
  }

  private static func isEnough(_ records: Records, skipped: Int) -> Bool {
    let count = records.rows.count
    guard count > skipped, records.filledCount > 0 || count > longSize else { return false }
    let wantedSize = count < skipped + leastLines ? longSize : size
    return records.filledCount >= skipped + mostRecords || records.end - records.starts[0] >= wantedSize
  }

  /// Returns its length.
  private static func readRecord(
    from input: Bytes, into block: Block, by splitter: BlockSplitter, foreign: ForeignBytes
  ) throws -> Int {
    block.reset()
    let length = splitter.parser.parse(input, isEnd: true, into: block, most: 1).consumed
    guard length > 0 else { throw Failure.inputChanged }
    guard !splitter.kernels.isUTF8(input.part(0, length)) else { return length }
    block.reset()
    block.bytes.append(input.part(0, length))
    try foreign.mend(block.bytes)
    splitter.split(block)
    return length
  }

  private static func cutAtLineEnd(_ bytes: Buffer<UInt8>) {
    if let last = bytes.contents.lastIndex(where: \.isLineEnd) { bytes.count = last + 1 }
    // A first line longer than the sample is cut between characters.
    while let last = bytes.contents.last, !Unicode.ASCII.isASCII(last) { bytes.count -= 1 }
  }
}
