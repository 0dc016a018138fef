import SheetBase
import SheetTable

/// Giving each row of a shape its role.
extension Shape {
  /// `areas` are none where the table is alone, and else have `area` at `main`.
  func report(of area: Report.Area, beside areas: [Report.Area], main: Int, sample: [Row]) -> Report {
    let areAll = hints.isWhole || secondTableNumber != nil || area.numbers.upperBound < .max
    let notes = areAll ? data.suffix(sampleNoteCount) : []
    var body = BodyRoles()
    if model?.isOneColumn == false {
      body = BodyRoles(data.dropLast(notes.count), under: header, areAll: areAll, options: options, hints: hints)
    }
    var judged = Report.Area(numbers: area.numbers, columns: area.columns)
    (judged.roles, judged.parts, judged.sections) = (body.roles, body.parts, body.sections)
    judged.wrongTotals = body.wrongTotals
    judged.margins = body.margins
    for row in captionRows where area.numbers.contains(row.number) { judged.roles[row.number] = .title }
    for row in header { judged.roles[row.number] = .header }
    for row in notes { judged.roles[row.number] = .note }
    var all = areas.isEmpty ? [judged] : areas
    all[main] = judged
    var report = Report(
      areas: all, main: main, headEnd: firstDataNumber - 1, lastJudged: sample.last?.number ?? 0,
      rule: areAll || body.rule.isEmpty ? nil : body.rule, given: options.roles)
    report.skippedRoles = rolesOfSkippedLines(in: sample)
    measureWidths(of: data.filter { judged.roles[$0.number] == nil }, for: &report)
    if areAll { report.spacedNumbers = spacedNumbers(in: sample) }
    return report
  }

  /// Comments are notes, and a rule belongs to what it is drawn next to.
  private func rolesOfSkippedLines(in sample: [Row]) -> [Int: Role] {
    guard !nonRecords.isEmpty else { return [:] }
    let skipped = sample.filter { nonRecords.contains($0) }.map { row -> (Int, Role) in
      let isInHead = row.number < data.first?.number ?? 0
      if nonRecords.isComment(row) { return (row.number, isInHead ? .title : .note) }
      return (row.number, isInHead ? .header : row.number > data.last?.number ?? 0 ? .note : .empty)
    }
    return Dictionary(skipped) { first, _ in first }
  }

  private func spacedNumbers(in sample: [Row]) -> [Int] {
    let filled = sample.filter { !$0.isBlank && $0.number >= firstDataNumber }.map(\.number)
    let spaced = zip(filled.dropFirst(), filled).filter { number, above in
      (above + 1..<number).contains { !hints.hiddenNumbers.contains($0) }
    }
    // An empty line after each row sets nothing apart.
    return spaced.count * 3 < filled.count * 2 ? spaced.map(\.0) : []
  }

  /// Where a fifth of the records have another width than most, the file leaves out empty cells as it pleases.
  private func measureWidths(of records: [Row], for report: inout Report) {
    guard hints.widthsMatter, !hints.hasOnlyRecords, model?.isOneColumn == false,
      let width = (header.suffix(1) + records).map(\.count).commonest
    else { return }
    guard records.count(where: { $0.count != width }) <= max(1, records.count / 5) else {
      report.greatestWidth = header.last.map { max($0.count, width) }
      return
    }
    report.width = width
    guard header.count == 1, hints.names == nil, let names = header.first, names.count != width else { return }
    let hasUnnamedValues = records.contains { !$0[width - 1].trimmed.isEmpty } && names.count < width
    guard hasUnnamedValues || (names.count > width && names.cells.contains { $0.trimmed.isEmpty }) else { return }
    report.raggedHeader = (names.number, "the header has \(names.count.counted("cell")), where the table has \(width)")
  }
}

extension Report {
  /// What has been set apart. `isChosen` says whether the user has named the table.
  func notices(isChosen: Bool) -> [Notice] {
    var notices: [Notice] = []
    if areas.count > 1, !isChosen {
      let summary = "the sheet has \(areas.count) tables, and steps take table \(main + 1)"
      notices.append(Notice.routine(summary, remedy: "--table chooses another"))
    }
    if let raggedHeader {
      notices.append(Notice.aboutQueries(raggedHeader.complaint, remedy: "names may stand over the wrong columns"))
    }
    let found = area.roles.filter { $0.key > headEnd && given.role(ofNumber: $0.key) == nil }
    return notices
      + [Role.total, .heading, .header].compactMap { role in
        Notice(setApart: found.filter { $0.value == role }.keys.sorted(), as: role, andMore: rule != nil)
      }
  }
}

extension Notice {
  /// Names the rows that were guessed to be totals, headings or headers. Nil where there are none.
  init?(setApart numbers: [Int], as role: Role, andMore: Bool = false) {
    guard let first = numbers.first else { return nil }
    let mostNamed = 5
    let named = numbers.prefix(mostNamed).map(String.init) + (numbers.count > mostNamed || andMore ? ["more"] : [])
    let listed = named.dropLast().joined(separator: ", ") + " and " + named[named.count - 1]
    let spared = role == .total ? "summed" : "counted"
    let summary =
      named.count == 1
      ? "row \(first) is a \(role.rawValue), and is not \(spared)"
      : "rows \(listed) are \(role.rawValue)s, and are not \(spared)"
    self = .routine(summary, remedy: "--role \(first)=data changes that")
  }
}
