import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// The lines of a log, as columns. A key may turn up on any line, so each span is looked through before its rows count.
final class LogTable: RoundingTable {
  private static let sampleRows: Int = 1000

  private let lines: any Table
  private let syntax: LogSyntax
  private let survey: SpanSurvey<LogColumns, LogColumns>
  private let grownSchema: Locked<Schema>
  /// Set where its times lack their year.
  private let today: Int?

  init(_ lines: any Table, syntax: LogSyntax, options: ReadingOptions, _ work: WorkHandle) throws {
    self.lines = lines
    self.syntax = syntax
    survey = SpanSurvey(of: lines, columns: nil, from: LogColumns(syntax.columns.map(\.name)), signal: work.signal) {
      LogColumns(in: $0, by: syntax)
    } add: { all, _, later in
      try all.add(later)
    }
    today = syntax == .syslog && Self.lacksYears(lines) ? Machine.today : nil
    var origin = lines.schema.origin
    origin.format = "log"
    origin.labels = [syntax.rawValue]
    var schema = Schema(origin: origin, columns: [])
    schema.notices = lines.schema.notices
    if today != nil {
      schema.notices.append(Notice.routine("the times have no year, so each is taken for the latest that has been"))
    }
    schema.isProvisional = lines.schema.isProvisional
    schema.traits.gainsNamedColumns = true
    schema.traits.hasStoredValues = today != nil
    schema.nullSpellings = NullSpellings(options.nulls)
    grownSchema = Locked(schema)
    try guessTypes(options, work)
  }

  var schema: Schema {
    let names = survey.findings { $0.names }
    return grownSchema.with { schema in
      guard names.count > schema.columns.count else { return schema }
      schema.columns += ColumnName.madeUnique(names)[schema.columns.count...].map { Column(name: $0) }
      schema.header = [Row(number: 0, cells: schema.columns.map(\.name))]
      return schema
    }
  }

  var extent: Extent {
    var extent = survey.extent { _, surveyed in surveyed }
    let (columns, others) = survey.findings { ($0.names.count, $0.otherLineCount) }
    extent.columns = columns
    if others > 0 {
      extent.notices.append(
        Notice("\(others.counted("line")) of another form, kept in the column \(LogColumns.otherLines)"))
    }
    return extent
  }

  func advance(for request: ScanRequest?) -> Bool { survey.advance() }
  func findAllColumns(_ work: WorkHandle) throws { try wait(forRows: .max, work) }
  /// A time is written as the log has it.
  func findRoundedColumns(_ work: WorkHandle) -> Set<ColumnID> { [] }
  func span(from start: Int) -> Range<Int> { lines.span(from: start) }
  func index(ofNumber number: Int) -> Int { min(lines.index(ofNumber: number), extent.rows) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let whole = block.part(0)
    guard try lines.load(rows, into: whole, for: nil) else { return false }
    var splitter = start(block, wanted: request?.columns)
    block.firstRow = rows.lowerBound
    whole.forEachCell(in: 0) { splitter.append($1, number: whole.number($0), to: block) }
    return true
  }

  func row(at index: Int) -> Row? {
    guard index < extent.rows, let line = lines.row(at: index) else { return nil }
    let (block, whole) = (Block(), Block([line]))
    var splitter = start(block, wanted: nil)
    withExtendedLifetime(whole) { splitter.append(whole.cell(0, 0), number: line.number, to: block) }
    return block.row(0)
  }

  /// By the first line that has a time: a log that was cut may start in the middle of one.
  private static func lacksYears(_ lines: any Table) -> Bool {
    for index in 0..<min(sampleRows, lines.extent.rows) {
      var startsWithMonth = false
      let fits = (lines.row(at: index)?[0] ?? "").withBytes { line in
        LogSyntax.syslog.split(line) { field, text in
          if field == .time { startsWithMonth = text.first?.isLetter == true }
        } pair: { _, _ in
        }
      }
      if fits { return startsWithMonth }
    }
    return false
  }

  private func start(_ block: Block, wanted: [ColumnID]?) -> LineSplitter {
    block.reset()
    block.hasStoredValues = today != nil
    return LineSplitter(syntax, columns: survey.findings { $0 }, wanted: wanted, today: today)
  }

  private func guessTypes(_ options: ReadingOptions, _ work: WorkHandle) throws {
    try readAhead(toRows: Self.sampleRows, work)
    let namesLateKey = options.types.contains { (try? schema.column(named: $0.column)) == nil }
    if namesLateKey, !options.follows, !extent.isOpenPipe { try findAllColumns(work) }
    let known = schema
    var evidence = known.columns.map { _ in TypeEvidence() }
    try forEachFirstBlock(rows: Self.sampleRows, columns: known.columnIDs, work) { block in
      for column in evidence.indices {
        block.forEachCell(in: column, usesValues: true) { evidence[column].add($1.trimmed) }
      }
    }
    let given = try options.types.map { (try known.column(named: $0.column), $0.kind) }
    grownSchema.with { schema in
      for column in evidence.indices {
        var rules = TypeRules()
        rules.kind = given.last { $0.0.index == column }?.1
        rules.decimal = options.decimal ?? .point
        rules.dateOrder = options.dateOrder
        schema.columns[column].guess = evidence[column].guess(rules)
      }
    }
  }
}
