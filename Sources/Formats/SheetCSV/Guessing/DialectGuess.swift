import SheetBase
import SheetTable
import SheetText
import SheetValues

/// Finds the dialect under which a sample reads as the most regular table of the most ordinary cells.
struct DialectGuess {
  private(set) var dialect: Dialect
  /// From 0 to 1: how well the rows agree on their number of cells.
  private(set) var regularity: Double = 0
  /// Whether the first row has the usual number of cells.
  private(set) var startsRegular: Bool = false
  private var score: Double = 0

  /// With how readily each is believed. The last few are common inside text, and need a perfect table.
  private static let candidates: [(delimiter: String, prior: Double)] = [
    (",", 1), (";", 1), ("\t", 1.05), ("|", 0.95), ("\u{1F}", 1), ("\u{1}", 1), ("¦", 0.9), ("^", 0.6), ("~", 0.6),
    ("§", 0.6), (":", 0.5), (" ", 0.45),
  ]

  /// `sample` is whole lines. `delimiter` is the one that the user or the file has named.
  init(_ sample: Bytes, isEnd: Bool, delimiter: [UInt8]?, options: ReadingOptions) {
    let givenQuote: UInt8?? = options.quote.map { if case .character(let quote) = $0 { quote } else { nil } }
    dialect = Dialect(delimiter: delimiter ?? [], quote: givenQuote ?? .doubleQuote)
    let occurs = { (bytes: [UInt8]) in
      bytes.withUnsafeBufferPointer { Kernels.best.contains($0, in: sample, foldsCase: false) }
    }
    let delimiters =
      delimiter.map { [($0, 1)] }
      ?? Self.candidates.map { (Array($0.delimiter.utf8), $0.prior) }.filter { occurs($0.0) }
    let block = Block()
    for (delimiter, prior) in delimiters where delimiter.first != dialect.quote && prior > score {
      var variants = [Dialect(delimiter: delimiter, quote: givenQuote ?? .doubleQuote)]
      if givenQuote == nil, occurs(delimiter + [39]) || occurs([39] + delimiter) {
        variants.append(Dialect(delimiter: delimiter, quote: 39))
      }
      for var variant in variants where occurs([92] + delimiter) || variant.quote.map({ occurs([92, $0]) }) == true {
        variant.hasEscapes = true
        variants.append(variant)
      }
      for var variant in variants {
        variant.skipsSpace = !options.isRaw && Self.spaceFollowsEveryDelimiter(in: sample, variant)
        block.reset()
        let outcome = PlainParser(variant).parse(sample, isEnd: isEnd, into: block, most: 120)
        if outcome.isTooWide, prior >= 0.9 {
          (dialect, score, regularity, startsRegular) = (variant, 2, 1, true)
          return
        }
        consider(
          variant, Trial(block, dialect: variant), prior: prior,
          isNamed: delimiters.count == 1 && dialect.delimiter == delimiter)
      }
    }
  }

  private mutating func consider(_ variant: Dialect, _ trial: Trial, prior: Double, isNamed: Bool) {
    guard isNamed || trial.isTable(isDelimiterCommonInText: prior < 0.9) else { return }
    // Each departure from RFC 4180 has to earn its place.
    let oddness =
      (variant.hasEscapes ? 0.995 : 1)
      * (variant.quote == 39 && dialect.quote != 39 && (trial.quotedShare < 0.02 || trial.quotedCount < 2) ? 0.9 : 1)
    let candidate = prior * oddness * trial.regularity * (0.2 + 0.8 * trial.cleanness) * (trial.startsRegular ? 1 : 0.8)
    guard candidate > score else { return }
    (dialect, score, regularity, startsRegular) = (variant, candidate, trial.regularity, trial.startsRegular)
  }

  private static func spaceFollowsEveryDelimiter(in sample: Bytes, _ dialect: Dialect) -> Bool {
    guard dialect.delimiter.count == 1, let delimiter = dialect.delimiter.first, !delimiter.isBlank else {
      return false
    }
    var (isQuoted, isComment, seen) = (false, false, 0)
    for index in sample.indices.dropLast() {
      let byte = sample[index]
      if index == 0 || sample[index - 1].isLineEnd { isComment = byte == "#" && seen == 0 }
      if byte == dialect.quote { isQuoted.toggle() }
      guard byte == delimiter, !isQuoted, !isComment, !sample[index + 1].isLineEnd else { continue }
      guard sample[index + 1] == .space else { return false }
      seen += 1
    }
    return seen > 0
  }
}

/// How a sample reads under one dialect.
private struct Trial {
  private(set) var regularity: Double = 0
  private(set) var cleanness: Double = 0
  private(set) var quotedShare: Double = 0
  private(set) var quotedCount: Double = 0
  private(set) var startsRegular: Bool = false
  private var widths: [Int]
  private var usual: Int = 1
  private var valueShare: Double = 0
  /// The share of rows that are one value with the delimiter inside it, as `1,5` and `12:30` are.
  private var wholeValueShare: Double = 0
  /// The share of delimiters that a space follows, as in a sentence.
  private var spacedShare: Double = 0
  private let dialect: Dialect

  init(_ block: Block, dialect: Dialect) {
    self.dialect = dialect
    let filled = (0..<block.count).filter {
      !(block.rawRecord($0) ?? .none).trimmed.isEmpty && !(block.rawRecord($0) ?? .none).starts(with: "```".utf8)
    }
    let uncommented = filled.filter { block.cell($0, 0).first != 35 }
    let rows = uncommented.count * 2 >= filled.count || uncommented.count > 2 ? uncommented : filled
    widths = rows.map(block.width)
    let counts = Dictionary(widths.filter { $0 > 1 }.map { ($0, 1) }, uniquingKeysWith: +)
    guard let commonest = counts.max(by: { ($0.value, $0.key) < ($1.value, $1.key) })?.key else { return }
    usual = commonest
    let fit = { (width: Int) in width == commonest ? 1 : width == 1 ? 0 : abs(width - commonest) == 1 ? 0.7 : 0.5 }
    // A long preamble says little about the table under it.
    let preamble = min(widths.prefix { $0 == 1 }.count, widths.count - 2 > 0 ? widths.count : 0)
    regularity = widths.map(fit).reduce(0, +) / (Double(widths.count) - Double(preamble) * 0.75)
    startsRegular = fit(widths[0]) >= 0.7
    measureCells(block, rows: rows.suffix(60))
  }

  func isTable(isDelimiterCommonInText: Bool) -> Bool {
    guard usual > 1 else { return false }
    let split = widths.count { $0 > 1 }
    if isDelimiterCommonInText {
      guard widths.count > 1, regularity > 0.97, startsRegular, wholeValueShare < 0.5 else { return false }
      if dialect.delimiter == [.space] {
        return quotedShare > 0 || (valueShare > 0.3 && usual > 2) || valueShare > 0.7
          || (valueShare > 0.25 && widths.count > 3)
      }
      return dialect.delimiter != [58] || (spacedShare < 0.5 && usual > 2)
    }
    if widths[0] > 1 {
      return spacedShare < 0.7 || dialect.skipsSpace && regularity > 0.8 || regularity > 0.9
        || dialect.delimiter == [.tab]
    }
    // Under a name of one cell, `1,5` and `Smith, Jo` are values.
    let isOneColumn = widths.prefix(3).count { $0 == 1 } == 1 || split < widths.count - widths.prefix { $0 == 1 }.count
    if isOneColumn, wholeValueShare > 0.9 || (spacedShare > 0.9 && usual == 2) { return false }
    return split > 1 && regularity > (spacedShare > 0.7 ? 0.85 : 0.6)
  }

  private mutating func measureCells(_ block: Block, rows: [Int]) {
    var (cells, clean, quoted, values, spaced, later, whole, split) = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    for row in rows {
      let width = block.width(row)
      for column in 0..<min(width, 40) {
        let cell = block.cell(row, column)
        let isQuoted = cell.baseAddress?[cell.count] == PlainParser.quotedMark
        let isValue = Self.isValue(cell.trimmed)
        cells += 1
        // Apostrophes on different lines are more likely those of 'Til and Movin' than a pair.
        let isDoubtful = isQuoted && dialect.quote == 39 && cell.contains { $0.isLineEnd }
        clean += isDoubtful ? 0 : isQuoted || isValue ? 1 : cleanness(of: cell.trimmed)
        quoted += isQuoted && !isDoubtful ? 1 : 0
        values += isValue ? 1 : 0
        later += column > 0 ? 1 : 0
        spaced += column > 0 && (dialect.skipsSpace || cell.first == .space) && !isValue ? 1 : 0
      }
      guard width > 1 else { continue }
      split += 1
      guard (block.rawRecord(row) ?? .none).count < 200 else { continue }
      let line = Array((0..<width).map { Array(block.cell(row, $0)) }.joined(separator: dialect.delimiter))
      let isAddress = line.starts(with: "http".utf8) || (dialect.delimiter == [58] && line.count == 17 && width == 6)
      // `13:55:36` leaves a cell of two digits between two others.
      let holdsTime =
        dialect.delimiter == [58]
        && (1..<width - 1).contains { column in
          let (before, own, after) = (block.cell(row, column - 1), block.cell(row, column), block.cell(row, column + 1))
          return own.count == 2 && (before.suffix(2) + Array(own) + after.prefix(2)).count { $0.isDigit } == 6
            && (before.count > 2 || after.count > 2)
        }
      whole += isAddress || holdsTime || line.withUnsafeBufferPointer(Self.isValue) ? 1 : 0
    }
    (cleanness, quotedCount, quotedShare, valueShare) = (clean / cells, quoted, quoted / cells, values / cells)
    (spacedShare, wholeValueShare) = (spaced / max(1, later), whole / max(1, split))
  }

  private static func isValue(_ text: Bytes) -> Bool {
    guard text.count < 40, text.contains(where: \.isDigit) else { return false }
    return Number(text, decimal: .point) ?? Number(text, decimal: .comma) != nil
      || Moment(text, order: .dmy) ?? Moment(text, order: .mdy) != nil
  }

  /// Low for a bare cell that holds what looks like another dialect's delimiters or quotes.
  private func cleanness(of text: Bytes) -> Double {
    guard let first = text.first, let last = text.last else { return 1 }
    if first == .doubleQuote || last == .doubleQuote || (first == "'") != (last == "'") || last == "\\" { return 0.1 }
    var worst = first == "'" ? 0.5 : 1.0
    for index in text.indices.prefix(400) {
      let isSpaced = index + 1 < text.count && text[index + 1] == .space
      switch text[index] {
      case .tab: worst = min(worst, 0.1)
      case 44, 59: worst = min(worst, isSpaced ? 0.8 : 0.3)
      case 124: worst = min(worst, 0.5)
      default: break
      }
    }
    // Only an escape can have put the delimiter itself there.
    return dialect.delimiter.first.map(text.contains) == true ? 1 : worst
  }
}
