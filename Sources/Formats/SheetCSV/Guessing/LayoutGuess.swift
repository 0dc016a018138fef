import SheetBase
import SheetTable

/// Whether a text is delimited, boxed, aligned, one column, or no table at all.
struct LayoutGuess {
  enum Format: String { case csv, boxed, aligned, text }

  private static let mostLines: Int = 200
  private static let longestLine: Int = 16 << 10
  /// From this regularity on, a delimiter is believed without a look at other layouts.
  private static let sureRegularity: Double = 0.9
  private static let mostWordsInValue: Int = 5

  private(set) var format: Format = .csv
  /// How the table is to be read, after `lineFormat` has rewritten it where there is one.
  private(set) var dialect: Dialect = Dialect(delimiter: [], quote: nil)
  private(set) var lineFormat: (any LineFormat)?
  private(set) var runnerUp: OtherReading?

  init(_ sample: Bytes, isEnd: Bool, namedDelimiter: [UInt8]?, convention: Convention?, options: ReadingOptions) {
    guard !options.takesWholeLines else {
      format = .text
      return
    }
    let named = options.delimiter.map { Array($0.utf8) } ?? namedDelimiter ?? convention?.delimiter.map { [$0] }
    var known = options
    if let convention, !convention.hasQuotes { known.quote = options.quote ?? .off }
    // The semicolons inside colour codes part nothing.
    let uncoloured = Buffer<UInt8>()
    uncoloured.append(withoutColours: sample)
    let guess = withExtendedLifetime(uncoloured) {
      DialectGuess(uncoloured.contents, isEnd: isEnd, delimiter: named, options: known)
    }
    dialect = guess.dialect
    if let names = convention?.namesMark, named == nil, names.hasSuffix(":"), dialect.delimiter.isEmpty {
      dialect.delimiter = [.space]
    }
    let isDelimited =
      named != nil || options.quote != nil || options.isRaw || options.format == .csv || convention?.namesMark != nil
    if !isDelimited { weighOtherLayouts(sample, against: guess) }
    if format == .csv { runnerUp = guess.runnerUp }
    if format == .text { dialect = Dialect(delimiter: [], quote: nil) }
    if lineFormat != nil { dialect = Dialect(delimiter: Array(",".utf8)) }
  }

  var origin: Origin {
    var origin = Origin(format: format.rawValue)
    origin.labels = [format.rawValue]
    switch format {
    case .boxed: origin.delimiter = "|"
    case .aligned: origin.delimiter = " "
    case .text: break
    case .csv:
      origin.delimiter = dialect.delimiter.isEmpty ? nil : String(decoding: dialect.delimiter, as: UTF8.self)
      origin.quote = dialect.quote.map { String(Unicode.Scalar($0)) }
      origin.labels = [origin.delimiter.map(ReadingOptions.name(ofDelimiter:)) ?? "one column"]
      if origin.quote == "'" { origin.labels.append("quote '") }
    }
    return origin
  }

  var notices: [Notice] {
    var notices: [Notice] = []
    if dialect.skipsSpace {
      notices.append(Notice.routine("the space after each delimiter is left out", remedy: "--raw keeps it"))
    }
    if lineFormat is ExpandedFormat {
      notices.append(Notice.routine("each record is shown as a row", remedy: "--format text shows the lines"))
    }
    if let runnerUp, runnerUp.isClose { notices.append(runnerUp.notice) }
    return notices
  }

  private mutating func weighOtherLayouts(_ sample: Bytes, against guess: DialectGuess) {
    let isSpaced = dialect.delimiter == [.space]
    let isSure = guess.regularity > Self.sureRegularity && guess.startsRegular && !isSpaced
    guard
      !isSure || dialect.delimiter == Array("|".utf8)
        || Lines(sample).prefix(Drawing.latestRule).contains(where: Drawing.mayBeRule)
    else { return }
    let lines = Lines(sample).prefix(Self.mostLines).map { $0.part(0, min($0.count, Self.longestLine)).string }
    let mayBeAligned = !isSure && (guess.regularity < Self.sureRegularity || isSpaced || dialect.skipsSpace)
    if let drawn = Drawing.format(of: lines) {
      format = drawn is RuledFormat ? .aligned : .boxed
      lineFormat = drawn
    } else if mayBeAligned, let aligned = AlignedFormat(sample: lines) {
      format = .aligned
      lineFormat = aligned
    } else if dialect.delimiter.isEmpty, Self.isProse(lines) {
      format = .text
    }
  }

  /// One column has a short name over its values; a text has indented lines, or sentences from its first line on.
  private static func isProse(_ lines: [String]) -> Bool {
    func isSentence(_ line: String) -> Bool { line.split(separator: " ").count > mostWordsInValue }
    let filled = lines.filter { !$0.trimmed.isEmpty }
    guard filled.count > 1, !filled.contains(where: { $0.first == "\"" && $0.last == "\"" }) else { return false }
    let indented = filled.count { ($0.first == " " || $0.first == "\t") && $0.contains(where: \.isLetter) }
    let isOftenIndented = indented * 5 >= filled.count
    return isOftenIndented || (isSentence(filled[0]) && filled.count(where: isSentence) * 2 >= filled.count)
  }
}
