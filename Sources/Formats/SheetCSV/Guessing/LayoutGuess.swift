import SheetBase
import SheetTable

/// Whether a text is delimited, boxed, aligned, one column, or no table at all.
struct LayoutGuess {
  enum Format: String { case csv, boxed, aligned, text }

  private(set) var format: Format = .csv
  /// How the table is to be read, after `lineFormat` has rewritten it where there is one.
  private(set) var dialect: Dialect
  private(set) var lineFormat: (any LineFormat)?

  init(_ sample: Bytes, isEnd: Bool, namedDelimiter: [UInt8]?, options: ReadingOptions) {
    let named = options.delimiter.map { Array($0.utf8) } ?? namedDelimiter
    let guess = DialectGuess(sample, isEnd: isEnd, delimiter: named, options: options)
    dialect = guess.dialect
    guard named == nil, options.quote == nil, !options.isRaw else { return }
    if Self.isRecordText(sample) {
      (format, dialect) = (.text, Dialect(delimiter: [], quote: nil))
      return
    }
    let isSure = guess.regularity > 0.9 && guess.startsRegular && dialect.delimiter != [.space]
    guard !isSure || dialect.delimiter == [124] else { return }
    let lines = Lines(sample).prefix(200).map { $0.part(0, min($0.count, 16 << 10)).string }
    if let boxed = BoxedFormat(sample: lines) {
      (format, lineFormat) = (.boxed, boxed)
    } else if !isSure, guess.regularity < 0.9 || dialect.delimiter == [.space] || dialect.skipsSpace,
      let aligned = AlignedFormat(sample: lines)
    {
      (format, lineFormat) = (.aligned, aligned)
    } else if dialect.delimiter.isEmpty, Self.isProse(lines) {
      (format, dialect.quote) = (.text, nil)
    }
    if lineFormat != nil { dialect = Dialect(delimiter: [44]) }
  }

  var delimiterName: String? {
    switch format {
    case .boxed: "|"
    case .aligned: " "
    default: dialect.delimiter.isEmpty ? nil : String(decoding: dialect.delimiter, as: UTF8.self)
    }
  }

  /// As the title line shows them.
  var labels: [String] {
    guard format == .csv else { return [format.rawValue] }
    let names = [",": "comma", "\t": "tab", " ": "space"]
    let delimiter = delimiterName.map { names[$0] ?? $0 } ?? "one column"
    return quoteName == "'" ? [delimiter, "quote '"] : [delimiter]
  }

  var quoteName: String? { format == .csv ? dialect.quote.map { String(Unicode.Scalar($0)) } : nil }

  /// JSON Lines and psql's expanded display, whose commas and bars would pass for delimiters.
  private static func isRecordText(_ sample: Bytes) -> Bool {
    let lines = Array(Lines(sample).prefix(5))
    guard let first = lines.first else { return false }
    return first.starts(with: "-[ RECORD ".utf8) || lines.allSatisfy { $0.starts(with: "{\"".utf8) && $0.last == 125 }
  }

  /// One column has a short name over its values; a text has indented lines, or sentences from its first line on.
  private static func isProse(_ lines: [String]) -> Bool {
    let filled = lines.filter { !$0.trimmed.isEmpty }
    guard filled.count > 1, !filled.contains(where: { $0.first == "\"" && $0.last == "\"" }) else { return false }
    let indented = filled.count { $0.utf8.first?.isBlank == true && $0.contains(where: \.isLetter) }
    let isSentence = { (line: String) in line.split(separator: " ").count > 5 }
    return indented * 5 >= filled.count || isSentence(filled[0]) && filled.count(where: isSentence) * 2 >= filled.count
  }
}
