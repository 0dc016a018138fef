import SheetBase
import SheetTable

/// What each of the rows under a header is.
struct BodyRoles {
  /// A longer table is looked into only where some row stands out, since that would slow its first screen.
  private static let mostRowsWeighed: Int = 1000

  /// By number, as in a `Report.Area`.
  private(set) var roles: [Int: Role] = [:]
  private(set) var parts: [Int: [Int]] = [:]
  private(set) var sections: [Int: ClosedRange<Int>] = [:]
  private(set) var margins: Set<Int> = []
  private(set) var wrongTotals: [Report.WrongTotal] = []
  private(set) var rule: RowRule = RowRule()

  init() {}

  /// `rows` have no blank one and no notes. Unless they are all of the table, they are its first.
  init(_ rows: [Row], under header: [Row], areAll: Bool, options: ReadingOptions, hints: Hints) {
    let names = header.map { $0.cells.map { Array($0.trimmed.utf8) } }.filter { $0.count { !$0.isEmpty } > 1 }
    let repeats = rows.filter { row in
      names.contains { cells in
        cells.indices.allSatisfy { column in row.withCell(column) { $0.trimmed.elementsEqual(cells[column]) } }
      }
    }
    for row in repeats { roles[row.number] = .header }
    if !repeats.isEmpty { rule.headers = names }
    let weighsEveryLine = areAll && rows.count <= Self.mostRowsWeighed
    guard !options.follows, weighsEveryLine || rows.contains(where: Self.standsOut) else { return }
    let body = Body(LineProfile.of(rows), merges: hints.merges ?? [])
    markOtherHeaders(in: body)
    let headings = markHeadings(in: body, given: options.roles)
    guard !hints.isQueryResult else { return }
    var candidates = unmarked(in: body)
    // The user has said where the footer is.
    if options.footerRows != nil, areAll { candidates = candidates.dropLast(max(1, options.footerRows ?? 0)) }
    let search = TotalSearch(
      in: body, among: candidates, given: options.roles, declared: hints.totalNumbers,
      reach: weighsEveryLine ? .whole : areAll ? .wholeAndLong : .start)
    for total in search.totals.values.sorted(by: { $0.line < $1.line }) {
      let number = body.lines[total.line].number
      roles[number] = .total
      parts[number] = total.parts.map { body.lines[$0.line].number }.sorted()
      if areAll || total.parts.allSatisfy({ $0.line < total.line }) { wrongTotals += search.wrongFigures(of: total) }
    }
    margins = Set(search.margins.map { body.lines[$0].number })
    // A total of one that is wrong may have been made from the right figure.
    let wrong = Set(wrongTotals.map(\.address))
    wrongTotals.removeAll { total in
      parts[total.address.number]?.contains { wrong.contains(Address(number: $0, column: total.address.column)) }
        ?? false
    }
    for (number, section) in sections { sections[number] = trimmed(section, in: body, under: number) }
    guard !areAll else { return }
    let records = unmarked(in: body).map { body.lines[$0] }
    rule.totals = Self.marks(of: search.totals.keys.sorted().map { body.lines[$0] }, among: records, in: body)
    let headingColumns = Set(headings.map { body.lines[$0].labelColumn })
    if headingColumns.count == 1, !records.dropLast().contains(where: { $0.filled.count == 1 }) {
      rule.headingColumn = headingColumns.first
    }
  }

  /// A section ends with its own total, before a total of more than it has, or where its indent does.
  private func trimmed(_ section: ClosedRange<Int>, in body: Body, under heading: Int) -> ClosedRange<Int>? {
    var lines = body.lines.filter { section.contains($0.number) }
    func leaves(_ number: Int) -> [Int] { parts[number]?.filter { $0 < number }.flatMap(leaves) ?? [number] }
    if let own = body.lines.first(where: { $0.number == heading }), lines.first?.indent ?? 0 > own.indent {
      lines = Array(lines.prefix { $0.indent > own.indent || roles[$0.number] == .total })
    }
    lines = Array(lines.prefix { line in parts[line.number]?.allSatisfy(section.contains) ?? true })
    let totals = lines.map(\.number).filter { roles[$0] == .total }
    let first = lines.first { roles[$0.number] == nil }?.number
    let ownTotal = totals.last.flatMap { last in first.map(leaves(last).contains) == true ? last : nil }
    return (ownTotal ?? lines.last?.number).map { section.lowerBound...$0 }
  }

  /// A cheap test for a row that may be a total or a heading.
  private static func standsOut(_ row: Row) -> Bool {
    let labelColumns = 0..<min(row.count, 4)
    let lacksCells = labelColumns.prefix(2).contains { row.withCell($0, \.isEmpty) } || row.count < 2
    return lacksCells || labelColumns.contains { row.withCell($0) { TotalLabel.mayBe(in: $0) || isQuarter($0) } }
  }

  private static func isQuarter(_ text: Bytes) -> Bool { text.count == 2 && text[0] == "Q" && text[1].isDigit }

  private func unmarked(in body: Body) -> [Int] { body.lines.indices.filter { roles[body.lines[$0].number] == nil } }

  /// Words over all the amounts, beside no label, name the columns anew.
  private mutating func markOtherHeaders(in body: Body) {
    guard body.measures.count > 1, let labels = body.descriptions.first else { return }
    for line in body.lines.dropLast() where !line.filled.has(labels) && line.profile.values.isEmpty {
      let named = body.measures.count { line.profile.texts.has($0) && line.profile.text($0).count > 2 }
      if named > 1, named * 2 >= body.measures.count { roles[line.number] = .header }
    }
  }

  private mutating func markHeadings(in body: Body, given: [GivenRole]) -> [Int] {
    let found = Set(HeadingSearch(in: body, among: unmarked(in: body)).headings)
    let headings = body.lines.indices.filter { index in
      given.role(ofNumber: body.lines[index].number).map { $0 == .heading } ?? found.contains(index)
    }
    for index in headings { roles[body.lines[index].number] = .heading }
    for (index, lines) in HeadingSearch.sections(of: headings, in: body) {
      sections[body.lines[index].number] = body.lines[lines.lowerBound].number...body.lines[lines.upperBound].number
    }
    return headings
  }

  /// The simplest marks that some of `totals` have, and none of `records`.
  private static func marks(of totals: [Body.Line], among records: [Body.Line], in body: Body) -> [RowRule.TotalMark] {
    let blocks = Block(records.map(\.profile.row))
    // One statistic at the top says nothing of later rows with its word.
    let statistics = totals.compactMap(\.statistic?.word)
    let repeated = statistics.filter { word in statistics.count { $0 == word } > 1 }
    func word(in text: String) -> String? {
      let isWholeName = totals.count > 1 && (TotalLabel.namesAll(text) || PeriodLabel(text) ?? .day > .month)
      return TotalLabel.word(in: text) ?? repeated.first { text.contains($0) } ?? (isWholeName ? text : nil)
    }
    let marks = totals.compactMap { total -> RowRule.TotalMark? in
      let empty = body.descriptions.subtracting(total.filled).first
      let worded = total.profile.texts.first { word(in: total.profile.text($0)) != nil }
      guard let column = worded, let word = word(in: total.profile.text(column)) else {
        return totals.count > 1 ? empty.map { RowRule.TotalMark(column: $0, label: .any, emptyColumn: $0) } : nil
      }
      let text = total.profile.text(column)
      var label = RowRule.TotalMark.Label.equals(Array(text.utf8))
      if text != word, totals.count > 1, text.hasPrefix(word) {
        label = .starts(Array(text.prefix(word.count + (word.utf8.allSatisfy(\.isASCII) ? 1 : 0)).utf8))
      } else if text != word, totals.count > 1, text.hasSuffix(word) {
        label = .ends(Array(word.utf8))
      }
      return RowRule.TotalMark(column: column, label: label, emptyColumn: empty)
    }
    return marks.withoutRepeats().filter { mark in
      !(0..<blocks.count).contains { row in mark.matches { blocks.cell(row, $0) } }
    }
  }
}
