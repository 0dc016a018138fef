import SheetBase
import SheetTable

/// Weighs every way to part some lines into a caption, a header and records.
///
/// A reading's score is the sum of what each line earns in the role that it is given, against the model of that
/// reading's own records. So no line is judged alone, and the runner-up is known.
struct HeadSearch {
  struct Reading {
    /// The indexes of the header's lines. The caption is above them.
    let header: Range<Int>
    let model: RecordModel
    let score: Double
  }

  /// A runner-up within this of the best is close.
  static let closeMargin: Double = 0.3
  /// The likeliest first, since that wins a tie.
  private static let headerCounts: [Int] = [1, 0, 2, 3, 4]
  /// The search ends after this many lines of several cells, and starts no table after the second figure.
  private static let longestWindow: Int = 90
  private static let latestStart: Int = 70
  /// What a line that is nothing like a record earns as a title.
  private static let titleScore: Double = 0.5
  private static let gapBonus: Double = 0.5
  /// For dropping a line of names that stands right above the header.
  private static let droppedNamesPenalty: Double = 1
  private static let droppedRecordPenalty: Double = 5
  /// Any text reads as one column, so that says little.
  private static let oneColumnWeight: Double = 0.5

  private let lines: [LineProfile]
  private let isComment: [Bool]
  private let hints: Hints

  /// `rows` has no blank row and no rule.
  init(_ rows: some Collection<Row>, nonRecords: NonRecords, hints: Hints) {
    var lines: [LineProfile] = []
    var wideCount = 0
    for row in rows {
      guard wideCount < Self.longestWindow else { break }
      let line = LineProfile(row, after: lines.last?.row)
      if line.filled.count > 1, !nonRecords.isComment(row) { wideCount += 1 }
      lines.append(line)
    }
    self.lines = lines
    self.hints = hints
    isComment = lines.map { nonRecords.isComment($0.row) }
  }

  /// Best first. `start` and `headerRows` fix those parts where they are given.
  func readings(start: Int? = nil, headerRows: Int? = nil) -> [Reading] {
    var models: [Int: RecordModel] = [:]
    var readings: [Reading] = []
    for start in start.map({ [$0] }) ?? likelyStarts {
      for count in headerRows.map({ [$0] }) ?? Self.headerCounts {
        let end = start + count
        let leavesRecords = end < lines.count || (count == 1 && end == lines.count)
        guard leavesRecords, count < 2 || headerRows != nil || couldContinueHeader(at: end - 1) else { continue }
        let model = models[end] ?? RecordModel(records(from: end), heedsWidths: hints.widthsMatter)
        models[end] = model
        readings.append(Reading(header: start..<end, model: model, score: score(header: start..<end, model: model)))
      }
    }
    // Stable, so that of equals the one that leaves out least wins.
    return readings.sorted { $0.score > $1.score }
  }

  func extent(around header: Range<Int>, mayGrowUp: Bool) -> HeaderExtent {
    HeaderExtent(around: header, in: lines, isComment: isComment, mayGrowUp: mayGrowUp, hints: hints)
  }

  /// Where the table starts, if `reading` has taken a block of settings or of titles above it for the table.
  func startUnderPreamble(of reading: Reading) -> Int? {
    let wide = lines.indices.filter { lines[$0].filled.count > 1 }
    if let first = wide.first, first > reading.header.upperBound, wide.count > 2, wide.count == lines.count - first,
      reading.model.isOneColumn || (reading.header.isEmpty && lines[first].followsGap)
    {
      return first
    }
    guard reading.model.usualFilledCount <= 2, reading.model.typed.isEmpty || reading.header.isEmpty,
      let start = lines.indices.first(where: { lines[$0].filled.count > 2 }), lines[start].followsGap
    else { return nil }
    return TableBreak.table(startingWith: lines[start...].map(\.row), hints: hints) == nil ? nil : start
  }

  /// From 0 to 1: how well the first lines from `index` on fit a model.
  func meanFit(from index: Int, to model: RecordModel) -> Double {
    let records = records(from: index)
    return records.isEmpty ? 0 : records.map(model.fit).reduce(0, +) / Double(records.count)
  }

  func contrast(ofLine index: Int, with model: RecordModel) -> Double {
    HeaderScore(model: model, records: lines[(index + 1)...], hints: hints).contrast(of: lines[index])
  }

  private func records(from index: Int) -> [LineProfile] {
    Array((index..<lines.count).lazy.filter { !isComment[$0] }.prefix(RecordModel.sampleSize).map { lines[$0] })
  }

  /// A table can start only where something changes.
  private var likelyStarts: [Int] {
    var starts: [Int] = []
    var wideCount = 0
    for (index, line) in lines.enumerated() where wideCount <= Self.latestStart {
      if line.filled.count > 1, !isComment[index] { wideCount += 1 }
      guard index > 0 else {
        starts.append(0)
        continue
      }
      let isInsideComments = isComment[index] && isComment[ifPresent: index + 1] ?? false
      let above = lines[index - 1]
      let differs =
        line.width != above.width || line.filled != above.filled || line.values != above.values
        || line.isBold != above.isBold
      let isMarked =
        line.followsGap || isComment[index - 1] || isComment[index] || hints.headerNumbers.contains(line.row.number)
      let isWideOrEarly = line.filled.count > 1 || starts.count < 10
      if !isInsideComments, isWideOrEarly, differs || isMarked { starts.append(index) }
    }
    return starts
  }

  /// A cheap test that spares most lines the weighing.
  private func couldContinueHeader(at index: Int) -> Bool {
    guard !isComment[index], let below = lines[ifPresent: index + 1] else { return false }
    let line = lines[index]
    return line.values.isEmpty || line.values != below.values || line.isBold
  }

  private func score(header: Range<Int>, model: RecordModel) -> Double {
    let start = header.lowerBound
    let records = lines[header.upperBound...]
    var score = HeaderScore(model: model, records: records, hints: hints).of(lines[header])
    let isOnlyLine = start == 0 && records.isEmpty
    if model.isOneColumn, !header.isEmpty, !isOnlyLine { score *= Self.oneColumnWeight }
    if start > 0, lines[start].followsGap, !header.isEmpty { score += Self.gapBonus }
    let lastGap = lines[...start].lastIndex(where: \.followsGap) ?? 0
    // With no records, a header stands in for them: titles are what is unlike it.
    let judge = records.isEmpty ? RecordModel(lines[header], heedsWidths: hints.widthsMatter) : model
    for index in 0..<start { score += captionScore(ofLine: index, isSetApart: index < lastGap, model: judge) }
    // With no header to mark the start, nothing excuses leaving out a line that has the records' values.
    if header.isEmpty {
      let dropped = (lastGap..<start).count {
        !isComment[$0] && model.agreements(with: lines[$0]).count > 1 && model.fit(of: lines[$0]) > 0.7
      }
      score -= Double(dropped) * Self.droppedRecordPenalty
    }
    let weight = model.isOneColumn ? Self.oneColumnWeight : 1
    for index in records.indices { score += isComment[index] ? 1 : weight * model.fit(of: lines[index]) }
    return score
  }

  private func captionScore(ofLine index: Int, isSetApart: Bool, model: RecordModel) -> Double {
    guard !isComment[index] else { return 1 }
    let line = lines[index]
    var score = Self.titleScore - model.fit(of: line)
    guard !isSetApart, line.filled.count > 1 else { return score }
    let isFull = line.filled.count * 2 > model.usualFilledCount
    if isFull, line.values.isEmpty, !line.hasRemarks { score -= Self.droppedNamesPenalty }
    return score
  }
}
