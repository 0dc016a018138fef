import SheetBase
import SheetTable

/// What is found under a table's records: a footer, and then notes.
package struct Tail {
  /// How many of the rows are records.
  package var records: Int
  package var footer: [Row] = []
  package var notes: [Row] = []
  package var notices: [Notice] = []
}

/// Weighs a table's last rows against its records.
package struct TailFinder: Sendable {
  /// How many of the rows after `lastNumber` are shown.
  package static let mostNotes: Int = 1000
  /// How many of the last rows may be other than records, unless the options say so.
  private static let usualReach: Int = 40
  /// How many rows above a total are added up to check it.
  private static let longestSum: Int = 2000
  /// What speaks for a line being a note has to outweigh this.
  private static let doubt: Double = 2.5
  private static let certainty: Double = 5
  private static let mostWordsInLongName: Int = 6
  private static let noteStarts: [String] = [
    "# ", "*", "†", "‡", "©", "source", "note", "quelle", "fuente", "fonte", "legend", "key:", "copyright", "generated",
    "downloaded", "exported", "end of",
  ]

  private let model: RecordModel?
  private let options: ReadingOptions
  private let hints: Hints

  init(model: RecordModel?, options: ReadingOptions, hints: Hints) {
    self.model = model
    self.options = options
    self.hints = hints
  }

  /// The number of the last record, where the user has named it.
  package var lastNumber: Int? { options.lastRow }

  /// So many of the last rows that have been read are not sure to be records.
  package var reach: Int {
    if options.follows { return 0 }
    return options.footerRows ?? (options.isRaw ? 0 : Self.usualReach)
  }

  /// `row` gives each of the table's `count` rows.
  package func tail(ofRows count: Int, _ row: (Int) -> Row?) -> Tail {
    if options.footerRows != nil || reach == 0 {
      let footer = (0..<count).suffix(reach).compactMap(row)
      return Tail(records: count - footer.count, footer: footer)
    }
    guard let model else { return Tail(records: count) }
    let lines = LineProfile.of((0..<count).suffix(reach + 1).compactMap(row))
    let notes = options.lastRow == nil && !hints.hasOnlyRecords ? noteCount(among: lines, model: model) : 0
    var tail = Tail(records: count - notes, notes: lines.suffix(notes).map(\.row))
    if let first = tail.notes.first, !lines.suffix(notes).allSatisfy({ Self.isTrailer($0.label) }) {
      let summary = "\(notes.counted("line")) under the table taken as notes, from row \(first.number)"
      tail.notices.append(Notice.routine(summary, remedy: "--footer-rows 0 keeps them"))
    }
    guard tail.records > 1, let last = lines.dropLast(notes).last else { return tail }
    let looksLikeTotal = isTotal(last, at: tail.records - 1, model: model, row)
    if looksLikeTotal, !hints.isQueryResult {
      tail.records -= 1
      tail.footer = [last.row]
      let summary = "row \(last.row.number) is a total: it stays last and is not summed"
      tail.notices.append(Notice.routine(summary, remedy: "--footer-rows 0 makes it data"))
    } else if looksLikeTotal || Totals.label(of: last) != nil {
      let summary = "row \(last.row.number) may be a total, but is summed as data"
      tail.notices.append(Notice.aboutSums(summary, remedy: "--footer-rows \(notes + 1) sets it apart"))
    }
    return tail
  }

  /// What database shells print under a result: `(3 rows)`, `3 rows selected.`, `UPDATE 2`, `Time: 0.4 ms`.
  package static func isTrailer(_ text: String) -> Bool {
    let words = text.split(separator: " ", maxSplits: 5)
    guard words.count >= 2, let last = words.last else { return false }
    let startsWithCount = Int(words[0].drop { $0 == "(" }.filter { $0 != "," }) != nil
    let isCountInBrackets = words.count == 2 && text.first == "(" && text.last == ")"
    if startsWithCount { return isCountInBrackets || words[1].hasPrefix("row") || words[1].hasPrefix("record") }
    let tags = ["SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "COPY", "FETCH", "MOVE"]
    return words[0] == "Time:" || (tags.contains(String(words[0])) && Int(last) != nil)
  }

  private func isTotal(_ line: LineProfile, at index: Int, model: RecordModel, _ row: (Int) -> Row?) -> Bool {
    if hints.totalNumbers.contains(line.row.number) { return true }
    guard Totals.label(of: line) != nil || Totals.lacksKey(line, model: model) else { return false }
    return Totals.isTotal(line, under: (0..<index).suffix(Self.longestSum).compactMap(row), model: model)
  }

  /// The cut that leaves the most evidence under it. The first of `lines` is always a record.
  private func noteCount(among lines: [LineProfile], model: RecordModel) -> Int {
    var best = (count: 0, score: 0.0)
    var score = 0.0
    for index in lines.indices.dropFirst().reversed() {
      guard let evidence = evidence(ofNote: lines[index], model: model) else { break }
      // Once notes have begun, any line that is no record goes on with them.
      score += max(0.1, evidence - Self.doubt)
      let isAfterTotal = Totals.label(of: lines[index - 1]) != nil
      let opening = evidence + (lines[index].followsGap || isAfterTotal ? 2 : 0)
      if opening > Self.doubt, score > best.score { best = (lines.count - index, score) }
    }
    return best.count
  }

  /// Nil for a line that can only be a record.
  private func evidence(ofNote line: LineProfile, model: RecordModel) -> Double? {
    let text = line.label
    let isLone = line.filled.count == 1
    if isLone, Self.isTrailer(text), !model.isOneColumn || text.first == "(" { return Self.certainty }
    let startsLikeNote = Self.noteStarts.contains(where: text.lowercased().hasPrefix)
    // The commas of a sentence part it into cells, which may happen to look like values.
    let isOneSentence =
      (startsLikeNote || !line.sentences.isEmpty)
      && (1..<max(1, line.width)).allSatisfy { line.startsWithSpace($0) || !line.filled.has($0) }
    let isSetApart = startsLikeNote || (line.followsGap && line.width != model.width)
    if !isLone, !model.isOneColumn, isOneSentence, isSetApart, !model.hasSpacedCells { return Self.certainty }
    let isSparse = isLone || line.filled.count * 2 < model.usualFilledCount
    guard !model.isOneColumn, isSparse, model.agreements(with: line).isEmpty, Totals.label(of: line) == nil else {
      return nil
    }
    let isMerged = hints.merges?.contains { $0.numbers.lowerBound == line.row.number && $0.columns.count > 1 } ?? false
    // A record with nothing but a long name is no sentence.
    let isLong = text.split(separator: " ").count > Self.mostWordsInLongName || text.last == "." || text.contains(":")
    let isProse = !line.sentences.isEmpty && isLong
    let signs: [(holds: Bool, weight: Double)] = [
      (model.usualFilledCount > 2, 1),
      (isProse, 1.75),
      (!model.conflicts(with: line).isEmpty, 1.75),
      (startsLikeNote, 2),
      (isMerged, 2),
      (!isLone, -2),
    ]
    return signs.filter(\.holds).map(\.weight).reduce(0, +)
  }

  /// For a format that states its merges only at its end.
  package func knowing(merges: [CellRange]) -> TailFinder {
    var known = hints
    known.merges = merges
    return TailFinder(model: model, options: options, hints: known)
  }
}
