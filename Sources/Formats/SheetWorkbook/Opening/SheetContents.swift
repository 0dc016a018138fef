import SheetBase
import SheetFormula
import SheetGuess
import SheetPlatform
import SheetTable
import SheetWork

/// What has been read of a sheet. The loading thread fills it, and the table reads it.
final class SheetContents: Sendable {
  private struct State {
    var extent: Extent
    var outline: SheetOutline
    var facts: [Fact] = []
  }

  /// What the batches say beyond their rows, until the end joins it to the outline.
  private struct Findings {
    var rowLevels: [LevelRun] = []
    var formulaLinks: SheetOutline = SheetOutline()
  }

  let store: RowStore
  let context: CellContext
  let book: SharedBook
  private let showsFormulas: Bool

  /// The rows that are not in `store` and yet have cells, which conditional formats may refer to.
  private let leftOut: RowStore
  /// Nil for a sheet with no cells.
  private let tailFinder: TailFinder?
  private let work: WorkHandle
  private let sieve: Locked<RowSieve>
  private let sharedFormulas: Locked<[Int: SharedFormula]> = Locked([:])
  private let findings: Locked<Findings> = Locked(Findings())
  /// Nil until the end, where a sheet states its conditional formats.
  private let painter: Locked<RulePainter?> = Locked(nil)
  private let state: Locked<State>

  init(
    sieve: RowSieve, outline: SheetOutline, context: CellContext, book: SharedBook, tailFinder: TailFinder?,
    work: WorkHandle
  ) {
    store = RowStore(signal: work.signal)
    leftOut = RowStore(signal: work.signal)
    self.work = work
    self.context = context
    self.book = book
    showsFormulas = sieve.options.showsFormulas
    self.tailFinder = tailFinder
    self.sieve = Locked(sieve)
    state = Locked(State(extent: Extent(rows: 0, columns: sieve.width, phase: .reading), outline: outline))
  }

  var extent: Extent { state.with { $0.extent } }
  var design: SheetDesign { state.with { $0.outline.design } }
  var facts: [Fact] { state.with { $0.facts } }

  /// Serves the rows that have been read so far.
  var decoder: RowDecoder {
    var decoder = RowDecoder(context)
    if showsFormulas { decoder.shownFormulas = sharedFormulas.current }
    return decoder
  }

  var notesRounding: Bool { sieve.with { $0.notesRounding } }

  /// The notes under the table are not part of its columns.
  var roundedColumns: Set<ColumnID> {
    let end = extent.notes.first?.number ?? .max
    let firstRows = sieve.with { $0.firstRoundedRows }
    return Set(firstRows.indices.filter { firstRows[$0] < end }.map(ColumnID.init))
  }

  func row(at index: Int) -> Row? {
    var row: Row?
    store.visit(index) { row = dressedRow($0, number: $1) }
    return row
  }

  /// Gives a row that was used for guessing, and so has only its filled cells' own looks, all that the screen shows.
  func dressed(_ plain: Row) -> Row {
    var row = plain
    for store in [leftOut, store] {
      try? store.forEach(numbered: plain.number...plain.number, using: Buffer()) { record in
        let whole = dressedRow(record, number: plain.number)
        if showsFormulas { row = whole }
        row.details = whole.details
        row.change = whole.change
      }
    }
    return row
  }

  func storedCells(_ work: WorkHandle) throws -> StoredCells {
    var cells = StoredCells()
    let budget = MemoryBudget(for: "this comparison")
    let decoder = RowDecoder(context)
    let shared = sharedFormulas.current
    let lastOfData = extent.rows > 0 ? plainRow(at: extent.rows - 1)?.number ?? 0 : 0
    for source in [leftOut, store] {
      try source.forEach(numbered: 1...Int(UInt32.max), using: Buffer()) { record in
        try work.check()
        try record.forEachCell { cell in
          let isText = cell.isText
          if source === store, record.number <= lastOfData, isText || cell.kind == .number {
            for column in cell.columns { cells.kinds[column, default: []].insert(isText ? .text : .number) }
          }
          for number in record.number...record.lastNumber {
            guard let formula = decoder.formula(of: cell, number: number, shared: { shared[$0] }) else { return }
            try budget.take(cell.columns.count * (formula.utf8.count + 2 * MemoryLayout<(Address, String)>.stride))
            for column in cell.columns { cells.formulas[Address(number: number, column: ColumnID(column))] = formula }
          }
        }
      }
    }
    return cells
  }

  func add(_ batch: RowBatch, progress: Double) throws {
    sharedFormulas.with { $0.merge(batch.sharedFormulas) { first, _ in first } }
    findings.with { findings in
      for run in batch.levels { findings.rowLevels.extend(with: run) }
      for link in batch.links { findings.formulaLinks.addLink(link) }
    }
    try sieve.with { try $0.pour(batch, into: store, leftOut: leftOut) }
    try store.flush()
    try leftOut.flush()
    var extent = extentSoFar(.reading)
    extent.settledRows = max(0, extent.rows - (tailFinder?.reach ?? 0))
    // Rows that may lie past the named end wait for the end of the sheet.
    if tailFinder?.lastNumber != nil { extent.settledRows = 0 }
    extent.progress = progress
    state.with { $0.extent = extent }
  }

  func finish(_ stated: SheetOutline, failure: Failure?) {
    // Damage may have cut a batch short, and the rows before it are good.
    try? store.flush()
    var extent = extentSoFar(.done)
    extent.progress = 1
    extent.failure = failure ?? sieve.with { $0.damage }
    state.with { $0.extent.columns = extent.columns }
    let outline = completed(stated)
    let cells = CellValues(stores: [leftOut, store], context: context, sheet: book.sheet, width: extent.columns)
    let rules = try? RulePainter(outline.conditionalFormats, cells: cells, in: book, work: work)
    let omissions = [
      "conditional formats": outline.statedFormats - (rules?.count ?? 0), "notes and links": outline.lostNotesAndLinks,
    ]
    if rules?.count ?? 0 > 0 { painter.with { $0 = rules } }
    if failure == nil, let finder = tailFinder?.knowing(merges: outline.design.merges) { findTail(&extent, by: finder) }
    extent.settledRows = extent.rows
    let facts = omissions.filter { $0.value > 0 }.sorted { $0.key < $1.key }.map {
      Fact("not shown", $0.key, $0.value.grouped)
    }
    state.with { $0 = State(extent: extent, outline: outline, facts: facts) }
    work.signal.send()
  }

  private func completed(_ stated: SheetOutline) -> SheetOutline {
    var outline = stated
    let findings = findings.current
    outline.addLinks(of: findings.formulaLinks)
    outline.design.rowGroups = findings.rowLevels.groups(summaryFollows: outline.sumsBelow, first: 1)
    outline.design.paintedRows = paintedRows(columnStyles: outline.columnStyles)
    // These were settled when the table was opened.
    let opened = design
    outline.design.hiddenColumns = opened.hiddenColumns
    outline.design.columnGroups = opened.columnGroups
    outline.design.numberFormats = opened.numberFormats
    return outline
  }

  /// Those among the data, such as the unnamed bars of a plan.
  private func paintedRows(columnStyles: [Int: Int]) -> [Int: [Int: RGB]] {
    let (mostRows, mostCells) = (1000, 200_000)
    let (looks, width) = sieve.with { ($0.skippedLooks, $0.width) }
    guard looks.count > 0, let first = plainRow(at: 0)?.number else { return [:] }
    let (decoder, numbers) = (decoder, first..<max(first, store.lastNumber))
    var painted: [Int: [Int: RGB]] = [:]
    var cellsLeft = mostCells
    RowRecord.forEach(in: looks.contents) { record in
      let own = (record.number..<record.lastNumber + 1).clamped(to: numbers).prefix(mostRows - painted.count)
      guard !own.isEmpty, !record.header.isHidden else { return true }
      var row = Row(number: record.number, cells: [])
      decoder.addBackdrop(of: record, to: &row, width: width, columnStyles: columnStyles)
      let fills = row.details.compactMapValues { $0.fill?.unlessWhite }
      for number in own where !fills.isEmpty { painted[number] = fills }
      cellsLeft -= width
      return cellsLeft > 0
    }
    return painted
  }

  private func findTail(_ extent: inout Extent, by finder: TailFinder) {
    let all = extent.rows
    let count = (0..<all).firstIndex { index in
      finder.lastNumber.map { plainRow(at: index)?.number ?? .max > $0 } ?? false
    }
    let tail = finder.tail(ofRows: count, plainRow)
    extent.rows = tail.records
    extent.footer = tail.footer.map(dressed)
    extent.notes = tail.notes.map(dressed) + (count..<all).prefix(finder.mostRowsBeyond).compactMap(row)
    extent.notices += tail.notices
  }

  private func plainRow(at index: Int) -> Row? {
    var row: Row?
    store.visit(index) { row = plainRow($0, number: $1, decoder: RowDecoder(context)) }
    return row
  }

  private func plainRow(_ record: RowRecord, number: Int, decoder: RowDecoder) -> Row {
    decoder.row(record, number: number) { id in sharedFormulas.with { $0[id] } }
  }

  private func dressedRow(_ record: RowRecord, number: Int) -> Row {
    let decoder = decoder
    var row = plainRow(record, number: number, decoder: decoder)
    let (width, columnStyles, change, tableLooks) = state.with {
      ($0.extent.columns, $0.outline.columnStyles, $0.outline.changes[number], $0.outline.tableLooks[number])
    }
    row.change = change
    decoder.addBackdrop(of: record, to: &row, width: width, columnStyles: columnStyles)
    for (columns, look) in tableLooks ?? [] {
      for column in Range(columns).clamped(to: 0..<width) {
        look.apply(under: &row.details[column, default: CellDetail()])
      }
    }
    painter.with { $0?.paint(&row) }
    for (columns, colour) in showsFormulas ? [] : decoder.formatColours(of: record) {
      for column in columns { row.details[column, default: CellDetail()].colour = colour }
    }
    return row
  }

  private func extentSoFar(_ phase: Extent.Phase) -> Extent {
    let sieve = sieve.current
    var extent = Extent(rows: store.count, columns: sieve.width, phase: phase)
    extent.notices = sieve.notices
    return extent
  }
}
