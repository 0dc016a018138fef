import SheetBase
import SheetTable
import SheetValues

/// Naming and typing the columns of a shape.
extension Shape {
  /// Types are guessed from about so many cells.
  private static let sampledCells: Int = 20_000

  /// `likelyDecimal` settles `1,234` where no column of the sample does.
  package func schema(origin: Origin, likelyDecimal: DecimalMark = .point) throws -> Schema {
    let rows = data.dropLast(sampleNoteCount)
    let width = max(
      (shownHeader ?? header).map(\.count).max() ?? 0, rows.map(Self.filledWidth).max() ?? 0,
      rows.map(\.count).min() ?? 0)
    let groups = HeaderGroups(header: header.dropLast(descriptionCount), width: width, merges: hints.merges ?? [])
    var schema = Schema(origin: origin, columns: groups.names.map { Column(name: $0) })
    schema.caption = captionRows.map(\.asLine)
    schema.header = shownHeader ?? header
    schema.report = report
    if options.table != nil, let columns = report?.area.columns {
      schema.foreignColumns = Set(schema.columnIDs.filter { !columns.contains($0.index) })
    }
    schema.headerMerges = groups.merges
    schema.notices = notices
    schema.runnerUp = runnerUp
    schema.opening = opening
    let first = rows.prefix(max(4, Self.sampledCells / max(1, width)))
    let typed = first.filter { report?.area.roles[$0.number] == nil }[...]
    try assignTypes(in: &schema, from: typed, likelyDecimal: likelyDecimal)
    findNulls(in: &schema, among: typed)
    return schema
  }

  /// A delimiter too many at the end of each row makes no column.
  private static func filledWidth(_ row: Row) -> Int {
    let last = (0..<row.count).last { column in row.withCell(column) { !$0.isEmpty } }
    return last.map { $0 + 1 } ?? 0
  }

  private func assignTypes(in schema: inout Schema, from rows: ArraySlice<Row>, likelyDecimal: DecimalMark) throws {
    let nulls = NullSpellings(options.nulls)
    var evidence = [TypeEvidence](repeating: TypeEvidence(), count: schema.columns.count)
    for row in rows {
      for column in 0..<min(row.count, evidence.count) {
        row.withSpelledValue(column, nulls: nulls) { evidence[column].add($0) }
      }
    }
    var rules = rules(for: evidence, likelyDecimal: likelyDecimal)
    var given: [ColumnID: ValueType.Kind] = [:]
    for rule in options.types where !schema.columns.isEmpty { given[try schema.column(named: rule.column)] = rule.kind }
    let totals = data.filter { schema.report?.area.roles[$0.number] == .total }
    for column in schema.columnIDs {
      rules.kind = given[column]
      rules.namesHours = ColumnName.suggestsHours(schema[column].name)
      rules.clocksAreLengths = totals.contains { Self.addsUpTimes($0, in: column, over: rows) }
      schema.columns[column.index].guess = evidence[column.index].guess(rules)
    }
  }

  /// Under times of day, a total may give their mean, or repeat the first or the last.
  private static func addsUpTimes(_ total: Row, in column: ColumnID, over rows: ArraySlice<Row>) -> Bool {
    guard total.withValue(column.index, { $0.contains(UInt8(ascii: ":")) }) else { return false }
    let time = total.value(column.index)
    return !total.cells.contains { StatisticLabel($0) != nil } && !rows.contains { $0.value(column.index) == time }
  }

  /// What one column proves is likely for the others.
  private func rules(for evidence: [TypeEvidence], likelyDecimal: DecimalMark) -> TypeRules {
    let kinds = evidence.map { $0.guess().type.kind }
    let marks = zip(evidence, kinds).compactMap { $1 == .number ? $0.provenDecimal : nil }
    let orders = zip(evidence, kinds).compactMap { $1 == .date ? $0.provenDateOrder : nil }
    var rules = TypeRules()
    rules.bracketsAreMarks = (captionRows + data.suffix(sampleNoteCount)).contains {
      Self.makesMarksOfBrackets($0.asLine)
    }
    rules.decimal = options.decimal
    rules.dateOrder = options.dateOrder
    rules.likelyDecimal = marks.contains(likelyDecimal) ? likelyDecimal : marks.first ?? likelyDecimal
    let usualOrder: DateOrder = rules.likelyDecimal == .comma ? .dmy : .mdy
    rules.likelyDateOrder = orders.first { $0 != .ymd } ?? usualOrder
    return rules
  }

  /// Whether a title or a note says what brackets mean, and that is not a loss.
  private static func makesMarksOfBrackets(_ line: String) -> Bool {
    let text = line.prefix(400).lowercased()
    let explains =
      text.hasPrefix("( )") || text.hasPrefix("()") || ["in brackets", "in parenthes"].contains(where: text.contains)
    let debits = [
      "negativ", "minus", "loss", "deficit", "decrease", "credit", "debit", "outflow", "favo", "adverse", "deduct",
    ]
    return explains && !debits.contains(where: text.contains)
  }

  /// `NA` is Namibia among countries and North America among regions, and `na` is a language. Numbers and dates take
  /// it for missing all the same.
  private static func isCode(_ word: String, among values: Set<String>) -> Bool {
    guard word == "NA" || word == "na", values.contains(word) else { return false }
    let longestCode = 5
    let letters = word == "NA" ? UInt8(ascii: "A")...UInt8(ascii: "Z") : UInt8(ascii: "a")...UInt8(ascii: "z")
    let others = values.filter { !$0.withBytes(Word.isMissing) }
    let codes = others.filter { $0.utf8.count <= longestCode && $0.utf8.allSatisfy(letters.contains) }
    let alike = codes.count { $0.utf8.count == word.utf8.count }
    // A few strays do not make a column of codes one of words.
    return alike > 0 && alike * 3 >= others.count && codes.count * 10 >= others.count * 9
  }

  /// A word for missing in a column of numbers or dates shows how this file spells the empty value.
  private func findNulls(in schema: inout Schema, among rows: ArraySlice<Row>) {
    let typed = schema.columnIDs.filter { schema[$0].type.kind == .number || schema[$0].type.kind == .date }
    var found: Set<String> = []
    for row in options.isRaw ? [] : rows {
      for column in typed {
        row.withValue(column.index) { cell in
          guard let last = cell.last, !last.isDigit else { return }
          if !cell.trimmed.isEmpty, Word.isMissing(cell.trimmed) { found.insert(cell.trimmed.string) }
        }
      }
    }
    let texts = schema.columnIDs.filter { schema[$0].type.kind == .text }
    let guessed = found.subtracting(options.nulls).sorted().filter { word in
      !texts.contains { column in Self.isCode(word, among: Set(rows.map { $0.value(column.index).trimmed })) }
    }
    schema.nullSpellings = NullSpellings(options.nulls + guessed)
    guard !guessed.isEmpty else { return }
    schema.notices.append(
      Notice.routine(guessed.map { "'\($0)'" }.joined(separator: " and ") + " taken as empty, in every column"))
  }
}
