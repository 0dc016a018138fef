import SheetBase
import SheetFormula
import SheetGuess
import SheetPlatform
import SheetTable
import SheetWork
import SheetZip

/// Reads a sheet's sample, makes its table, and leaves the rest to a thread.
struct SheetOpener {
  private let context: CellContext
  private let origin: Origin
  private let title: String
  private let options: ReadingOptions
  private let lack: SheetLack?
  private let readers: SheetReaders
  private let book: SharedBook

  init<Workbook: WorkbookSource>(sheet index: Int, of source: Workbook, _ work: WorkHandle) throws {
    title = Workbook.title(ofSheet: source.entries[index].name)
    origin = source.origin
    options = source.options
    lack = source.lack(ofSheet: index)
    readers = try source.readers(work)
    context = CellContext(
      styles: readers.styles, strings: readers.strings, purpose: options.values == .stored ? .stored : .shown,
      storesMidnight: options.zone != nil)
    book = SharedBook(sheet: index, of: source)
  }

  /// What follows the sample loads on a thread of its own, which ends when the table is let go.
  func open(_ work: WorkHandle) throws -> any Table {
    let loading = WorkHandle(signal: work.signal)
    if let lack { return emptyTable(for: lack, loading: loading) }
    let reader = CalculatingReader(
      try readers.make(book.sheet, context, work, loading), book: book, context: context, options: options,
      opening: work)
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
      if reader.hasEnded { try context.strings?.verify(work) }
    } catch let damage as Failure where (sample.isFull || reader.outline.isSoundUntilDamage) && !sample.rows.isEmpty {
      failure = damage
    }

    var outline = reader.outline
    outline.design.hiddenColumns = outline.design.hiddenColumns.filter { !options.reveals($0) }
    outline.design.columnGroups = outline.columnLevels.groups(summaryFollows: outline.sumsRight, first: 0)
    var hints = hints(outline: outline, hasEnded: reader.hasEnded)
    hints.isWhole = reader.hasEnded && !sample.isFull
    let shape = sample.shape(hints: hints)
    var schema = try sample.schema(of: shape, origin: origin, merges: hints.merges)
    schema.notices += notices(schema: schema, design: outline.design, isEmpty: reader.hasEnded && !sample.hasCells)
    schema.notices += outline.notices
    if options.table != nil { outline.design.hiddenColumns.formUnion(schema.foreignColumns) }

    if !context.showsStoredValues { outline.design.numberFormats = sample.numberFormats }

    let sieve = RowSieve(firstDataNumber: shape.firstDataNumber, columns: schema.columns.count, options: options)
    let contents = SheetContents(
      sieve: sieve, outline: outline, context: context, book: book, tailFinder: shape.tailFinder, work: loading)
    do {
      for (batch, progress) in batches { try contents.add(batch, progress: progress) }
    } catch {
      failure = Failure(error)
    }
    if reader.hasEnded || failure != nil {
      contents.finish(outline, failure: failure)
    } else {
      NativeThread.detach { Self.loadRest(of: reader, into: contents, work: loading) }
    }
    schema.titleRows = schema.titleRows.map(contents.dressed)
    schema.header = schema.header.map(contents.dressed)
    return WorksheetTable(schema: schema, contents: contents, loading: loading)
  }

  private func emptyTable(for lack: SheetLack, loading: WorkHandle) -> any Table {
    var schema = Schema(origin: origin, columns: [])
    schema.notices = [Notice("\(title) \(lack.rawValue)")]
    let sieve = RowSieve(firstDataNumber: 1, columns: 0, options: options)
    let contents = SheetContents(
      sieve: sieve, outline: SheetOutline(), context: context, book: book, tailFinder: nil, work: loading)
    contents.finish(SheetOutline(), failure: nil)
    return WorksheetTable(schema: schema, contents: contents, loading: loading)
  }

  private func hints(outline: SheetOutline, hasEnded: Bool) -> Hints {
    var hints = Hints()
    hints.widthsMatter = false
    hints.otherTables = .kept
    hints.headerNumbers = outline.headerNumbers
    if options.skip == nil { hints.headerRows = outline.headerRows }
    hints.totalNumbers = outline.totalNumbers
    hints.frozenNumber = outline.design.frozenRows
    hints.merges = hasEnded || outline.hasAllMerges ? outline.design.merges : nil
    return hints
  }

  private static func loadRest(of reader: any BatchReader, into contents: SheetContents, work: WorkHandle) {
    var failure: Failure?
    do {
      try reader.readRest(work) { try contents.add($0, progress: $1) }
      try contents.context.strings?.verify(work)
    } catch {
      failure = Failure(error)
    }
    if !work.isStopped { contents.finish(reader.outline, failure: failure) }
  }

  private func notices(schema: Schema, design: SheetDesign, isEmpty: Bool) -> [Notice] {
    if isEmpty { return [Notice("\(title) is empty")] }
    let hidden = design.hiddenColumns.filter { $0.index < schema.columns.count }.sorted()
    guard !hidden.isEmpty else { return [] }
    let letters = hidden.prefix(5).map(\.letters).joined(separator: ", ") + (hidden.count > 5 ? ", …" : "")
    return [
      Notice.routine("\(hidden.count.counted("hidden column")) (\(letters)) left out", remedy: RowSieve.showHidden)
    ]
  }
}
