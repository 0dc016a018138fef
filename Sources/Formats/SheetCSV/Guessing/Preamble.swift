import SheetBase

/// The lines that may come before a table and are no part of it: a code fence, and Excel's `sep=` line.
struct Preamble {
  static let fence: String = "```"
  private static let longestFenceLine: Int = 23

  private(set) var length: Int = 0
  private(set) var lines: Int = 0
  private(set) var delimiter: [UInt8]?
  private(set) var isFenced: Bool = false

  init(_ sample: Bytes) {
    var rest = Lines(sample)
    var blanks = 0
    while lines < 2, let line = rest.next() {
      if line.trimmed.isEmpty {
        blanks += 1
        continue
      }
      if !isFenced, line.starts(with: Self.fence.utf8), line.count <= Self.longestFenceLine {
        isFenced = true
      } else if let named = Self.delimiter(namedBy: line) {
        delimiter = named
      } else {
        return
      }
      length = rest.offset
      lines += blanks + 1
      blanks = 0
    }
  }

  private static func delimiter(namedBy line: Bytes) -> [UInt8]? {
    let mark = "sep="
    guard line.count < mark.count * 3 else { return nil }
    var text = line.string
    if text.count > 2, text.first == "\"", text.last == "\"" { text = String(text.dropFirst().dropLast()) }
    let namesOneCharacter = text.lowercased().hasPrefix(mark) && text.count == mark.count + 1 && text.last != "\""
    return namesOneCharacter ? Array(text.utf8.dropFirst(mark.count)) : nil
  }
}
