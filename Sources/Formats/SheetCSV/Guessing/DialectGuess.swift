import SheetBase
import SheetTable
import SheetText

/// Finds the dialect under which a sample reads as the most regular table of the most ordinary cells.
struct DialectGuess {
  private struct Candidate {
    let delimiter: [UInt8]
    /// How readily it is believed.
    let prior: Double

    init(_ delimiter: String, _ prior: Double) {
      self.delimiter = Array(delimiter.utf8)
      self.prior = prior
    }

    /// Such a one needs a perfect table.
    var isCommonInText: Bool { prior < 0.9 }
  }

  private struct Reading {
    var dialect: Dialect
    var score: Double = 0
    var regularity: Double = 0
    var startsRegular: Bool = false
  }

  private static let candidates: [Candidate] = [
    Candidate(",", 1), Candidate(";", 1), Candidate("\t", 1.05), Candidate("|", 0.95), Candidate("\u{1F}", 1),
    Candidate("\u{1}", 1), Candidate("¦", 0.9), Candidate("^", 0.6), Candidate("~", 0.6), Candidate("§", 0.6),
    Candidate("#", 0.6), Candidate(":", 0.5), Candidate(" ", 0.45),
  ]
  private static let apostrophe: UInt8 = UInt8(ascii: "'")
  private static let backslash: UInt8 = UInt8(ascii: "\\")
  private static let triedRecords: Int = 120
  /// A runner-up with this share of the best score is close.
  private static let closeShare: Double = 0.97
  /// Under this score, the sample may start with prose, and is tried again from its later paragraphs.
  private static let weakScore: Double = 0.6
  private static let strongScore: Double = 0.85
  private static let mostParagraphsTried: Int = 60
  private static let leastLinesInParagraph: Int = 3

  private var best: Reading
  private var second: Reading?
  private let isEnd: Bool
  private let options: ReadingOptions

  /// `sample` is whole lines. `delimiter` is the one that the user or the file has named.
  init(_ sample: Bytes, isEnd: Bool, delimiter: [UInt8]?, options: ReadingOptions) {
    self.isEnd = isEnd
    self.options = options
    best = Reading(dialect: Dialect(delimiter: delimiter ?? [], quote: Self.usualQuote(options)))
    let text = Self.withoutOpeningComments(sample)
    if let delimiter {
      weigh(Candidate(String(decoding: delimiter, as: UTF8.self), 1), in: text, isNamed: true)
      return
    }
    for candidate in Self.candidates where Self.occurs(candidate.delimiter, in: text) {
      weigh(candidate, in: text, isNamed: false)
    }
    if best.score < Self.weakScore { weighParagraphs(of: text) }
  }

  var dialect: Dialect { best.dialect }
  /// From 0 to 1: how well the rows agree on their number of cells.
  var regularity: Double { best.regularity }
  /// Whether the first row has the usual number of cells.
  var startsRegular: Bool { best.startsRegular }

  var runnerUp: OtherReading? {
    guard let second, let scalar = String(decoding: second.dialect.delimiter, as: UTF8.self).unicodeScalars.first else {
      return nil
    }
    return OtherReading(.delimiter(scalar), isClose: second.score >= best.score * Self.closeShare)
  }

  private static func usualQuote(_ options: ReadingOptions) -> UInt8? {
    switch options.quote {
    case nil: .doubleQuote
    case .off: nil
    case .character(let quote): quote
    }
  }

  private static func occurs(_ bytes: [UInt8], in sample: Bytes) -> Bool {
    bytes.withUnsafeBufferPointer { Kernels.best.contains($0, in: sample, foldsCase: false) }
  }

  /// So many would fill the trial.
  private static func withoutOpeningComments(_ sample: Bytes) -> Bytes {
    let count = Lines(sample).prefix { $0.first == "#" }.count
    let end = Lines.offset(after: count, in: sample)
    return count > triedRecords / 2 && end < sample.count ? sample.part(from: end) : sample
  }

  /// An empty line does, and the name of a section, as in `[Data]`.
  private static func partsParagraphs(_ line: Bytes) -> Bool { line.isEmpty || (line.first == "[" && line.last == "]") }

  private mutating func weighParagraphs(of sample: Bytes) {
    var lines = Lines(sample)
    var tried = 0
    while tried < Self.mostParagraphsTried, let line = lines.next() {
      guard Self.partsParagraphs(line) else { continue }
      let rest = sample.part(from: lines.offset)
      let length = Lines(rest).prefix(Self.triedRecords).prefix { !Self.partsParagraphs($0) }.count
      guard length >= Self.leastLinesInParagraph else { continue }
      tried += 1
      let paragraph = rest.part(0, Lines.offset(after: length, in: rest))
      var alone = self
      alone.best.score = 0
      alone.second = nil
      for candidate in Self.candidates
      where !candidate.isCommonInText && Self.occurs(candidate.delimiter, in: paragraph) {
        alone.weigh(candidate, in: paragraph, isNamed: false)
      }
      guard alone.best.score > Self.strongScore, alone.regularity > 0.9, !alone.dialect.skipsSpace else { continue }
      self = alone
      best.startsRegular = false
      return
    }
  }

  private mutating func weigh(_ candidate: Candidate, in sample: Bytes, isNamed: Bool) {
    let canMatter = candidate.prior > best.score * Self.closeShare
    guard canMatter, candidate.delimiter.first != Self.usualQuote(options) else { return }
    let block = Block()
    var variants = variants(of: candidate.delimiter, in: sample)
    while !variants.isEmpty {
      var variant = variants.removeFirst()
      block.reset()
      let outcome = PlainParser(variant).parse(sample, isEnd: isEnd, into: block, most: Self.triedRecords)
      if outcome.isTooWide, !candidate.isCommonInText {
        // Reading it so gives the error that says why.
        best = Reading(dialect: variant, score: .infinity, regularity: 1, startsRegular: true)
        return
      }
      let trial = DialectTrial(block, dialect: variant)
      guard isNamed || trial.isTable(isDelimiterCommonInText: candidate.isCommonInText) else { continue }
      let score = candidate.prior * likelihood(of: variant, trial) * trial.score
      consider(
        Reading(dialect: variant, score: score, regularity: trial.regularity, startsRegular: trial.startsRegular))
      if trial.quotesSwallowRecords, options.quote == nil {
        variant.quote = nil
        variants.append(variant)
      }
    }
  }

  private func variants(of delimiter: [UInt8], in sample: Bytes) -> [Dialect] {
    var variants = [Dialect(delimiter: delimiter, quote: Self.usualQuote(options))]
    let touchesApostrophe =
      Self.occurs(delimiter + [Self.apostrophe], in: sample) || Self.occurs([Self.apostrophe] + delimiter, in: sample)
    if options.quote == nil, touchesApostrophe {
      variants.append(Dialect(delimiter: delimiter, quote: Self.apostrophe))
    }
    for var variant in variants {
      let escapable = [delimiter] + (variant.quote.map { [[$0]] } ?? [])
      variant.hasEscapes = escapable.contains { Self.occurs([Self.backslash] + $0, in: sample) }
      if variant.hasEscapes { variants.append(variant) }
    }
    let formulaQuote = Array(#"=""#.utf8)
    if !options.isRaw, variants[0].quote == .doubleQuote,
      [delimiter, [.lineFeed]].contains(where: { Self.occurs($0 + formulaQuote, in: sample) })
    {
      variants.append(variants[0])
      variants[variants.count - 1].hasFormulaQuotes = true
    }
    guard !options.isRaw, delimiter.count == 1, !delimiter[0].isBlank else { return variants }
    return variants.flatMap { variant -> [Dialect] in
      var spaced = variant
      spaced.skipsSpace = true
      if Self.spaceFollowsDelimiters(in: sample, variant) { return [spaced] }
      let hasSpacedQuote = variant.quote == .doubleQuote && Self.occurs(delimiter + [.space, .doubleQuote], in: sample)
      return hasSpacedQuote ? [variant, spaced] : [variant]
    }
  }

  /// Each departure from RFC 4180 has to earn its place.
  private func likelihood(of variant: Dialect, _ trial: DialectTrial) -> Double {
    let isNewQuote = variant.quote == Self.apostrophe && best.dialect.quote != Self.apostrophe
    let doubts: [(holds: Bool, factor: Double)] = [
      (variant.hasEscapes, 0.995), (isNewQuote && trial.hasFewQuotedCells, 0.9), (trial.quotesSwallowRecords, 0.5),
    ]
    return doubts.filter(\.holds).map(\.factor).reduce(1, *)
  }

  private mutating func consider(_ reading: Reading) {
    let isOther = reading.dialect.delimiter != best.dialect.delimiter
    if reading.score > best.score {
      if isOther, best.score > 0 { second = best }
      best = reading
    } else if isOther, reading.score > second?.score ?? 0 {
      second = reading
    }
  }

  /// Whether one follows each in the first line, and nearly each in the others.
  private static func spaceFollowsDelimiters(in sample: Bytes, _ dialect: Dialect) -> Bool {
    let delimiter = dialect.delimiter[0]
    var isQuoted = false
    var isComment = false
    var isInFirstLine = true
    var (spaced, tight) = (0, 0)
    for index in sample.indices.dropLast() {
      let byte = sample[index]
      if index == 0 || sample[index - 1].isLineEnd {
        isComment = byte == "#" && spaced == 0
        isInFirstLine = spaced == 0
      }
      if byte == dialect.quote { isQuoted.toggle() }
      guard byte == delimiter, !isQuoted, !isComment, !sample[index + 1].isLineEnd else { continue }
      if sample[index + 1] == .space { spaced += 1 } else { tight += 1 }
      if tight > 0, isInFirstLine { return false }
    }
    return spaced > tight * 8
  }
}
