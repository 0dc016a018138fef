import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// A table with any number of rows for each of its base's, which are made as they are asked for.
///
/// It grows as the base is read. All that it keeps is how many rows come before every so many of the base's.
final class ExpandedTable<Rule: Expander>: RoundingTable {
  typealias Source = ColumnSource<Rule.Field>

  /// Some rows of the base, within one span.
  private struct Stretch {
    let rows: Range<Int>
    /// The rows that are made of them.
    let made: Range<Int>
    /// The first row of the span.
    let span: Int
  }

  private struct Summary {
    /// How many rows are made of each stretch.
    let counts: [Int]
    let fields: [(field: Rule.Field, column: Column)]
  }

  private struct Findings {
    /// Only those of which a row is made.
    var stretches: [Stretch] = []
    var schema: Schema
    var sources: [Source]
    /// How many columns the base had when it was last looked at.
    var baseWidth: Int
    var rowCount: Int { stretches.last?.made.upperBound ?? 0 }
  }

  private static var stretchLength: Int { 128 }
  private static var cellsPerSpan: Int { 1 << 18 }

  private let base: any Table
  private let rule: Rule
  private let firstNumber: Int
  private let survey: SpanSurvey<Summary, Findings>
  private let screenRows: ScreenRows = ScreenRows()

  /// `schema` has a column for each of `sources`. Those that the base gains, and the fields that are found, follow.
  init(
    _ base: any Table, by rule: Rule, schema: Schema, sources: [Source], firstNumber: Int = 1, _ work: WorkHandle
  ) throws {
    guard sources.count <= Limit.columns else { throw Limit.overColumns }
    self.base = base
    self.rule = rule
    self.firstNumber = firstNumber
    let findings = Findings(schema: schema, sources: sources, baseWidth: base.schema.columns.count)
    survey = SpanSurvey(
      of: base, columns: rule.columns, from: findings, signal: work.signal,
      summarize: { try Self.summary(of: $0, by: rule) }, add: { try Self.add($2, of: $1, to: &$0) })
  }

  var schema: Schema { layout.schema }

  var extent: Extent {
    var extent = survey.extent { findings, _ in findings.rowCount }
    extent.columns = schema.columns.count
    extent.footer = []
    extent.notes = []
    extent.nextTableNumber = nil
    return extent
  }

  var facts: [Fact] { base.facts }
  var revision: Int { base.revision }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    let rounded = try base.roundedColumns(work)
    let (schema, sources) = layout
    return try Set(
      schema.columnIDs.filter { column in
        switch sources[column.index] {
        case .base(let own): rounded.contains(own)
        case .made(let field): try rule.isRounded(field, given: rounded, work)
        }
      })
  }

  func findAllColumns(_ work: WorkHandle) throws {
    if rule.findsFields { try wait(forRows: .max, work) }
    try base.findAllColumns(work)
  }

  func advance(for request: ScanRequest?) -> Bool { survey.advance() }

  func index(ofNumber number: Int) -> Int { (number - firstNumber).clamped(0, extent.rows) }

  func span(from start: Int) -> Range<Int> {
    survey.findings { findings in
      let stretches = findings.stretches
      let first = stretches.indices.firstIndex { stretches[$0].made.upperBound > start }
      let end = stretches.indices.firstIndex { stretches[$0].span > stretches[first].span }
      // Spans end at the same rows wherever they start, so that any part of one lies within one.
      let length = max(1, Self.cellsPerSpan / max(1, findings.sources.count))
      return start..<min(stretches[end - 1].made.upperBound, start - start % length + length)
    }
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let part = block.part(0)
    let own = request?.columns.map { columns in
      let sources = layout.sources
      return columns.compactMap { if case .base(let column) = sources[ifPresent: $0.index] { column } else { nil } }
    }
    let (expansion, pieces) = try expand(rows, reading: own, into: part)
    let (schema, sources) = layout
    let baseRows = pieces.map { UInt32($0.row) }
    block.reset()
    block.firstRow = rows.lowerBound
    block.firstNumber = firstNumber + rows.lowerBound
    for column in request?.columns ?? schema.columnIDs where column.index < sources.count {
      switch sources[column.index] {
      case .base(let own):
        // The cells of a long row are no reason to pad all the rows after it.
        guard column.index < schema.sampledWidth || part.hasVectors || own.index < part.widestRow else { continue }
        let vector = block.makeVector(for: column, encoding: .text)
        baseRows.withUnsafeBufferPointer { vector.gather(column: own.index, of: part, rows: $0) }
      case .made(let field):
        try expansion.fill(block.makeVector(for: column, encoding: .text), with: field, for: pieces)
      }
    }
    block.adoptVectors(count: pieces.count)
    return true
  }

  func row(at index: Int) -> Row? { screenRows.row(at: index, showing: nil, of: self) }

  func row(at index: Int, showing columns: [ColumnID]) -> Row? { screenRows.row(at: index, showing: columns, of: self) }

  /// The cell of the base that one was made from.
  func cell(behindRow row: Int, column: ColumnID?) -> TracedCell? {
    let part = Block()
    guard let (expansion, pieces) = try? expand(row..<row + 1, reading: [], into: part), let piece = pieces.first
    else { return nil }
    var behind = expansion.column(behind: piece)
    if behind == nil, let column, case .base(let own) = layout.sources[ifPresent: column.index] { behind = own }
    return TracedCell(row: part.firstRow + piece.row, column: behind)
  }

  /// With the columns that the base has gained.
  private var layout: (schema: Schema, sources: [Source]) {
    let own = base.schema
    return survey.findings { findings in
      let gained = own.columnIDs.dropFirst(findings.baseWidth)
      if !gained.isEmpty {
        Self.append(gained.map { (.base($0), own[$0]) }, to: &findings)
        findings.baseWidth = own.columns.count
      }
      return (findings.schema, findings.sources)
    }
  }

  /// Loads the rows of the base that `rows` are made from, with `columns` besides those that the rule reads.
  private func expand(_ rows: Range<Int>, reading columns: [ColumnID]?, into part: Block) throws -> (Rule.Rows, [Piece])
  {
    let (first, last) = survey.findings { findings in
      let all = findings.stretches
      func stretch(of row: Int) -> Stretch { all[all.indices.firstIndex { all[$0].made.upperBound > row }] }
      return (stretch(of: rows.lowerBound), stretch(of: rows.upperBound - 1))
    }
    part.nullSpellings = base.schema.nullSpellings
    let request = ScanRequest(columns: columns.map { $0 + rule.columns })
    guard try base.load(first.rows.lowerBound..<last.rows.upperBound, into: part, for: request) else {
      throw Failure.inputChanged
    }
    let expansion = try rule.expansion(of: part)
    var pieces: [Piece] = []
    pieces.reserveCapacity(rows.count)
    var start = first.made.lowerBound
    for row in 0..<part.count {
      let made = start..<start + expansion.count(ofRow: row)
      for index in made.clamped(to: rows) { pieces.append(Piece(row: row, ordinal: index - start)) }
      start = made.upperBound
    }
    guard start == last.made.upperBound else { throw Failure.inputChanged }
    return (expansion, pieces)
  }

  private static func summary(of block: Block, by rule: Rule) throws -> Summary {
    let expansion = try rule.expansion(of: block)
    let counts = stride(from: 0, to: block.count, by: stretchLength).map { start in
      (start..<min(start + stretchLength, block.count)).reduce(0) { $0 + expansion.count(ofRow: $1) }
    }
    return Summary(counts: counts, fields: expansion.fields)
  }

  private static func add(_ summary: Summary, of span: Range<Int>, to findings: inout Findings) throws {
    if !summary.fields.isEmpty {
      let known = Set(findings.sources)
      let found = summary.fields.map { (source: Source.made($0.field), column: $0.column) }
      let new = found.filter { !known.contains($0.source) }
      guard known.count + new.count <= Limit.columns else { throw Limit.overColumns }
      if !new.isEmpty { append(new, to: &findings) }
    }
    for (index, count) in summary.counts.enumerated() where count > 0 {
      let rows = span.dropFirst(index * stretchLength).prefix(stretchLength)
      let made = findings.rowCount..<findings.rowCount + count
      findings.stretches.append(Stretch(rows: rows, made: made, span: span.lowerBound))
    }
  }

  private static func append(_ late: [(source: Source, column: Column)], to findings: inout Findings) {
    findings.sources += late.map(\.source)
    findings.schema.append(typed: late.map(\.column))
    findings.schema.lateColumnCount += late.count
  }
}

extension Block {
  fileprivate var widestRow: Int { (0..<count).lazy.map(width).max() ?? 0 }
}
