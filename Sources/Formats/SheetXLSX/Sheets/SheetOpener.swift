import SheetBase
import SheetGuess
import SheetPlatform
import SheetTable
import SheetWork

/// Reads a sheet's sample, makes its table, and leaves the rest to a thread.
struct SheetOpener {
  let origin: Origin
  /// As in "the sheet 'Sales'".
  let title: String
  let context: CellContext
  let options: ReadingOptions
  let declared: Catalog.Declarations
  /// Whether the workbook asks for its formulas to be calculated when it is opened.
  let awaitsCalculation: Bool

  func open(_ part: PartReader, pieceSize: Int, work: WorkHandle) throws -> WorksheetTable {
    let loading = WorkHandle(signal: work.signal)
    let reader = SheetReader(part, context: context, pieceSize: pieceSize, work: loading)
    var sample = SheetSample(context: context, options: options)
    var batches: [(batch: RowBatch, progress: Double)] = []
    var failure: Failure?
    do {
      while !reader.hasEnded, !sample.isFull, reader.rowNumber <= SheetSample.lastNumber {
        try work.check()
        try reader.readPiece { batch, progress in
          sample.add(batch)
          batches.append((batch, progress))
        }
      }
      if reader.hasEnded { try context.strings.verify(work) }
    } catch let damage as Failure where sample.isFull && !sample.rows.isEmpty {
      failure = damage
    }

    let outline = reader.outline
    var design = outline.design
    if options.isRaw || options.showsHidden { design.hiddenColumns = [] }
    let hints = hints(outline: outline, hasEnded: reader.hasEnded)
    let shape = sample.shape(hints: hints)
    var schema = try sample.schema(of: shape, origin: origin, merges: hints.merges)
    schema.notices += notices(schema: schema, design: design, isEmpty: reader.hasEnded && !sample.hasCells)

    var sieve = RowSieve(firstDataNumber: shape.firstDataNumber, columns: schema.columns.count, options: options)
    sieve.awaitsCalculation = awaitsCalculation
    let contents = SheetContents(
      sieve: sieve, design: design, context: context, tailFinder: shape.tailFinder, signal: work.signal)
    do {
      for (batch, progress) in batches { try contents.add(batch, progress: progress) }
    } catch {
      failure = Failure(error)
    }
    if reader.hasEnded || failure != nil {
      contents.finish(merges: design.merges, failure: failure)
    } else {
      NativeThread.detach { Self.loadRest(of: reader, into: contents, work: loading) }
    }
    return WorksheetTable(schema: schema, contents: contents, loading: loading)
  }

  private func hints(outline: SheetOutline, hasEnded: Bool) -> Hints {
    var hints = Hints()
    hints.widthsMatter = false
    hints.otherTables = .onlyNoticed
    hints.headerNumbers = declared.headerNumbers + [outline.filter?.numbers.lowerBound].compactMap(\.self)
    hints.totalNumbers = declared.totalNumbers
    hints.frozenNumber = outline.design.frozenRows
    // A sheet states its merges at its end.
    hints.merges = hasEnded ? outline.design.merges : nil
    return hints
  }

  private static func loadRest(of reader: SheetReader, into contents: SheetContents, work: WorkHandle) {
    var failure: Failure?
    do {
      try reader.readRest(work) { try contents.add($0, progress: $1) }
      try contents.context.strings.verify(work)
    } catch {
      failure = Failure(error)
    }
    if !work.isStopped { contents.finish(merges: reader.outline.design.merges, failure: failure) }
  }

  private func notices(schema: Schema, design: SheetDesign, isEmpty: Bool) -> [Notice] {
    if isEmpty { return [Notice("\(title) is empty")] }
    let hidden = design.hiddenColumns.filter { $0.index < schema.columns.count }.sorted()
    guard !hidden.isEmpty else { return [] }
    let letters = hidden.prefix(5).map(\.letters).joined(separator: ", ") + (hidden.count > 5 ? ", …" : "")
    return [Notice("\(hidden.count.counted("hidden column")) (\(letters)) left out", remedy: RowSieve.showHidden)]
  }
}
