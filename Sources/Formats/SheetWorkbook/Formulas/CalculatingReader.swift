import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable
import SheetWork

/// Reads a sheet with computed results in the place of those that are missing or out of date.
/// Nothing is computed until a batch needs it, so a workbook that has its results costs nothing more.
final class CalculatingReader: BatchReader {
  private let base: any BatchReader
  private let book: SharedBook
  private let context: CellContext
  private let options: ReadingOptions
  private let awaitsCalculation: Bool
  /// That of the thread which reads the sample.
  private let opening: WorkHandle
  private let writer: Locked<ResultWriter?> = Locked(nil)

  init(_ base: any BatchReader, book: SharedBook, context: CellContext, options: ReadingOptions, opening: WorkHandle) {
    self.base = base
    self.book = book
    self.context = context
    self.options = options
    self.opening = opening
    awaitsCalculation = base.outline.awaitsCalculation
  }

  var outline: SheetOutline {
    var outline = base.outline
    writer.with { writer in
      outline.design.unknowns = writer?.results.causes ?? [:]
      outline.changes = writer?.changes ?? [:]
    }
    return outline
  }

  var hasEnded: Bool { base.hasEnded }
  var rowNumber: Int { base.rowNumber }

  func readPiece(_ take: Take) throws {
    try base.readPiece { try take(completed($0, opening), $1) }
    if base.hasEnded { try takeLastRows(take) }
  }

  func readRest(_ work: WorkHandle, _ take: @Sendable (RowBatch, _ progress: Double) throws -> Void) throws {
    writer.with { $0?.goOn(under: work) }
    try base.readRest(work) { try take(completed($0, work), $1) }
    try takeLastRows(take)
  }

  /// A spill or an edit may reach below the rows of the file.
  private func takeLastRows(_ take: Take) throws {
    if let batch = try writer.with({ try $0?.lastRows() }) { try take(batch, 1) }
  }

  private func completed(_ batch: RowBatch, _ work: WorkHandle) throws -> RowBatch {
    try writer.with { writer in
      if let known = writer { return try known.rewritten(batch) }
      let isAskedFor = options.recalculates || !options.edits.isEmpty
      guard isAskedFor || batch.lacksResults || (awaitsCalculation && batch.hasPlaceholders) else { return batch }
      if work.isBeforeScreen { throw WorkHandle.Postponed() }
      let results = try book.with(work) { try SheetResults(of: book.sheet, in: $0) }
      let new = ResultWriter(results, context: context, work: work)
      writer = new
      var first = try new.rewritten(batch)
      first.notices = notices(of: results)
      return first
    }
  }

  private func notices(of results: SheetResults) -> [Notice] {
    var notices: [Notice] = []
    if results.formulaCount > 0, options.edits.isEmpty, !options.recalculates {
      notices.append(Notice.routine("\(results.formulaCount.counted("formula")) with no stored result, computed here"))
    }
    if !options.edits.isEmpty {
      notices.append(
        Notice.routine(
          "shown as if \(options.edits.map(\.description).joined(separator: ", ").abridged); the file stays as it is"))
    }
    guard let first = results.causes.min(by: { ($0.key.number, $0.key.column) < ($1.key.number, $1.key.column) }) else {
      return notices
    }
    return notices + [Notice("\(results.causes.count.counted("cell")) cannot be computed: \(first.key) \(first.value)")]
  }
}
