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
  private static let mostNotes: Int = 1000
  /// How many of the last rows may be other than records, unless the options say so.
  private static let usualReach: Int = 80
  /// How many rows above a total are added up to check it.
  private static let longestSum: Int = 2000
  /// What speaks for a line being a note has to outweigh this.
  private static let doubt: Double = 2.5
  private static let certainty: Double = 5
  private static let mostWordsInLongName: Int = 6
  private static let noteStarts: [String] = [
    "# ", "*", "†", "‡", "©", "source", "note", "quelle", "fuente", "fonte", "legend", "key:", "copyright", "generated",
    "downloaded", "exported", "end of", "footnote", "symbol", "last modified", "hinweis", "anmerk", "bron", "källa",
    "источник", "примеч", "注", "※", "備考", "出典", "出所", "資料", "资料", "数据来源", "来源", "주:", "자료", "\\",
  ]

  private let model: RecordModel?
  private let options: ReadingOptions
  private let hints: Hints
  private let report: Report?

  init(model: RecordModel?, options: ReadingOptions, hints: Hints, report: Report?) {
    self.report = report
    self.model = model
    self.options = options
    self.hints = hints
  }

  /// The number of the last row, where the user has named it, or a table that another follows.
  package var lastNumber: Int? {
    guard options.table != nil, let end = report?.area.numbers.upperBound, end < .max else { return options.lastRow }
    return end - 1
  }

  /// How many of the rows after that are shown.
  package var mostRowsBeyond: Int { options.lastRow == nil ? 0 : Self.mostNotes }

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
    let lines = LineProfile.of((0..<count).suffix(reach + 1).compactMap(row))
    let notes = noteCount(among: lines)
    var tail = Tail(records: count - notes, notes: lines.suffix(notes).map(\.row))
    if let first = tail.notes.first, !lines.suffix(notes).allSatisfy({ Self.isTrailer($0.label) }) {
      let summary = "\(notes.counted("line")) under the table taken as notes, from row \(first.number)"
      tail.notices.append(Notice.routine(summary, remedy: "--footer-rows 0 keeps them"))
    }
    let above = Array(lines.dropLast(notes).suffix(max(0, tail.records - 1)))
    let totals = lastTotals(among: above, endingAt: tail.records, row)
    // Those that the report names keep their place. The others can only be set apart as the footer.
    let unnamed = totals.filter { !isNamedTotal($0) }
    let footer = totals.drop { $0.number < (unnamed.first ?? totals.last)?.number ?? 0 }
    tail.records -= footer.count
    tail.footer = Array(footer)
    let guessed = unnamed.map(\.number).filter { options.roles.role(ofNumber: $0) == nil }
    if let notice = Notice(setApart: guessed, as: .total) { tail.notices.append(notice) }
    guard totals.isEmpty, let last = above.last else { return tail }
    let number = last.row.number
    if TotalLabel(last.label) == .plain, last.filled.count > 1, options.roles.role(ofNumber: number) == nil {
      let summary = "row \(number) may be a total, but is taken as data"
      tail.notices.append(Notice.aboutQueries(summary, remedy: "--role \(number)=total sets it apart"))
    }
    return tail
  }

  /// How many of the last of `count` rows are notes.
  func noteCount(ofRows count: Int, _ row: (Int) -> Row?) -> Int {
    guard options.footerRows == nil, reach > 0 else { return 0 }
    return noteCount(among: LineProfile.of((0..<count).suffix(reach + 1).compactMap(row)))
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

  private func isNamedTotal(_ row: Row) -> Bool {
    guard let report else { return false }
    let column = row.label(in: nil)?.column ?? 0
    return report.role(of: row, in: report.areaIndex(ofNumber: row.number, column: column)) == .total
  }

  /// The totals that `lines` end with. They are the last of the table's first `count` rows.
  /// One that was not judged with the sample is weighed against the rows above it.
  private func lastTotals(among lines: [LineProfile], endingAt count: Int, _ row: (Int) -> Row?) -> [Row] {
    guard let report, let model, !hints.isQueryResult else { return [] }
    var weighed: Set<Int>?
    func isTotal(_ line: LineProfile) -> Bool {
      let number = line.row.number
      if let given = options.roles.role(ofNumber: number) { return given == .total }
      let label = line.texts.first.flatMap { TotalLabel(line.text($0)) }
      let lacksCells = !model.alwaysFilled.subtracting(line.filled).isEmpty
      // A total may have no figure, as where it counts in words, or its formulas have no results.
      let isOnlyWord = label == .plain && line.numbers.isEmpty && lacksCells
      if hints.totalNumbers.contains(number) || isOnlyWord || isNamedTotal(line.row) { return true }
      let isJudged = hints.isWhole || number <= report.lastJudged && report.area.roles[number] != nil
      let namesStatistic = line.texts.prefix(4).contains { StatisticLabel(line.text($0)) != nil }
      guard !isJudged, label ?? .hinting > .hinting || namesStatistic || lacksCells else { return false }
      weighed = weighed ?? totalNumbers(among: (0..<count).suffix(Self.longestSum).compactMap(row))
      return weighed?.contains(number) ?? false
    }
    return lines.reversed().prefix(while: isTotal).reversed().map(\.row)
  }

  private func totalNumbers(among lastRows: [Row]) -> Set<Int> {
    let body = Body(LineProfile.of(lastRows), merges: [])
    let search = TotalSearch(in: body, among: Array(body.lines.indices), given: [], declared: [], reach: .end)
    return Set(search.totals.keys.map { body.lines[$0].number })
  }

  /// The cut that leaves the most evidence under it. The first of `lines` is always a record.
  private func noteCount(among lines: [LineProfile]) -> Int {
    guard let model, options.lastRow == nil, !hints.hasOnlyRecords else { return 0 }
    var best = (count: 0, score: 0.0)
    var score = 0.0
    for index in lines.indices.dropFirst().reversed() {
      guard let evidence = evidence(ofNote: lines[index], model: model) else { break }
      // Once notes have begun, any line that is no record goes on with them.
      score += max(0.1, evidence - Self.doubt)
      let isAfterTotal = Self.isLabelledTotal(lines[index - 1])
      let opening = evidence + (lines[index].followsGap || isAfterTotal ? 2 : 0)
      if opening > Self.doubt, score > best.score { best = (lines.count - index, score) }
    }
    return max(best.count, scatteredCount(among: lines, model: model))
  }

  /// How many of the last lines are remarks that are strewn over the columns, some of them those of figures.
  private func scatteredCount(among lines: [LineProfile], model: RecordModel) -> Int {
    guard model.typed.intersection(model.alwaysFilled).count > 1, options.roles.isEmpty else { return 0 }
    let last = lines.dropFirst().reversed().prefix {
      $0.values.isEmpty && $0.filled.count * 2 <= model.usualFilledCount
    }
    return last.count { !model.conflicts(with: $0).isEmpty && !$0.filled.has(0) } > 1 ? last.count : 0
  }

  /// Nil for a line that can only be a record.
  private func evidence(ofNote line: LineProfile, model: RecordModel) -> Double? {
    if let given = options.roles.role(ofNumber: line.row.number) { return given == .note ? Self.certainty : nil }
    let text = line.label
    let isLone = line.filled.count == 1
    let hasStop =
      !line.sentences.isEmpty || line.texts.contains { line.text($0).last == "." && line.text($0).contains(" ") }
    let isNumbered = line.filled.count == 2 && text.count <= 3 && hasStop && model.usualFilledCount > 2
    if isNumbered || (line.isRule && model.usualFilledCount > 2) { return Self.doubt }
    if isLone, Self.isTrailer(text), !model.isOneColumn || text.first == "(" { return Self.certainty }
    let startsLikeNote = Self.noteStarts.contains(where: text.lowercased().hasPrefix)
    // The commas of a sentence part it into cells, which may happen to look like values.
    let isOneSentence =
      (startsLikeNote || !line.sentences.isEmpty)
      && (1..<max(1, line.width)).allSatisfy { line.startsWithSpace($0) || !line.filled.has($0) }
    let isSetApart = startsLikeNote || (line.followsGap && line.width != model.width)
    if !isLone, !model.isOneColumn, isOneSentence, isSetApart, !model.hasSpacedCells { return Self.certainty }
    let isSparse = isLone || line.filled.count * 2 < model.usualFilledCount
    guard !model.isOneColumn, isSparse, model.agreements(with: line).isEmpty, !Self.isLabelledTotal(line) else {
      return nil
    }
    let isMerged = hints.merges?.contains { $0.numbers.lowerBound == line.row.number && $0.columns.count > 1 } ?? false
    // A record with nothing but a long name is no sentence.
    let isLong = text.split(separator: " ").count > Self.mostWordsInLongName || text.last == "." || text.contains(":")
    let isProse = (!line.sentences.isEmpty && isLong) || text.last == "。" || text.contains(" : ")
    let signs: [(holds: Bool, weight: Double)] = [
      (model.usualFilledCount > 2, 1),
      (isLone && text.hasSuffix(":"), 1),
      (isProse, 1.75),
      (!model.conflicts(with: line).isEmpty, 1.75),
      (startsLikeNote, 2),
      (isMerged, 2),
      (!isLone, -2),
    ]
    return signs.filter(\.holds).map(\.weight).reduce(0, +)
  }

  private static func isLabelledTotal(_ line: LineProfile) -> Bool {
    line.filled.count > 1 && TotalLabel(line.label) ?? .hinting > .hinting
  }

  /// For a format that states its merges only at its end.
  package func knowing(merges: [CellRange]) -> TailFinder {
    var known = hints
    known.merges = merges
    return TailFinder(model: model, options: options, hints: known, report: report)
  }
}
