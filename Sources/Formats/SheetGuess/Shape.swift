import SheetBase
import SheetTable

/// Where the table is among a file's first records: its caption, its header, its records, and where it ends.
package struct Shape: Sendable {
  /// How many empty lines of a sample are tried as the start of another table.
  private static let mostBreaksTried: Int = 30
  private static let openingCount: Int = 200

  package private(set) var captionRows: [Row] = []
  package private(set) var header: [Row] = []
  /// The sample's records.
  package private(set) var data: [Row] = []
  /// The number of the first record after the header.
  package private(set) var firstDataNumber: Int
  /// The number of the record at which another table starts, if the sample has it.
  package private(set) var secondTableNumber: Int?
  /// As in `[Data]`.
  package private(set) var sectionName: String?
  package private(set) var nonRecords: NonRecords = NonRecords()
  package private(set) var runnerUp: OtherReading?
  /// Whether the header is one cell short, since the records start with their own names.
  package private(set) var hasRowNames: Bool = false
  private(set) var model: RecordModel?
  let opening: [Row]
  let options: ReadingOptions
  private let hints: Hints

  /// `sample` is the first records in order, from the one numbered `firstNumber`. Blank ones may be missing.
  package init(sample: [Row], firstNumber: Int = 1, options: ReadingOptions, hints: Hints = Hints()) {
    self.options = options
    self.hints = hints
    let skip = options.skip ?? hints.lastCaptionNumber ?? 0
    firstDataNumber = max(firstNumber, skip + 1)
    opening = Array(sample.prefix(Self.openingCount))
    let keepsBlanks = options.isRaw || hints.hasOnlyRecords
    var rows = sample.filter { $0.number <= options.lastRow ?? .max && (keepsBlanks || !$0.isBlank) }
    captionRows = Array(rows.prefix { $0.number <= skip })
    if isTidying, hints.widthsMatter {
      nonRecords = NonRecords(guessedFrom: rows, declaredMark: hints.commentMark)
      rows.removeAll { $0.number > skip && nonRecords.hasRules && NonRecords.isRule($0) }
    }
    rows.removeFirst(captionRows.count)
    if hints.hasOnlyRecords { captionRows.removeAll(where: \.isBlank) }
    let first = seeksOtherTables ? firstTable(of: rows) : rows
    if hints.otherTables == .partedOff { rows = first }
    findHead(in: first)
    // A header that starts like a comment shows that the mark is none.
    if hints.commentMark == nil, !captionRows.contains(where: nonRecords.isComment) { nonRecords.commentMark = nil }
    data = rows.filter { $0.number >= firstDataNumber && !$0.isBlank && !nonRecords.contains($0) }
    if let names = hints.names, options.headerRows == nil { takeDeclared(names) } else { shiftNamesOverRowNames() }
  }

  package var tailFinder: TailFinder { TailFinder(model: model, options: options, hints: hints) }

  /// Nil where the options or the format rule other tables out.
  package var tableBreak: TableBreak? {
    guard seeksOtherTables, let model else { return nil }
    return TableBreak(after: model, header: header.last, hints: hints)
  }

  /// What was guessed, beyond the usual header in the first row.
  package var notices: [Notice] {
    guard !options.isRaw else { return [] }
    var notices: [Notice] = []
    // An author's title is drawn where it was put, so there only rows that might be data are worth a notice.
    let isLaidOut = !hints.widthsMatter || hints.hasOnlyRecords
    let isTitleObvious = isLaidOut && LineProfile.of(captionRows).allSatisfy { $0.filled.count < 2 }
    if options.skip == nil, !captionRows.isEmpty, !isTitleObvious {
      let summary = "\(captionRows.count.counted("line")) above the table taken as a caption"
      notices.append(Notice.routine(summary, remedy: "--skip 0 keeps them"))
    }
    let remedy = "--header-rows 1 changes that"
    if options.headerRows ?? hints.headerRows == nil, header.isEmpty, !data.isEmpty {
      notices.append(Notice.routine("the first row looks like data, so there is no header", remedy: remedy))
    } else if options.headerRows == nil, header.count > 1, hints.widthsMatter {
      notices.append(Notice.routine("\(header.count) header rows", remedy: remedy))
    }
    if hasRowNames {
      notices.append(
        Notice.routine("the header is one cell short, so the first column is taken as row names", remedy: remedy))
    }
    if let runnerUp, runnerUp.isClose { notices.append(runnerUp.notice) }
    return notices
  }

  func noticeOfSubtotals(in schema: Schema) -> Notice? {
    guard let model, !options.isRaw, options.footerRows == nil else { return nil }
    return Totals.notice(ofSubtotalsIn: data.dropLast(sampleTail.notes.count), model: model, schema: schema)
  }

  /// As if the table ended with the sample.
  var sampleTail: Tail { tailFinder.tail(ofRows: data.count) { data[$0] } }

  private var isTidying: Bool { !options.isRaw && !hints.hasOnlyRecords }

  private var seeksOtherTables: Bool {
    isTidying && hints.otherTables != .notSought && options.footerRows == nil && options.lastRow == nil
      && !options.follows && !options.keepsEmpty
  }

  private mutating func findHead(in rows: [Row]) {
    let search = HeadSearch(rows, nonRecords: nonRecords, hints: hints)
    let isStartFixed = options.skip != nil || !isTidying
    var start = isStartFixed ? 0 : nil
    if sectionName != nil, !isStartFixed { start = 1 }
    let headerRows = options.headerRows ?? (hints.names == nil ? hints.headerRows : 0)
    let readings = search.readings(start: start, headerRows: headerRows)
    // With too few lines to weigh, the options alone decide.
    let first = min(start ?? 0, rows.count)
    let lines = readings.first?.header ?? first..<min(rows.count, first + (headerRows ?? 0))
    model = readings.first?.model
    captionRows += rows[..<lines.lowerBound]
    header = Array(rows[lines])
    if let last = header.last ?? captionRows.last { firstDataNumber = max(firstDataNumber, last.number + 1) }
    guard readings.count > 1 else { return }
    let second = readings[1]
    let skip = second.header.lowerBound > 0 ? rows[second.header.lowerBound].number - 1 : options.skip ?? 0
    let isClose = readings[0].score - second.score < HeadSearch.closeMargin
    runnerUp = OtherReading(.header(skip: skip, rows: second.header.count), isClose: isClose)
  }

  /// The rows before the next table, or all.
  private mutating func firstTable(of rows: [Row]) -> [Row] {
    if hints.otherTables == .partedOff { sectionName = rows.first.flatMap { LineProfile($0, after: nil).sectionName } }
    guard let next = sectionName == nil ? indexOfSecondTable(in: rows) : indexOfSecondSection(in: rows) else {
      return rows
    }
    secondTableNumber = rows[next].number
    return Array(rows[..<next])
  }

  private func indexOfSecondSection(in rows: [Row]) -> Int? {
    rows.indices.dropFirst().first {
      rows[$0].withCell(0) { $0.first == "[" } && LineProfile(rows[$0], after: nil).sectionName != nil
    }
  }

  private func indexOfSecondTable(in rows: [Row]) -> Int? {
    let gaps = rows.indices.dropFirst().filter { rows[$0].number > rows[$0 - 1].number + 1 }.prefix(
      Self.mostBreaksTried)
    guard !gaps.isEmpty else { return nil }
    var tableBreak: TableBreak?
    var firstHeaderEnd = 0
    for start in [0] + gaps where start >= firstHeaderEnd {
      let following = rows[start...].prefix(TableBreak.reach).filter { !nonRecords.isComment($0) }
      if let tableBreak {
        if tableBreak.isAt(following) { return start }
      } else if let (_, reading) = TableBreak.table(startingWith: following, hints: hints) {
        tableBreak = TableBreak(after: reading.model, header: following[reading.header.upperBound - 1], hints: hints)
        firstHeaderEnd = start + reading.header.upperBound
      }
    }
    return nil
  }

  private mutating func takeDeclared(_ names: Row) {
    header = [names]
    captionRows.removeAll { $0.number == names.number }
  }

  /// R and pandas write no name over the column of row names.
  private mutating func shiftNamesOverRowNames() {
    guard isTidying, hints.widthsMatter, options.headerRows == nil, header.count == 1, let model, data.count > 1 else {
      return
    }
    let names = header[0]
    let records = data.prefix(RecordModel.sampleSize)
    let fillsLast = records.count { !$0[names.count].trimmed.isEmpty } * 2 > records.count
    guard fillsLast, records.allSatisfy({ $0.count == names.count + 1 }) else { return }
    let firstCells = records.map { $0[0] }
    let countsUp = firstCells.elementsEqual((1...records.count).map(String.init))
    let areNames = Set(firstCells).count == records.count && (countsUp || !model.typed.has(0))
    let firstName = names[0].trimmed.lowercased()
    let isFirstNamed = ["id", "name", "key", "no", "nr", "#"].contains(firstName) || firstName.hasSuffix("_id")
    guard areNames, !isFirstNamed else { return }
    header = [Row(number: names.number, cells: [""] + names.cells)]
    hasRowNames = true
  }
}
