import SheetBase
import SheetFormula
import SheetIO
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook
import SheetZip

/// An .xlsx workbook. It also claims other office documents, in order to say what they are, but no plain zip archive.
package struct WorkbookFormat: FileFormat {
  /// Gives the translation that makes XML of the parts of an .xlsb.
  package typealias BinaryParts =
    @Sendable (ZipArchive, _ workbookPath: String, WorkHandle) throws -> ZipArchive.Translation

  private let binaryParts: BinaryParts

  package init(binaryParts: @escaping BinaryParts) { self.binaryParts = binaryParts }

  package func claims(_ opening: Opening) throws -> Bool {
    let head = try opening.head()
    if head.starts(with: CompoundSignature.bytes) { return true }
    guard ZipArchive.isSignature(head) else { return false }
    try opening.waitForEnd(of: "a workbook or a zip archive")
    let archive = try? ZipArchive(opening.bytes, wording: Refusal.wording)
    return try (archive?.paths ?? ZipArchive.leadingPaths(in: opening.bytes)).contains(where: ForeignFile.marksDocument)
  }

  package func source(for opening: Opening) throws -> any Source {
    try opening.waitForEnd(of: "a workbook")
    var workbook = try Workbook(opening.bytes, options: opening.options, work: opening.work, binaryParts: binaryParts)
    workbook.origin.isSecret = opening.isSecret
    return workbook
  }
}

/// The sheets of an .xlsx workbook.
struct Workbook: WorkbookSource {
  var origin: Origin = Origin(format: "xlsx")

  /// How much XML a core parses at a time.
  var pieceSize: Int = 256 << 10
  private let archive: ZipArchive
  private let catalog: Catalog
  let options: ReadingOptions

  /// `bytes` are complete.
  init(_ bytes: any ByteSource, options: ReadingOptions, work: WorkHandle, binaryParts: WorkbookFormat.BinaryParts)
    throws
  {
    if try bytes.read(0..<CompoundSignature.bytes.count) == CompoundSignature.bytes {
      throw try ForeignFile.refusal(ofCompound: bytes, work: work)
    }
    var archive = try ZipArchive(bytes, wording: Refusal.wording)
    let stated = try Relationships(of: "", in: archive, work: work).paths(ofKind: "officedocument")
    guard let path = (stated + ["xl/workbook.xml", "xl/workbook.bin"]).first(where: archive.contains) else {
      throw ForeignFile.refusal(of: archive)
    }
    if path.hasSuffix(".bin") {
      archive.translation = try binaryParts(archive, path, work)
      origin.format = "xlsb"
    }
    self.archive = archive
    catalog = try Catalog(at: path, in: archive, work: work)
    self.options = options
  }

  var entries: [TableEntry] { catalog.sheets.map { TableEntry(name: $0.name, isHidden: $0.isHidden) } }

  func lack(ofSheet index: Int) -> SheetLack? {
    catalog.sheets[index].isChart ? .chart : catalog.sheets[index].path.isEmpty ? .other : nil
  }

  func definitions(_ work: WorkHandle) throws -> Definitions {
    var definitions = Definitions(
      sheets: catalog.sheets.map(\.name), names: catalog.names, dateSystem: catalog.dateSystem)
    definitions.iteration = catalog.iteration
    for (index, sheet) in catalog.sheets.enumerated() where lack(ofSheet: index) == nil {
      try work.check()
      guard let links = try? Relationships(of: sheet.path, in: archive, work: work) else { continue }
      definitions.tables += Catalog.tables(ofSheet: index, links: links, in: archive, work: work)
    }
    return definitions
  }

  func readers(_ work: WorkHandle) throws -> SheetReaders {
    let styles = try Styles(of: catalog, in: archive, work: work)
    let strings = SharedStrings(try catalog.stringsPath.flatMap(archive.open))
    return SheetReaders(styles: styles.sheet, strings: strings) { index, context, work, reading in
      let sheet = catalog.sheets[index]
      guard let part = try archive.open(sheet.path) else {
        throw Refusal.damaged("\(Self.title(ofSheet: sheet.name)) is missing from it")
      }
      let links = try? Relationships(of: sheet.path, in: archive, work: work)
      let known = catalog.outline(ofSheet: index, links: links, styles: styles.tables, in: archive, work: work)
      let surroundings = OutlineReader(adding: known, styles: styles, targets: links?.hyperlinks ?? [:])
      return SheetReader(
        part, context: context, styles: styles, surroundings: surroundings, pieceSize: pieceSize, work: reading)
    }
  }
}
