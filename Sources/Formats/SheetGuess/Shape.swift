import SheetBase
import SheetTable

/// Where the table is among a file's first records: its caption, its header, its records, and where it ends.
package struct Shape: Sendable {
  private static let openingCount: Int = 200

  package private(set) var captionRows: [Row] = []
  package private(set) var header: [Row] = []
  /// With the cells of the tables beside this one. Nil where there are none.
  private(set) var shownHeader: [Row]?
  /// The sample's rows under the header.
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
  /// Nil where every row is data, as under `--raw`.
  package private(set) var report: Report?
  /// How many of the header's last rows describe their columns, and give them no names.
  private(set) var descriptionCount: Int = 0
  private(set) var model: RecordModel?
  let opening: [Row]
  let options: ReadingOptions
  let hints: Hints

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
    if seeksOtherTables, hints.otherTables == .partedOff { rows = firstTable(of: rows) }
    let (others, main) = shapesOfAreas(in: rows)
    let (allRows, area) = (rows, others[ifPresent: main]?.area ?? Report.Area(numbers: 0..<Int.max))
    if options.table == nil { captionRows += rows.filter { $0.number < area.numbers.lowerBound } }
    rows = rows.filter { area.numbers.contains($0.number) }.compactMap(TableAreas.keeping(area.columns))
    findHead(in: rows)
    firstDataNumber = max(firstDataNumber, area.numbers.lowerBound)
    // A header that starts like a comment shows that the mark is none.
    if hints.commentMark == nil, !captionRows.contains(where: nonRecords.isComment) { nonRecords.commentMark = nil }
    data = rows.filter { $0.number >= firstDataNumber && !$0.isBlank && !nonRecords.contains($0) }
    if let names = hints.names, options.headerRows == nil { takeDeclared(names) } else { shiftNamesOverRowNames() }
    guard !options.isRaw else { return }
    report = report(of: area, beside: others.map(\.area), main: main, sample: sample)
    guard area.columns != nil, options.table == nil else { return }
    let whole = Dictionary(allRows.map { ($0.number, $0) }) { first, _ in first }
    shownHeader = header.compactMap { whole[$0.number] }
  }

  package var tailFinder: TailFinder { TailFinder(model: model, options: options, hints: hints, report: report) }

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
    if options.skip == nil, !captionRows.isEmpty, !isTitleObvious, report?.main ?? 0 == 0 {
      let summary = "\(captionRows.count.counted("line")) above the table taken as a caption"
      notices.append(Notice.routine(summary, remedy: "--skip 0 keeps them"))
    }
    let remedy = "--header-rows 1 changes that"
    if options.headerRows ?? hints.headerRows == nil, header.isEmpty, !data.isEmpty {
      notices.append(Notice.routine("the first row looks like data, so there is no header", remedy: remedy))
    } else if options.headerRows == nil, header.count > 1, hints.widthsMatter {
      notices.append(Notice.routine("\(header.count) header rows", remedy: remedy))
    }
    notices += report?.notices(isChosen: options.table != nil) ?? []
    if hasRowNames {
      notices.append(
        Notice.routine("the header is one cell short, so the first column is taken as row names", remedy: remedy))
    }
    if let runnerUp, runnerUp.isClose { notices.append(runnerUp.notice) }
    return notices
  }

  /// As if the table ended with the sample.
  var sampleNoteCount: Int { tailFinder.noteCount(ofRows: data.count) { data[$0] } }

  private var isTidying: Bool { !options.isRaw && !hints.hasOnlyRecords }

  private var seeksOtherTables: Bool {
    isTidying && hints.otherTables != .notSought && options.footerRows == nil && options.lastRow == nil
      && !options.follows && !options.keepsEmpty
  }

  private mutating func findHead(in rows: [Row]) {
    let search = HeadSearch(rows, nonRecords: nonRecords, hints: hints)
    let isStartFixed = options.skip != nil || !isTidying
    var start = isStartFixed ? 0 : nil
    if sectionName != nil, !isStartFixed { start = indexOfSection(in: rows, from: 0).map { $0 + 1 } }
    let headerRows = options.headerRows ?? (hints.names == nil ? hints.headerRows : 0)
    var readings = search.readings(start: start, headerRows: headerRows)
    if start == nil, let best = readings.first, let later = search.startUnderPreamble(of: best) {
      readings = search.readings(start: later, headerRows: headerRows)
    }
    // With too few lines to weigh, the options alone decide.
    let first = min(start ?? 0, rows.count)
    var lines = readings.first?.header ?? first..<min(rows.count, first + (headerRows ?? 0))
    if isTidying, headerRows == nil, !readings.isEmpty {
      let extent = search.extent(around: lines, mayGrowUp: start == nil)
      (lines, descriptionCount) = (extent.lines, extent.descriptionCount)
    }
    lines = heedingGivenRoles(lines, in: rows)
    let isAsWeighed = lines == readings.first?.header
    model = (isAsWeighed ? readings : search.readings(start: lines.lowerBound, headerRows: lines.count)).first?.model
    captionRows += rows[..<lines.lowerBound]
    header = Array(rows[lines])
    if let last = header.last ?? captionRows.last { firstDataNumber = max(firstDataNumber, last.number + 1) }
    guard readings.count > 1, isAsWeighed else { return }
    let second = readings[1]
    let skip = second.header.lowerBound > 0 ? rows[second.header.lowerBound].number - 1 : options.skip ?? 0
    let isClose = readings[0].score - second.score < HeadSearch.closeMargin
    runnerUp = OtherReading(.header(skip: skip, rows: second.header.count), isClose: isClose)
  }

  /// The header's lines, where the user has given some of the first rows a role.
  private func heedingGivenRoles(_ guessed: Range<Int>, in rows: [Row]) -> Range<Int> {
    guard !options.roles.isEmpty else { return guessed }
    let given: [Role?] = rows.map { options.roles.role(ofNumber: $0.number) }
    let rolesOfBody: [Role?] = [.data, .total, .heading]
    var start = guessed.lowerBound
    var end = guessed.upperBound
    if let first = given.firstIndex(of: .header), first <= end {
      start = min(start, first)
      while end < rows.count, given[end] == .header { end += 1 }
    }
    if let title = given.prefix(end + 1).lastIndex(of: .title), title >= start {
      start = title + 1
      end = min(rows.count, max(end, start + 1))
    }
    if let below = (0..<end).first(where: { rolesOfBody.contains(given[$0]) }) {
      (start, end) = (min(start, below), below)
    }
    return start..<end
  }

  /// The rows before the next table, or all.
  private mutating func firstTable(of rows: [Row]) -> [Row] {
    // Lines of settings may come before the first section.
    let section = indexOfSection(in: rows, from: 0).flatMap { rows[..<$0].allSatisfy { $0.count == 1 } ? $0 : nil }
    sectionName = section.flatMap { LineProfile(rows[$0], after: nil).sectionName }
    let finder = TableAreas(nonRecords: nonRecords, hints: hints)
    let next =
      if let section { indexOfSection(in: rows, from: section + 1) } else { finder.indexOfSecondTable(in: rows) }
    guard let next else { return rows }
    secondTableNumber = rows[next].number
    return Array(rows[..<next])
  }

  private func indexOfSection(in rows: [Row], from start: Int) -> Int? {
    rows.indices.dropFirst(start).first {
      rows[$0].withCell(0) { $0.first == "[" } && LineProfile(rows[$0], after: nil).sectionName != nil
    }
  }

  /// The tables that a sheet has, if it has several, and the index of the one that is wanted.
  private func shapesOfAreas(in rows: [Row]) -> (areas: [(area: Report.Area, rows: Int)], main: Int) {
    guard seeksOtherTables, secondTableNumber == nil else { return ([], 0) }
    let finder = TableAreas(nonRecords: nonRecords, hints: hints)
    var areas = hints.otherTables == .kept ? finder.all(in: rows) : []
    if hints.otherTables == .partedOff, hints.isWhole {
      areas = finder.beside(in: rows).map { Report.Area(numbers: 0..<Int.max, columns: $0) }
    }
    guard areas.count > 1 else { return ([], 0) }
    var alone = hints
    alone.otherTables = .notSought
    var plain = options
    plain.forgetShape()
    let judged = areas.map { area in
      alone.isWhole = hints.isWhole || area.numbers.upperBound < .max
      let own = rows.filter { area.numbers.contains($0.number) }.compactMap(TableAreas.keeping(area.columns))
      let shape = Shape(sample: own, options: plain, hints: alone)
      var found = shape.report?.area ?? area
      (found.numbers, found.columns) = (area.numbers, area.columns)
      return (area: found, rows: shape.data.count)
    }
    let main = options.table.map { min($0, areas.count) - 1 } ?? TableAreas.dominant(among: judged.map(\.rows))
    return (judged, main)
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
