import SheetBase
import SheetIO
import SheetPlatform
import SheetValues
import SheetWork
import SheetWorkbook
import SheetZip

/// Names the files that start as a workbook might, but cannot be read as one.
enum ForeignFile {
  /// Directory entries lie at multiples of this, so they can be found without following the sector chains.
  private static let entrySize: Int = 128
  private static let chunkSize: Int = 1 << 20

  /// For an OLE compound file that is no .xls workbook, by the names of its streams.
  static func refusal(ofCompound source: any ByteSource, work: WorkHandle) throws -> Failure {
    let kinds: [(stream: String, refusal: Failure)] = [
      ("EncryptedPackage", Refusal.damaged("it is encrypted, and does not say how")),
      ("WordDocument", Refusal.noSpreadsheet("an old Word document (.doc)")),
      ("PowerPoint Document", Refusal.noSpreadsheet("an old PowerPoint presentation (.ppt)")),
    ]
    let names = kinds.map { directoryName(of: $0.stream) }
    // A file may embed another, so the earliest of the kinds that it holds wins.
    var best = kinds.count
    for offset in stride(from: 0, to: source.status.size, by: chunkSize) where best > 0 {
      try work.check()
      let bytes = try source.read(offset..<offset + chunkSize)
      for entry in stride(from: 0, to: bytes.count, by: entrySize) {
        best = names[..<best].firstIndex { bytes[entry...].starts(with: $0) } ?? best
      }
    }
    return kinds[ifPresent: best]?.refusal ?? Refusal.noSpreadsheet("an OLE compound file of some other program")
  }

  /// An ASCII name in UTF-16, with a zero to end it.
  private static func directoryName(of stream: String) -> [UInt8] {
    (stream + "\0").utf8.flatMap { letter in [letter, 0] }
  }

  /// Whether a zip file with this part is a document, rather than an archive of files.
  static func marksDocument(_ path: String) -> Bool {
    let marks = [
      "[content_types].xml", "_rels/.rels", "docprops/app.xml", "xl/workbook.", "xl/worksheets/", "xl/_rels/",
      "word/document.xml", "ppt/presentation.xml", "index/document.iwa", "meta-inf/manifest.xml",
    ]
    return path == "mimetype" || marks.contains(where: path.hasPrefix)
  }

  /// For a zip file with no workbook part.
  static func refusal(of archive: ZipArchive) -> Failure {
    let paths = archive.paths
    func has(_ prefix: String) -> Bool { paths.contains { $0.hasPrefix(prefix) } }
    if has("xl/") { return Refusal.damaged("its list of sheets is missing") }
    if has("word/") { return Refusal.noSpreadsheet("a Word document (.docx)") }
    if has("ppt/") { return Refusal.noSpreadsheet("a PowerPoint presentation (.pptx)") }
    if has("index/document.iwa") { return Refusal.otherSpreadsheet("an Apple Numbers or iWork document") }
    if has("content.xml"), has("mimetype") {
      return Refusal.noSpreadsheet("an OpenDocument file of another kind than .ods")
    }
    return Failure("this is a zip archive, not a workbook; unpack it first, as in: unzip -p FILE | sheetview")
  }
}
