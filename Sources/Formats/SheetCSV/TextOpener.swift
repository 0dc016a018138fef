import SheetBase
import SheetGuess
import SheetIO
import SheetPlatform
import SheetTable
import SheetText

/// Guesses how a text holds a table, from a sample at the table's start, and opens it.
package struct TextOpener: Sendable {
  /// How a table is to be read, once the lines at its start have been looked at.
  private struct Plan {
    var source: any ByteSource
    var place: TextPlace
    var options: ReadingOptions
    var layout: LayoutGuess
    var hints: Hints = Hints()
    /// How many of the first records are sure to be no data.
    var headCount: Int = 0
    var isFenced: Bool = false
    var remainder: Locked<Remainder>?
  }

  private static let endOfDOSFile: String = "\u{1A}"
  /// After so many steps of indexing, a small table is whole.
  private static let firstSteps: Int = 3

  package var blockSize: Int = 64 << 10
  package var kernels: Kernels = .best
  var options: ReadingOptions
  private(set) var text: DecodedText
  private let opening: Opening
  private var sampler: Sampler
  private var isLatestOfSeries: Bool = false

  package init(_ opening: Opening) throws {
    self.opening = opening
    options = opening.options
    sampler = Sampler(work: opening.work, deadline: opening.deadline)
    // The other formats had only these bytes to go by. More may come in a moment, and be theirs after all.
    let status = opening.bytes.status
    let isHurried = opening.deadline.map { $0 <= Machine.now } ?? false
    sampler.isProvisional =
      isHurried && opening.compression == nil && status.phase == .reading && status.size < Sampler.size
    text = try DecodedText(opening.bytes, given: options.encoding, sampler: &sampler)
    try sampler.wait(for: text.source, size: Sampler.size)
    guard !options.isRaw, options.format == nil, try WatchedResults.start(text) else { return }
    try sampler.wait(for: text.source, size: .max - 1)
    text.source = MemorySource(try WatchedResults.latest(in: text.source))
    text.start.offset = 0
    isLatestOfSeries = true
  }

  /// `section` is the name that the text gives the table, as in `[Data]`.
  func open(at place: TextPlace) throws -> (table: DelimitedTable, section: String?) {
    var sampler = sampler
    let foreign = ForeignBytes(source: text.source, isGiven: options.encoding != nil)
    var plan = try plan(at: place, sampler: &sampler, foreign: foreign)
    let splitter = BlockSplitter(PlainParser(plan.layout.dialect), kernels: kernels)
    var reader = RecordReader(source: plan.source, splitter: splitter, blockSize: blockSize)
    let head = try sampler.records(reader, from: plan.place, skipped: plan.headCount, foreign: foreign)
    let inherited = opening.predecessor.flatMap { $0.isContinued(by: head.rows.first) ? $0 : nil }
    if inherited != nil {
      plan.options.headerRows = 0
      plan.options.skip = 0
    }
    var sample = head.rows
    if plan.isFenced, sample.last?.cells == [Preamble.fence] { sample.removeLast() }
    let status = plan.source.status
    plan.hints.isWhole = status.phase == .done && head.end >= status.size
    let shape = Shape(sample: sample, firstNumber: plan.place.number, options: plan.options, hints: plan.hints)
    var schema = try schema(of: shape, plan: plan, isProvisional: sampler.isProvisional)
    if let inherited { schema.takeHeader(of: inherited) }

    let above = min(shape.firstDataNumber - plan.place.number, head.rows.count)
    let checkpoint = RowIndex.Checkpoint(offset: head.starts[above], number: plan.place.number + above, row: 0)
    let isShown = Set((shape.captionRows + shape.header).map(\.number))
    let blanksAbove = head.rows.prefix(above).count { $0.isBlank && !isShown.contains($0.number) }
    let start = DelimitedTable.Start(checkpoint: checkpoint, blanksAbove: plan.hints.hasOnlyRecords ? 0 : blanksAbove)
    reader.splitter.usualWidth = max(schema.columns.count, shape.data.map(\.count).max() ?? 0)
    reader.splitter.regularWidth = schema.report?.width
    reader.splitter.nonRecords = shape.nonRecords
    let table = DelimitedTable(
      schema: schema, reader: reader, foreign: foreign, start: start, blanks: blanks(for: plan, schema: schema),
      end: end(of: shape, plan: plan), signal: opening.work.signal)
    let isSmall = plan.source.status.size - plan.place.offset <= Sampler.size * 2 || shape.secondTableNumber != nil
    for _ in 0..<Self.firstSteps where table.extent.rows == 0 || isSmall { _ = table.advance(for: nil) }
    return (table, shape.sectionName)
  }

  private func plan(at start: TextPlace, sampler: inout Sampler, foreign: ForeignBytes) throws -> Plan {
    let skip = max(0, (options.skip ?? 0) - (start.number - 1))
    let headCount = skip + (options.headerRows ?? 0)
    let sample = try sampler.text(of: text.source, from: start.offset, skipped: headCount)
    defer { withExtendedLifetime(sample.bytes) {} }
    try foreign.mend(sample.bytes)
    let preamble = Preamble(sample.bytes.contents)
    let body = sample.bytes.contents.part(from: preamble.length)
    let convention = options.isRaw || options.takesWholeLines ? nil : Convention.declared(by: body)
    let declaredLines = options.skip == nil ? convention?.headLines(of: body) ?? 0 : 0
    let unguessed = Lines.offset(after: skip > preamble.lines ? skip : declaredLines, in: body)
    let layout = LayoutGuess(
      body.part(from: unguessed), isEnd: sample.isEnd, namedDelimiter: preamble.delimiter, convention: convention,
      options: options)

    var plan = Plan(source: text.source, place: start, options: options, layout: layout)
    plan.headCount = headCount + max(declaredLines, Lines(body).prefix { $0.first == "#" }.count)
    plan.isFenced = preamble.isFenced
    if !options.isRaw, !options.takesWholeLines {
      plan.place.offset += preamble.length
      plan.place.number += preamble.lines
    }
    if let format = layout.lineFormat {
      reshape(&plan, from: plan.place.offset + unguessed, as: format)
    } else if layout.format == .text {
      plan.options.headerRows = options.headerRows ?? 0
      plan.options.skip = options.skip ?? 0
      plan.options.footerRows = options.footerRows ?? 0
      plan.options.keepsEmpty = true
      plan.hints.hasOnlyRecords = true
    } else if let convention {
      plan.hints.commentMark = convention.commentMark
      plan.hints.names = convention.names(in: body, firstNumber: plan.place.number)
      plan.hints.lastCaptionNumber = plan.place.number + declaredLines - 1
      if convention.lacksHeader { plan.hints.headerRows = 0 }
    }
    return plan
  }

  /// From here on the table is the CSV that its lines are rewritten as.
  private func reshape(_ plan: inout Plan, from offset: Int, as format: any LineFormat) {
    let remainder = Locked(Remainder())
    let seeksOtherTables = !options.follows
    plan.source = Spool.converting(text.source, from: offset, signal: opening.work.signal) {
      LineReshaper(format, offset: offset, remainder: remainder, seeksOtherTables: seeksOtherTables)
    }
    plan.remainder = remainder
    plan.place = TextPlace(offset: 0, number: 1)
    plan.options.skip = options.skip.map { _ in 0 }
    plan.headCount = format.linesAbove + (options.headerRows ?? 0)
    plan.hints.lastCaptionNumber = format.linesAbove
    plan.hints.hasOnlyRecords = format.isDrawn
    plan.hints.isQueryResult = format.isQueryResult
    plan.hints.otherTables = .notSought
    if format.hasHeader { plan.hints.headerRows = 1 }
  }

  private func schema(of shape: Shape, plan: Plan, isProvisional: Bool) throws -> Schema {
    let layout = plan.layout
    var origin = layout.origin
    origin.encoding = text.encoding
    origin.compression = opening.compression
    var schema = try shape.schema(origin: origin, likelyDecimal: origin.delimiter == ";" ? .comma : .point)
    schema.notices = text.notices + layout.notices + schema.notices
    if let other = layout.runnerUp, other.isClose || schema.runnerUp == nil { schema.runnerUp = other }
    schema.isProvisional = isProvisional
    schema.traits.isProse = layout.format == .text
    schema.traits.showsWholeLines = layout.format == .text || (layout.format == .boxed && schema.columns.count == 1)
    schema.traits.isLatestOfSeries = isLatestOfSeries
    guard schema.columns.isEmpty else { return schema }
    if origin.delimiter == nil, layout.format == .csv { schema.origin.labels = [] }
    if !isProvisional, plan.source.status.phase == .done {
      schema.notices.append(
        Notice(schema.caption.isEmpty ? "the input is empty" : "no rows are left under the caption"))
    }
    return schema
  }

  private func blanks(for plan: Plan, schema: Schema) -> DelimitedTable.Blanks {
    if options.format == .log, !options.keepsEmpty, !options.isRaw { return .skipped }
    if options.isRaw || plan.options.keepsEmpty || plan.hints.hasOnlyRecords { return .kept }
    return schema.columns.count == 1 ? .keptBetweenValues : .skipped
  }

  private func end(of shape: Shape, plan: Plan) -> TableEnd {
    var end = TableEnd(shape)
    end.remainder = plan.remainder
    guard !options.isRaw, !options.follows, plan.layout.format != .text else { return end }
    end.closingLines = plan.isFenced ? [Preamble.fence, Self.endOfDOSFile] : [Self.endOfDOSFile]
    return end
  }
}
