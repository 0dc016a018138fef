import SheetBase
import SheetIO
import SheetTable
import SheetWork

/// An .xlsx workbook. It also claims what only looks like one, in order to say what that is.
package struct WorkbookFormat: FileFormat {
  private static let zipSignatures: [String] = ["PK\u{3}\u{4}", "PK\u{5}\u{6}"]

  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    let head = try opening.head()
    return Self.zipSignatures.contains { head.starts(with: $0.utf8) }
      || head.starts(with: ForeignFile.compoundSignature)
  }

  package func source(for opening: Opening) throws -> any Source {
    try opening.waitForEnd(of: "a workbook")
    return try Workbook(opening.bytes, options: opening.options, work: opening.work)
  }
}

/// The sheets of an .xlsx workbook.
struct Workbook: Source {
  private static let origin: Origin = Origin(format: "xlsx")

  /// How much XML a core parses at a time.
  var pieceSize: Int = 256 << 10
  private let archive: ZipArchive
  private let catalog: Catalog
  private let options: ReadingOptions

  /// `bytes` are complete.
  init(_ bytes: any ByteSource, options: ReadingOptions, work: WorkHandle) throws {
    if try bytes.read(0..<ForeignFile.compoundSignature.count) == ForeignFile.compoundSignature {
      throw try ForeignFile.refusal(ofCompound: bytes, work: work)
    }
    archive = try ZipArchive(bytes)
    catalog = try Catalog(archive, work: work)
    self.options = options
  }

  var entries: [TableEntry] { catalog.sheets.map { TableEntry(name: $0.name, isHidden: $0.isHidden) } }

  /// A chart has no cells to show.
  var defaultIndex: Int {
    let visible = catalog.sheets.indices.filter { !catalog.sheets[$0].isHidden }
    return visible.first { !catalog.sheets[$0].isChart } ?? visible.first ?? 0
  }

  /// What follows the sample loads on a thread of its own, which ends when the table is let go.
  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    let sheet = catalog.sheets[index]
    let title = "the sheet '\(sheet.name.printable)'"
    let context = CellContext(
      styles: try Styles(catalog.stylesPath, in: archive, dateSystem: catalog.dateSystem, work: work),
      strings: SharedStrings(try catalog.stringsPath.flatMap(archive.open)),
      showsStoredValues: options.showsStoredValues)
    if sheet.isChart { return emptyTable(saying: "\(title) is a chart, and has no cells", context, work) }
    if sheet.path.isEmpty { return emptyTable(saying: "\(title) has no cells", context, work) }
    guard let part = try archive.open(sheet.path) else { throw Refusal.damaged("\(title) is missing from it") }
    // These only help to find the header, so damage to them need not keep the sheet shut.
    let declared = (try? catalog.declarations(of: sheet, in: archive, work: work)) ?? Catalog.Declarations()
    let opener = SheetOpener(
      origin: Self.origin, title: title, context: context, options: options, declared: declared,
      awaitsCalculation: catalog.awaitsCalculation)
    return try opener.open(part, pieceSize: pieceSize, work: work)
  }

  private func emptyTable(saying notice: String, _ context: CellContext, _ work: WorkHandle) -> any Table {
    var schema = Schema(origin: Self.origin, columns: [])
    schema.notices = [Notice(notice)]
    let sieve = RowSieve(firstDataNumber: 1, columns: 0, options: ReadingOptions())
    let contents = SheetContents(
      sieve: sieve, design: SheetDesign(), context: context, tailFinder: nil, signal: work.signal)
    contents.finish(merges: [], failure: nil)
    return WorksheetTable(schema: schema, contents: contents, loading: WorkHandle(signal: work.signal))
  }
}
