import SheetBase
import SheetIO
import SheetPlatform
import SheetValues
import SheetWork

/// Names the files that start as a workbook might, but cannot be read as one.
enum ForeignFile {
  static let compoundSignature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1]

  /// For an OLE compound file, by the names of its streams.
  static func refusal(ofCompound source: any ByteSource, work: WorkHandle) throws -> Failure {
    let oldWorkbook = Refusal.otherSpreadsheet("an old Excel workbook (.xls)")
    let kinds: [(stream: String, refusal: Failure)] = [
      ("EncryptedPackage", Refusal.passwordProtected), ("Workbook", oldWorkbook),
      ("WordDocument", Refusal.noSpreadsheet("an old Word document (.doc)")),
      ("PowerPoint Document", Refusal.noSpreadsheet("an old PowerPoint presentation (.ppt)")),
    ]
    let names: [[UInt8]] = kinds.map { kind in (kind.stream + "\0").utf8.flatMap { letter in [letter, UInt8(0)] } }
    var best = kinds.count
    // Directory entries lie at multiples of 128 bytes, so they can be found without following the sector chains.
    for offset in stride(from: 0, to: source.status.size, by: 1 << 20) where best > 0 {
      try work.check()
      let bytes = try source.read(offset..<offset + 1 << 20)
      for entry in stride(from: 0, to: bytes.count, by: 128) {
        best = names[..<best].firstIndex { bytes[entry...].starts(with: $0) } ?? best
      }
    }
    return kinds[ifPresent: best]?.refusal ?? oldWorkbook
  }

  /// For a zip file with no workbook part.
  static func refusal(of archive: ZipArchive) -> Failure {
    let paths = archive.paths
    func has(_ prefix: String) -> Bool { paths.contains { $0.hasPrefix(prefix) } }
    if has("xl/workbook.bin") { return Refusal.otherSpreadsheet("a binary Excel workbook (.xlsb)") }
    if has("xl/") { return Refusal.damaged("its list of sheets is missing") }
    if has("word/") { return Refusal.noSpreadsheet("a Word document (.docx)") }
    if has("ppt/") { return Refusal.noSpreadsheet("a PowerPoint presentation (.pptx)") }
    if has("index/document.iwa") { return Refusal.otherSpreadsheet("an Apple Numbers or iWork document") }
    if has("content.xml"), has("mimetype") { return Refusal.otherSpreadsheet("an OpenDocument file (.ods or its kin)") }
    return Failure("this is a zip archive, not a workbook; unpack it first, as in: unzip -p FILE | sheetview")
  }
}
