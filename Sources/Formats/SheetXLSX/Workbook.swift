import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// Opens the sheets of an .xlsx workbook as tables.
package enum Workbook {
  /// By the first bytes: a zip, or an OLE compound file (an old .xls, or a password-protected workbook).
  package static func claims(_ head: Bytes) -> Bool {
    head.starts(with: "PK\u{3}\u{4}".utf8) || head.starts(with: "PK\u{5}\u{6}".utf8)
      || head.starts(with: ForeignFile.compoundSignature)
  }

  /// `source` is complete. Returns once the sample is read; the rest loads on a thread of its own, which ends when
  /// the table is let go.
  package static func open(_ source: any ByteSource, options: ReadingOptions, work: WorkHandle) throws -> any Table {
    try open(source, options: options, pieceSize: 256 << 10, work: work)
  }

  /// `pieceSize` is how much XML a core parses at a time.
  static func open(_ source: any ByteSource, options: ReadingOptions, pieceSize: Int, work: WorkHandle) throws
    -> any Table
  {
    if try source.read(0..<8) == ForeignFile.compoundSignature {
      throw try ForeignFile.refusal(ofCompound: source, work: work)
    }
    let archive = try ZipArchive(source)
    let catalog = try Catalog(archive, work: work)
    var origin = Origin(format: .xlsx)
    origin.sheets = catalog.sheets.map { Origin.Sheet(name: $0.name, isHidden: $0.isHidden) }
    origin.sheetIndex = try catalog.index(ofSheet: options.sheet)
    let sheet = catalog.sheets[origin.sheetIndex]
    let context = CellContext(
      styles: try Styles(catalog.stylesPath, in: archive, dateSystem: catalog.dateSystem, work: work),
      strings: SharedStrings(try catalog.stringsPath.flatMap(archive.open)),
      showsStoredValues: options.showsStoredValues)
    if sheet.isChart || sheet.path.isEmpty {
      let notice =
        "the sheet '\(sheet.name.printable)' " + (sheet.isChart ? "is a chart, and has no cells" : "has no cells")
      return emptyTable(origin: origin, context: context, notice: Notice(notice), signal: work.signal)
    }
    guard let part = try archive.open(sheet.path) else {
      throw Refusal.damaged("the sheet '\(sheet.name.printable)' is missing from it")
    }
    // These only help to find the header, so damage to them need not keep the sheet shut.
    let headedRanges = (try? catalog.headedRanges(of: sheet, in: archive, work: work)) ?? []
    return try SheetOpener(origin: origin, context: context, options: options, headedRanges: headedRanges)
      .open(part, pieceSize: pieceSize, work: work)
  }

  private static func emptyTable(origin: Origin, context: CellContext, notice: Notice, signal: ProgressSignal)
    -> any Table
  {
    var schema = Schema(origin: origin, columns: [])
    schema.notices = [notice]
    let sieve = RowSieve(firstDataNumber: 1, columns: 0, options: ReadingOptions())
    let contents = SheetContents(
      sieve: sieve, design: SheetDesign(), context: context, options: ReadingOptions(), signal: signal)
    contents.finish(merges: [], failure: nil)
    return WorksheetTable(schema: schema, contents: contents, loading: WorkHandle(signal: signal))
  }
}
