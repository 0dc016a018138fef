import SheetBase
import SheetTable
import SheetValues

/// Which of a file's first records are its caption and its header.
package struct Shape: Sendable {
  package private(set) var captionRows: [Row] = []
  package private(set) var header: [Row] = []
  /// The number of the first record after them.
  package private(set) var firstDataNumber: Int
  /// The sample's rows from there on, blank ones left out.
  package private(set) var data: [Row]
  package private(set) var notices: [Notice] = []
  private let options: ReadingOptions

  /// `sample` is the first records in order, from the one numbered `firstNumber`. Blank ones may be missing.
  package init(sample: [Row], firstNumber: Int = 1, options: ReadingOptions) {
    self.options = options
    var rest = options.isRaw ? sample[...] : sample.filter { !$0.isBlank }[...]
    firstDataNumber = firstNumber
    if let skip = options.skip {
      captionRows = Array(rest.prefix { $0.number <= skip })
      firstDataNumber = max(firstNumber, skip + 1)
    } else if !options.isRaw {
      captionRows = Array(rest.prefix(CaptionGuess.count(in: Array(rest))))
      if !captionRows.isEmpty {
        notices.append(
          Notice(
            "\(captionRows.count.counted("line")) above the table taken as a caption", remedy: "--skip 0 keeps them"))
      }
    }
    rest = rest.dropFirst(captionRows.count)
    let guessed = options.headerRows ?? HeaderGuess.count(in: Array(rest.prefix(200)))
    header = Array(rest.prefix(guessed))
    if options.headerRows == nil, guessed != 1, !rest.isEmpty, !options.isRaw {
      let found = guessed == 0 ? "the first row looks like data, so there is no header" : "\(guessed) header rows"
      notices.append(Notice(found, remedy: "--header-rows 1 changes that"))
    }
    data = rest.dropFirst(header.count).filter { !$0.isBlank }
    firstDataNumber = max(firstDataNumber, ((header.last ?? captionRows.last)?.number ?? 0) + 1)
  }

  /// Names and types the columns. `likelyDecimal` settles `1,234` where no column of the sample does.
  package func schema(origin: Origin, likelyDecimal: DecimalMark = .point) throws -> Schema {
    let width = max(header.map(\.count).max() ?? 0, data.map(Self.filledWidth).max() ?? 0, data.map(\.count).min() ?? 0)
    let groups = HeaderGroups(header: header, width: width)
    var schema = Schema(origin: origin, columns: groups.names.map { Column(name: $0) })
    schema.caption = captionRows.map { $0.cells.map(\.trimmed).filter { !$0.isEmpty }.joined(separator: " ") }
    schema.header = header
    schema.headerMerges = groups.merges
    schema.notices = notices
    try assignTypes(in: &schema, likelyDecimal: likelyDecimal)
    return schema
  }

  /// Whether a last row is a footer: its label is just a word for total.
  package static func isTotal(_ row: Row) -> Bool {
    let filled = row.cells.map(\.trimmed).filter { !$0.isEmpty }
    guard filled.count > 1, let label = filled.first else { return false }
    return totalWords.contains(String(label.lowercased().filter { $0.isLetter || $0.isNumber }))
  }

  /// Says so where the last of a table's `count` rows is a total, or one that only a few notes follow.
  package static func totalNotice(rows count: Int, _ row: (Int) -> Row?) -> Notice? {
    let last = (1..<max(1, count)).suffix(8).compactMap(row)
    guard let place = last.lastIndex(where: isTotal),
      last[(place + 1)...].allSatisfy({ $0.cells.count { !$0.trimmed.isEmpty } <= 1 })
    else { return nil }
    guard place < last.count - 1 else {
      return Notice(
        "row \(last[place].number) is a total: it stays last and is not summed", remedy: "--footer-rows 0 makes it data"
      )
    }
    return
      Notice(
        "row \(last[place].number) looks like a total, but is summed as data",
        remedy: "--footer-rows \(last.count - place) sets it apart")
  }

  private static let totalWords: Set<String> = [
    "total", "totals", "grandtotal", "sum", "summe", "gesamt", "gesamtsumme", "insgesamt", "totaal", "totale", "totalt",
    "totaux", "totalgénéral", "totalgeneral", "summa", "suma", "razem", "celkem", "yhteensä", "toplam", "итого",
    "всего",
    "合計", "合计", "总计", "總計", "総計", "합계",
  ]

  /// A delimiter too many at the end of each row makes no column.
  private static func filledWidth(_ row: Row) -> Int {
    ((0..<row.count).last { column in row.withCell(column) { !$0.isEmpty } } ?? -1) + 1
  }

  private func assignTypes(in schema: inout Schema, likelyDecimal: DecimalMark) throws {
    var evidence = [TypeEvidence](repeating: TypeEvidence(), count: schema.columns.count)
    let rows = data.last.map(Self.isTotal) == true ? data.dropLast() : data[...]
    for row in rows.prefix(max(4, 20_000 / max(1, evidence.count))) {
      for column in 0..<min(row.count, evidence.count) { row.withValue(column) { evidence[column].add($0.trimmed) } }
    }
    var rules = TypeRules()
    (rules.decimal, rules.dateOrder) = (options.decimal, options.dateOrder)
    let kinds = evidence.map { $0.guess().type.kind }
    let marks = zip(evidence, kinds).compactMap { $1 == .number ? $0.provenDecimal : nil }
    let orders = zip(evidence, kinds).compactMap { $1 == .date ? $0.provenDateOrder : nil }
    rules.likelyDecimal = marks.contains(likelyDecimal) ? likelyDecimal : marks.first ?? likelyDecimal
    rules.likelyDateOrder = orders.first { $0 != .ymd } ?? (rules.likelyDecimal == .comma ? .dmy : .mdy)
    var given: [ColumnID: ColumnType.Kind] = [:]
    for rule in options.types where !schema.columns.isEmpty { given[try schema.column(named: rule.column)] = rule.kind }
    for index in evidence.indices {
      rules.kind = given[ColumnID(index)]
      schema.columns[index].guess = evidence[index].guess(rules)
    }
  }
}
