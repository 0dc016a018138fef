import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// Takes the columns of a table from its first records, and opens it.
struct TableOpener {
  /// The keys of so many bytes are known from the start.
  private static let sampleSize: Int = 256 << 10
  /// So many records show whether the first array among them is a header.
  private static let rowsUnderHeader: Int = 50

  var input: JSONInput
  var framing: Framing
  let outline: Locked<DocumentSurvey>?
  let opening: Opening
  let blockSize: Int
  var notices: [Notice] = []

  mutating func open(_ work: WorkHandle) throws -> JSONTable {
    let options = opening.options
    let reader = RunReader(input.source, framing: framing)
    let goal = framing.start + min(Self.sampleSize, blockSize * 2)
    var sample = try input.run(from: framing.start, goal: goal, reader)
    let spreadsArrays = sample.tally.objects == 0 && sample.tally.arrays * 2 > sample.tally.rows
    if sample.tally.objects * 2 > sample.tally.rows { framing.opener = UInt8(ascii: "{") }
    if spreadsArrays { framing.opener = UInt8(ascii: "[") }
    let names = spreadsArrays ? try header(of: sample) : nil
    if names != nil {
      let start = try input.run(from: framing.start, goal: goal, mostRows: 1, reader).range.upperBound
      sample = try input.run(from: start, goal: max(goal, start + 1), reader)
    }
    if case .closed = sample.stop, sample.tally.rows == 0, names == nil { notices.append(Notice("the input is empty")) }
    let columns = GrowingColumns(
      schema: schema(), spreadsArrays: spreadsArrays, elementNames: names ?? [], options: options)
    if sample.tally.rows > 0 || names != nil { try columns.takeKeys(of: sample, number: 1, reader) }
    let table = JSONTable(
      input.source, framing: framing, start: sample.range.lowerBound, columns: columns, outline: outline,
      blockSize: blockSize, signal: work.signal)
    // A small table is read whole, and of a large one enough for a screen.
    let isSmall = input.source.status.size - framing.start <= Self.sampleSize
    while isSmall || table.extent.rows == 0, table.advance(for: nil) { try work.check() }
    try checkTypedColumns(in: table, work)
    return table
  }

  private func schema() -> Schema {
    var origin = Origin(format: framing.kind == .lines ? "jsonl" : "json")
    origin.labels = [framing.kind == .lines ? "JSON Lines" : "JSON"]
    origin.encoding = input.encoding
    origin.compression = opening.compression
    var schema = Schema(origin: origin, typed: [])
    schema.traits.gainsNamedColumns = true
    schema.isProvisional = input.isProvisional
    schema.nullSpellings = NullSpellings(opening.options.nulls)
    schema.caption = input.caption.filter { !$0.isEmpty }
    schema.notices = input.notices + notices
    let options = opening.options
    if options.footerRows ?? 0 > 0 || options.lastRow != nil || options.headerRows ?? 0 > 1 {
      schema.notices.append(Notice("JSON has no footer, no notes and at most one header row, whatever the flags say"))
    }
    return schema
  }

  /// The first of the arrays, if it has different words where the others have numbers, dates or booleans.
  private mutating func header(of sample: Run) throws -> [String]? {
    let given = opening.options.headerRows
    guard given != 0 else { return nil }
    let reader = RunReader(input.source, framing: framing, tree: KeyTree(spreadsArrays: true))
    let tree = try reader.survey(sample, number: 1, leastElements: 0)
    reader.adopt(tree)
    let block = Block()
    let rows = 0..<min(sample.tally.rows, Self.rowsUnderHeader)
    _ = try reader.load(rows, in: sample.range, isVerbatim: false, into: block, for: nil)
    let names = tree.elements.indices.map { block.cell(0, $0).string }
    guard given == nil else { return names }
    let isAllWords = names.indices.allSatisfy { column in
      var evidence = TypeEvidence()
      evidence.add(block.cell(0, column).trimmed)
      let isWord = evidence.words > 0 || block.cell(0, column).allSatisfy(\.isLetter)
      return block.form(0, column).kind == .text && isWord
    }
    block.narrow(to: 1..<rows.upperBound)
    let standsOverValues = names.indices.contains { column in
      var evidence = TypeEvidence()
      block.forEachCell(in: column) { _, cell in evidence.add(cell.trimmed) }
      return evidence.values > 0 && evidence.words == 0
    }
    guard isAllWords, standsOverValues, Set(names).count == names.count else { return nil }
    notices.append(Notice.routine("the first array names the columns", remedy: "--header-rows 0 makes it a row"))
    return names
  }

  /// `--type` may name a key that comes late, but not one that never comes.
  private func checkTypedColumns(in table: JSONTable, _ work: WorkHandle) throws {
    for rule in opening.options.types where (try? table.schema.column(named: rule.column)) == nil {
      let isOpenPipe = opening.deadline != nil && table.extent.isOpenPipe
      guard !isOpenPipe, !opening.options.follows else { return }
      let extent = try table.finish(work)
      if extent.columns > 0 { _ = try table.schema.column(named: rule.column) }
    }
  }
}
