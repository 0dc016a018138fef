import SheetBase
import SheetFormula
import SheetIO
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// The sheets of an OpenDocument spreadsheet.
struct Spreadsheet: WorkbookSource {
  static let manifestPath: String = "META-INF/manifest.xml"

  private let bytes: any ByteSource
  /// Nil for a flat document.
  private let archive: ZipArchive?
  let origin: Origin = Origin(format: "ods")
  let options: ReadingOptions
  private let catalog: Catalog
  /// What stopped the survey after it had found a sheet.
  private var damage: Failure?

  /// All sheets lie in one part, which has to be skimmed to its end for their names.
  init(_ bytes: any ByteSource, archive: ZipArchive?, options: ReadingOptions, work: WorkHandle) throws {
    self.bytes = bytes
    self.archive = archive
    self.options = options
    var known = Catalog()
    if let archive {
      if try archive.part(Self.manifestPath, holds: "encryption-data") { throw Refusal.passwordProtected }
      for path in ["styles.xml", "settings.xml"] { try Self.survey(path, in: archive, into: &known, work: work) }
    }
    let content = try ContentReader(bytes, archive: archive)
    let survey = Survey(part: content.name, adding: known)
    do {
      while !content.isAtEnd {
        try work.check()
        try content.feed(survey) { true }
        work.report(content.progress)
      }
    } catch let failure as Failure where !survey.catalog.sheets.isEmpty {
      damage = failure
    }
    guard !survey.catalog.sheets.isEmpty else { throw Refusal.damaged("it has no sheets") }
    catalog = survey.catalog
  }

  var entries: [TableEntry] {
    catalog.sheets.map { TableEntry(name: $0.name, isHidden: catalog.styles.hidesSheet($0.styleName)) }
  }

  func definitions(_ work: WorkHandle) -> Definitions {
    var definitions = Definitions(
      sheets: catalog.sheets.map(\.name), names: catalog.names, dateSystem: catalog.dateSystem)
    definitions.iteration = catalog.iteration
    return definitions
  }

  func readers(_ work: WorkHandle) -> SheetReaders {
    let styles = CellStyles(catalog.styles, dateSystem: catalog.dateSystem)
    return SheetReaders(styles: styles.sheet) { index, _ in
      TableStream(
        try ContentReader(bytes, archive: archive), sheet: index, outline: catalog.outline(ofSheet: index),
        styles: styles, damage: damage)
    }
  }

  /// Damage to a part that has no cells need not keep the sheets shut.
  private static func survey(_ path: String, in archive: ZipArchive, into catalog: inout Catalog, work: WorkHandle)
    throws
  {
    let survey = Survey(part: path, adding: catalog)
    do {
      if let part = try archive.open(path) { try survey.read(part, work: work) }
      catalog = survey.catalog
    } catch let failure as Failure {
      catalog.notices.append(Notice("\(path) is left out, since \(failure)"))
    }
  }
}
