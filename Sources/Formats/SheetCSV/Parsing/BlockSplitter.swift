import CKernels
import SheetBase
import SheetGuess
import SheetTable
import SheetText

/// Finds records and cells with the vector loops, and hands whatever they cannot vouch for to the plain parser.
package struct BlockSplitter: Sendable {
  /// What the index needs to know of a run of whole records.
  package struct Tally: Equatable, Sendable {
    package var consumed: Int = 0
    package var records: Int = 0
    package var blanks: Int = 0
    /// Comments and rules.
    package var nonRecords: Int = 0
    /// How many of the last records are blank.
    package var trailingBlanks: Int = 0
    package var unclosedRecord: Int?
    package var isTooWide: Bool = false
  }

  /// The vector loops need room for an offset for every byte.
  private static var mostVectorBytes: Int { 4 << 20 }

  package let parser: PlainParser
  /// The most fields in a record of the sample.
  package var usualWidth: Int = 0
  /// How many fields nearly all records have. Any other record is ragged.
  var regularWidth: Int?
  var nonRecords: NonRecords = NonRecords()
  let kernels: Kernels

  package init(_ parser: PlainParser, kernels: Kernels = .best) {
    self.parser = parser
    self.kernels = kernels
  }

  /// Counts the whole records of `input`; the other arguments are as for `PlainParser.parse`.
  package func tally(
    _ input: Bytes, isEnd: Bool, scratch: Block, lookAhead: ((Int) throws -> PlainParser.QuoteFate)? = nil
  ) rethrows -> Tally {
    scratch.reset()
    if let counts = surveyByVectors(input) {
      let tally = Tally(consumed: counts.consumed, records: counts.records)
      guard counts.may_have_blanks || mayHaveNonRecords(input) else { return tally }
      scratch.bytes.append(input.part(0, counts.consumed))
      split(scratch)
      return countingSkipped(in: scratch, tally)
    }
    let outcome = try parser.parse(input, isEnd: isEnd, into: scratch, lookAhead: lookAhead)
    var tally = Tally(consumed: outcome.consumed, records: scratch.count)
    tally.unclosedRecord = outcome.unclosedRecord
    tally.isTooWide = outcome.isTooWide
    return countingSkipped(in: scratch, tally)
  }

  /// Both `tally` and `split` in one reading, up to the last LF of `block.bytes`.
  /// Nil, with the bytes as they were, unless they are plain UTF-8 that the vector loops can vouch for.
  package func tallyAndSplit(_ block: Block, columns: [ColumnID]? = nil) -> Tally? {
    guard block.bytes.count <= Limit.columns, let last = block.bytes.contents.lastIndex(of: .lineFeed) else {
      return nil
    }
    if pick(columns, from: block, count: last + 1) { return Tally(consumed: last + 1, records: block.count) }
    guard let counts = splitByVectors(block, count: last + 1), kernels.isUTF8(block.bytes.contents.part(0, last))
    else { return nil }
    block.bytes.count = counts.consumed
    let tally = Tally(consumed: counts.consumed, records: counts.records)
    let mayHaveOthers = counts.may_have_blanks || mayHaveNonRecords(block.bytes.contents)
    return mayHaveOthers ? countingSkipped(in: block, tally) : tally
  }

  /// Whether the prefilter of `request` shows that no cell in these raw bytes matches.
  func rejects(_ input: Bytes, for request: ScanRequest?) -> Bool {
    guard let prefilter = request?.prefilter, !parser.dialect.hasEscapes else { return false }
    return !prefilter(input)
  }

  /// Locates the cells of the whole records that `block.bytes` holds, in a block that is otherwise fresh.
  package func split(_ block: Block) {
    block.bytes.endLine()
    guard splitByVectors(block, count: block.bytes.count) == nil else { return }
    block.staging.count = 0
    block.staging.append(block.bytes.contents)
    block.reset()
    _ = parser.parse(block.staging.contents, isEnd: true, into: block)
  }

  func isNonRecord(_ row: Int, of block: Block) -> Bool {
    !nonRecords.isEmpty && nonRecords.contains(width: block.width(row)) { block.cell(row, $0) }
  }

  func mayHaveNonRecords(_ input: Bytes) -> Bool {
    nonRecords.telltales.contains { telltale in
      telltale.withUnsafeBufferPointer { kernels.contains($0, in: input, foldsCase: false) }
    }
  }

  /// Nil unless the vector loops find whole records, and can vouch for them.
  private func surveyByVectors(_ input: Bytes) -> kernel_counts? {
    guard let vector = kernels.vector, let (delimiter, quote) = parser.dialect.vectorBytes else { return nil }
    // A longer input might hold a row with too many cells, which only the plain parser looks for.
    guard let base = input.baseAddress, input.count <= min(Limit.columns, parser.quoteReach) else { return nil }
    let counts = vector.pointee.survey(base, input.count, delimiter, quote)
    return !counts.is_irregular && counts.consumed > 0 ? counts : nil
  }

  private func splitByVectors(_ block: Block, count: Int) -> kernel_counts? {
    guard let vector = kernels.vector, let (delimiter, quote) = parser.dialect.vectorBytes else { return nil }
    guard !parser.dialect.skipsSpace, count <= min(Self.mostVectorBytes, parser.quoteReach) else { return nil }
    // The loops write after the first offset, which is zero, and may run on past the last.
    let room = 1 + count + KERNEL_SLACK_BYTES
    block.starts.reserve(room)
    block.records.reserve(room)
    let counts = vector.pointee.split(
      block.bytes.base, count, delimiter, quote, block.starts.base + 1, block.records.base + 1)
    guard !counts.is_irregular else { return nil }
    block.starts.count = counts.fields + 1
    block.records.count = counts.records + 1
    block.adoptRecords(quoting: Quoting(quote: quote))
    return counts
  }

  private func countingSkipped(in block: Block, _ tally: Tally) -> Tally {
    var tally = tally
    for row in 0..<block.count {
      if isNonRecord(row, of: block) {
        tally.nonRecords += 1
        continue
      }
      let isBlank = block.isBlank(row)
      tally.blanks += isBlank ? 1 : 0
      tally.trailingBlanks = isBlank ? tally.trailingBlanks + 1 : 0
    }
    return tally
  }
}

extension Buffer where Element == UInt8 {
  /// The parsers take the end of the input to be the end of a line.
  package func endLine() {
    if count > 0, self[count - 1] != .lineFeed { append(.lineFeed) }
  }
}
