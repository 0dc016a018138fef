import SheetBase

/// The lines that may come before a table and are no part of it: a code fence, and Excel's `sep=` line.
struct Preamble {
  private(set) var length: Int = 0
  private(set) var lines: Int = 0
  private(set) var delimiter: [UInt8]?

  init(_ sample: Bytes) {
    var rest = Lines(sample)
    var (blanks, isFenced) = (0, false)
    while lines < 2, let line = rest.next() {
      if line.trimmed.isEmpty {
        blanks += 1
        continue
      }
      if !isFenced, line.starts(with: "```".utf8), line.count < 24 {
        isFenced = true
      } else if let named = Self.delimiter(namedBy: line) {
        delimiter = named
      } else {
        return
      }
      (length, lines, blanks) = (rest.offset, lines + blanks + 1, 0)
    }
  }

  private static func delimiter(namedBy line: Bytes) -> [UInt8]? {
    guard line.count < 12 else { return nil }
    var text = line.string
    if text.count > 2, text.first == "\"", text.last == "\"" { text = String(text.dropFirst().dropLast()) }
    return text.lowercased().hasPrefix("sep=") && text.count == 5 && text.last != "\""
      ? Array(text.utf8.dropFirst(4)) : nil
  }
}

/// The lines of a text, without their ends.
struct Lines: Sequence, IteratorProtocol {
  private let text: Bytes
  /// Where the next line starts.
  private(set) var offset: Int = 0

  init(_ text: Bytes) { self.text = text }

  mutating func next() -> Bytes? {
    guard offset < text.count else { return nil }
    let start = offset
    let end = text[start...].firstIndex(where: \.isLineEnd) ?? text.count
    let isPair = end + 1 < text.count && text[end] == .carriageReturn && text[end + 1] == .lineFeed
    offset = Swift.min(text.count, end + (isPair ? 2 : 1))
    return text.part(start, end)
  }
}
