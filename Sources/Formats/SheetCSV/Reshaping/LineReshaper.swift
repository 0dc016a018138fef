import SheetBase
import SheetIO
import SheetText

/// A way of drawing a table in lines of text.
protocol LineFormat: Sendable {
  /// The records that `line` completes.
  mutating func records(in line: String) -> [[String]]
  /// The records still held at the end.
  mutating func lastRecords() -> [[String]]
}

/// Rewrites such a table as CSV, so that it is indexed and searched like any other.
final class LineReshaper: Converter {
  private var format: any LineFormat
  private let line: Buffer<UInt8> = Buffer()
  private let output: Buffer<UInt8> = Buffer()
  private var lineNumber: Int = 1
  private var isAfterReturn: Bool = false

  init(_ format: any LineFormat) { self.format = format }

  func convert(_ input: Bytes, emit: Emit) throws {
    for byte in input {
      if !byte.isLineEnd {
        line.append(byte)
      } else if !(isAfterReturn && byte == .lineFeed) {
        endLine()
      }
      isAfterReturn = byte == .carriageReturn
    }
    guard line.count <= Limit.rowBytes else { throw Limit.rowTooLong(row: lineNumber) }
    try flush(emit)
  }

  func finish(emit: Emit) throws {
    if line.count > 0 { endLine() }
    write(format.lastRecords())
    try flush(emit)
  }

  private func endLine() {
    // A stray byte of a Western code page is more use as its letter than as U+FFFD.
    let isValid = Kernels.best.isUTF8(line.contents)
    write(
      format.records(in: isValid ? line.contents.string : String(line.contents.map { Character(Unicode.Scalar($0)) })))
    (line.count, lineNumber) = (0, lineNumber + 1)
  }

  private func write(_ records: [[String]]) {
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

/// A line's characters by the terminal column at which each starts, since tables are aligned by eye.
struct PlacedLine {
  private let bytes: [UInt8]
  /// The byte offset of what is at each column, and then of the line's end.
  private let offsets: [Int]

  init(_ line: String) {
    bytes = Array(line.utf8)
    var offsets: [Int] = []
    line.withBytes { Glyphs.walk($0) { offsets += repeatElement($1, count: Int($0.width)) } }
    self.offsets = offsets + [bytes.count]
  }

  var width: Int { offsets.count - 1 }

  func isBlank(at column: Int) -> Bool { column < 0 || column >= width || bytes[offsets[column]].isBlank }

  /// Not trimmed. The range may pass the line's end.
  func text(from start: Int, to end: Int = .max) -> String {
    let (start, end) = (start.clamped(0, width), end.clamped(0, width))
    return String(decoding: bytes[(start == 0 ? 0 : offsets[start])..<offsets[max(start, end)]], as: UTF8.self)
  }

  /// The runs of columns that are not blank.
  var words: [Range<Int>] {
    var words: [Range<Int>] = []
    var start: Int?
    for column in 0...width where isBlank(at: column) == (start != nil) {
      if let first = start { words.append(first..<column) }
      start = start == nil ? column : nil
    }
    return words
  }
}
