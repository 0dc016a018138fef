import SheetBase
import SheetGuess
import SheetIO
import SheetPlatform
import SheetText

/// Rewrites a drawn or aligned table as CSV, so that it is indexed and searched like any other.
final class LineReshaper: Converter {
  private struct Line {
    let text: String
    let offset: Int
  }

  private static let mostNotes: Int = 10_000
  /// So many lines that are no rows may interrupt a table, as a server's messages do.
  private static let longestInterruption: Int = 3

  private var format: any LineFormat
  private let remainder: Locked<Remainder>
  private let seeksOtherTables: Bool
  private let line: Buffer<UInt8> = Buffer()
  private let output: Buffer<UInt8> = Buffer()
  private var offset: Int
  private var lineOffset: Int
  private var lineCount: Int = 0
  /// With the lines above the table, and the header.
  private var recordCount: Int = 0
  private var isAfterReturn: Bool = false
  /// Held until the next has come.
  private var waiting: Line?
  /// The lines under the table.
  private var below: [Line] = []
  private var hasEnded: Bool = false
  private var unlistedCount: Int = 0
  private var nextOffset: Int?

  /// `offset` is that of the first byte that it will be given.
  init(_ format: any LineFormat, offset: Int, remainder: Locked<Remainder>, seeksOtherTables: Bool) {
    self.format = format
    self.offset = offset
    self.remainder = remainder
    self.seeksOtherTables = seeksOtherTables
    lineOffset = offset
  }

  var isSatisfied: Bool { nextOffset != nil }

  func convert(_ input: Bytes, emit: Emit) throws {
    for byte in input where !isSatisfied {
      offset += 1
      if !byte.isLineEnd {
        line.append(byte)
      } else {
        if !(isAfterReturn && byte == .lineFeed) { endLine() }
        lineOffset = offset
      }
      isAfterReturn = byte == .carriageReturn
    }
    guard line.count <= Limit.rowBytes else { throw Limit.rowTooLong(row: lineCount + 1) }
    if isSatisfied { publishRemainder() }
    try flush(emit)
  }

  func finish(emit: Emit) throws {
    if line.count > 0 { endLine() }
    if let last = waiting.take() { take(last, before: nil) }
    write(format.heldRecords())
    publishRemainder()
    try flush(emit)
  }

  private func endLine() {
    let text = Self.text(of: line.contents)
    let ended = Line(text: text, offset: lineOffset)
    line.count = 0
    lineCount += 1
    guard lineCount > format.linesAbove else { return write([[Drawing.isRule(text) ? "" : text.withoutOuterBlanks]]) }
    guard format.isDrawn else { return take(ended, before: nil) }
    if let previous = waiting { take(previous, before: text) }
    waiting = ended
  }

  /// A stray byte of a Western code page is more use as its letter than as U+FFFD.
  private static func text(of line: Bytes) -> String {
    guard !Kernels.best.isUTF8(line) else { return line.string }
    var text = ""
    var rest = line
    while let stray = rest.firstInvalidUTF8 {
      text += rest.part(0, stray).string + String(Unicode.Scalar(rest[stray]))
      rest = rest.part(from: stray + 1)
    }
    return text + rest.string
  }

  private func take(_ line: Line, before next: String?) {
    guard !isSatisfied else { return }
    if !hasEnded, let records = format.records(in: line.text, before: next) {
      write(below.map { [$0.text.withoutOuterBlanks] } + records)
      below = []
      return
    }
    write(format.heldRecords())
    let text = line.text.trimmed
    let isClosing = text.isEmpty || TailFinder.isTrailer(text) || Drawing.isRule(text)
    // A followed file has no end, so nothing can wait to be shown under it.
    guard seeksOtherTables else { return write(isClosing ? [] : [[text]]) }
    hasEnded = format.isDrawn && (hasEnded || isClosing || below.count >= Self.longestInterruption)
    if below.count == Self.mostNotes { unlistedCount += 1 } else { below.append(line) }
    if hasEnded { seekTable(before: next) }
  }

  /// The next table starts with the paragraph in which it is drawn.
  private func seekTable(before next: String?) {
    guard let last = below.last, Drawing.isRule(last.text) || ExpandedFormat.isRecordStart(last.text) else { return }
    let paragraph = below.suffix(Drawing.latestRule).reversed().prefix { line in
      !line.text.trimmed.isEmpty && !TailFinder.isTrailer(line.text.trimmed)
    }
    let lines = paragraph.reversed().map(\.text) + [next ?? ""]
    guard let first = paragraph.last, Drawing.format(of: lines) != nil else { return }
    nextOffset = first.offset
    below.removeLast(paragraph.count)
  }

  private func publishRemainder() {
    let notes = below.map { Drawing.note(in: $0.text) }.filter { !$0.trimmed.isEmpty && $0 != Preamble.fence }
    var notices = format.notices
    if let miscount { notices.append(miscount) }
    let unexplained = notes.count { !TailFinder.isTrailer($0.trimmed) } + unlistedCount
    if unexplained > 0 {
      notices.append(
        Notice(
          "\(unexplained.counted("line")) under the table taken as notes", remedy: "--format text shows every line"))
    }
    remainder.with { $0 = Remainder(notes: notes, notices: notices, nextOffset: nextOffset) }
  }

  /// Where psql's own count, as in `(3 rows)`, shows that the drawing was misread or is not whole.
  private var miscount: Notice? {
    guard format.isQueryResult, format.hasHeader, let trailer = below.first?.text.trimmed else { return nil }
    let isCount = trailer.hasPrefix("(") && (trailer.hasSuffix(" rows)") || trailer.hasSuffix(" row)"))
    guard isCount, let stated = Int(trailer.dropFirst().prefix { $0 != " " }) else { return nil }
    let read = recordCount - format.linesAbove - 1
    guard read != stated else { return nil }
    let summary = "\(read.counted("row")) read, but the line under the table says \(stated.grouped)"
    return Notice(summary, remedy: "psql --csv prints rows that cannot be misread")
  }

  private func write(_ records: [[String]]) {
    recordCount += records.count
    for record in records {
      for (column, cell) in record.enumerated() {
        output.append(column > 0 ? ",\"" : "\"")
        for byte in cell.utf8 { output.append(byte, times: byte == .doubleQuote ? 2 : 1) }
        output.append(.doubleQuote)
      }
      output.append(.lineFeed)
    }
  }

  private func flush(_ emit: Emit) throws {
    try emit(output.contents)
    output.count = 0
  }
}
