import SheetGuess
import SheetPlatform
import SheetTable

/// What has been read of a sheet. The loading thread fills it, and the table reads it.
final class SheetContents: Sendable {
  let store: RowStore
  let context: CellContext

  /// Nil for a sheet with no cells.
  private let tailFinder: TailFinder?
  private let signal: ProgressSignal
  private let sieve: Locked<RowSieve>
  private let sharedFormulas: Locked<[Int: SharedFormula]> = Locked([:])
  private let rowLevels: Locked<[LevelRun]> = Locked([])
  private let state: Locked<(extent: Extent, outline: SheetOutline)>

  init(sieve: RowSieve, outline: SheetOutline, context: CellContext, tailFinder: TailFinder?, signal: ProgressSignal) {
    store = RowStore(signal: signal)
    self.signal = signal
    self.context = context
    self.tailFinder = tailFinder
    self.sieve = Locked(sieve)
    state = Locked((Extent(rows: 0, columns: sieve.width, phase: .reading), outline))
  }

  var extent: Extent { state.with { $0.extent } }
  var design: SheetDesign { state.with { $0.outline.design } }

  func row(at index: Int) -> Row? {
    let (width, columnStyles) = state.with { ($0.extent.columns, $0.outline.columnStyles) }
    let decoder = RowDecoder(context)
    var row: Row?
    store.visit(index) { record, number in
      var decoded = decoder.row(record, number: number) { id in sharedFormulas.with { $0[id] } }
      decoder.addBackdrop(of: record, to: &decoded, width: width, columnStyles: columnStyles)
      row = decoded
    }
    return row
  }

  func add(_ batch: RowBatch, progress: Double) throws {
    sharedFormulas.with { $0.merge(batch.sharedFormulas) { first, _ in first } }
    rowLevels.with { levels in for run in batch.levels { levels.extend(with: run) } }
    try sieve.with { try $0.pour(batch, into: store) }
    try store.flush()
    var extent = extentSoFar(.reading)
    extent.settledRows = max(0, extent.rows - (tailFinder?.reach ?? 0))
    // Rows that may lie past the named end wait for the end of the sheet.
    if tailFinder?.lastNumber != nil { extent.settledRows = 0 }
    extent.progress = progress
    state.with { $0.extent = extent }
  }

  func finish(_ outline: SheetOutline, failure: Failure?) {
    // Damage may have cut a batch short, and the rows before it are good.
    try? store.flush()
    var extent = extentSoFar(.done)
    extent.progress = 1
    extent.failure = failure
    if failure == nil, let finder = tailFinder?.knowing(merges: outline.design.merges) {
      let all = extent.rows
      let count = (0..<all).firstIndex { index in finder.lastNumber.map { row(at: index)?.number ?? .max > $0 } ?? false
      }
      let tail = finder.tail(ofRows: count, row)
      extent.rows = tail.records
      extent.footer = tail.footer
      extent.notes = tail.notes + (count..<all).prefix(TailFinder.mostNotes).compactMap(row)
      extent.notices += tail.notices
    }
    extent.settledRows = extent.rows
    var outline = outline
    outline.design.rowGroups = rowLevels.current.groups(summaryFollows: outline.sumsBelow, first: 1)
    state.with { state in
      // The notices have told of the hidden columns that were known at first.
      outline.design.hiddenColumns = state.outline.design.hiddenColumns
      outline.design.columnGroups = state.outline.design.columnGroups
      outline.design.numberFormats = state.outline.design.numberFormats
      state.extent = extent
      state.outline = outline
    }
    signal.send()
  }

  private func extentSoFar(_ phase: Extent.Phase) -> Extent {
    let sieve = sieve.current
    var extent = Extent(rows: store.count, columns: sieve.width, phase: phase)
    extent.notices = sieve.notices
    return extent
  }
}
