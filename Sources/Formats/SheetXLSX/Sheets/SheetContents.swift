import SheetGuess
import SheetPlatform
import SheetTable

/// What has been read of a sheet. The loading thread fills it, and the table reads it.
final class SheetContents: Sendable {
  let store: RowStore
  let context: CellContext

  private let options: ReadingOptions
  private let signal: ProgressSignal
  private let sieve: Locked<RowSieve>
  private let sharedFormulas: Locked<[Int: SharedFormula]> = Locked([:])
  private let state: Locked<(extent: Extent, design: SheetDesign)>

  init(sieve: RowSieve, design: SheetDesign, context: CellContext, options: ReadingOptions, signal: ProgressSignal) {
    store = RowStore(signal: signal)
    self.signal = signal
    self.context = context
    self.options = options
    self.sieve = Locked(sieve)
    state = Locked((Extent(rows: 0, columns: sieve.width, phase: .reading), design))
  }

  var extent: Extent { state.with { $0.extent } }
  var design: SheetDesign { state.with { $0.design } }

  func row(at index: Int) -> Row? {
    var row: Row?
    store.visit(index) { record, number in
      row = RowDecoder(context).row(record, number: number) { id in sharedFormulas.with { $0[id] } }
    }
    return row
  }

  func add(_ batch: RowBatch, progress: Double) throws {
    sharedFormulas.with { $0.merge(batch.sharedFormulas) { first, _ in first } }
    try sieve.with { try $0.pour(batch, into: store) }
    try store.flush()
    var extent = extentSoFar(.reading)
    extent.settledRows = max(0, extent.rows - (options.footerRows ?? (options.isRaw ? 0 : 1)))
    extent.progress = progress
    state.with { $0.extent = extent }
  }

  func finish(merges: [CellRange], failure: Failure?) {
    // Damage may have cut a batch short, and the rows before it are good.
    try? store.flush()
    var extent = extentSoFar(.done)
    (extent.progress, extent.failure) = (1, failure)
    if failure == nil, let count = options.footerRows {
      extent.footer = (0..<extent.rows).suffix(max(0, count)).compactMap(row)
    } else if failure == nil, !options.isRaw, let notice = Shape.totalNotice(rows: extent.rows, row) {
      extent.footer = row(at: extent.rows - 1).flatMap { Shape.isTotal($0) ? [$0] : nil } ?? []
      extent.notices.append(notice)
    }
    extent.rows -= extent.footer.count
    extent.settledRows = extent.rows
    state.with { ($0.extent, $0.design.merges) = (extent, merges) }
    signal.send()
  }

  private func extentSoFar(_ phase: Extent.Phase) -> Extent {
    let sieve = sieve.current
    var extent = Extent(rows: store.count, columns: sieve.width, phase: phase)
    extent.notices = sieve.notices
    return extent
  }
}
