import SheetBase
import SheetIO
import SheetTable
import SheetText
import SheetWorkbook
import SheetZip

/// An OpenDocument spreadsheet: a zip file (.ods), or one XML document (.fods).
package struct ODSFormat: FileFormat {
  private static let mediaType: String = "application/vnd.oasis.opendocument.spreadsheet"
  /// A flat document's root names its type after some thirty namespaces.
  private static let flatHeadSize: Int = 8 << 10
  /// A sound zip file starts with the part `mimetype`, which is not packed.
  private static let zipHeadSize: Int = 256
  private static let byteOrderMark: String = "\u{FEFF}"

  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    let head = try opening.head()
    if ZipArchive.isSignature(head) { return try claimsZip(opening) }
    let starts = ["<?xml", "<office:", Self.byteOrderMark + "<"]
    guard opening.options.format == nil, starts.contains(where: { head.starts(with: $0.utf8) }) else { return false }
    return try opening.head(Self.flatHeadSize).withUnsafeBufferPointer { head in
      head.holds("<office:document") && head.holds(Self.mediaType)
    }
  }

  package func source(for opening: Opening) throws -> any Source {
    try opening.waitForEnd(of: "a workbook")
    let isZip = ZipArchive.isSignature(try opening.head())
    let archive = isZip ? try ZipArchive(opening.bytes, wording: Refusal.wording) : nil
    return try Spreadsheet(opening.bytes, archive: archive, options: opening.options, work: opening.work)
  }

  private func claimsZip(_ opening: Opening) throws -> Bool {
    let mark = "mimetype" + Self.mediaType
    if try opening.head(Self.zipHeadSize).withUnsafeBufferPointer({ $0.holds(mark) }) { return true }
    try opening.waitForEnd(of: "a workbook or a zip archive")
    guard let archive = try? ZipArchive(opening.bytes, wording: Refusal.wording) else { return false }
    // The manifest also lists the types of what a text document embeds, so it counts only where nothing else tells.
    let path = archive.contains("mimetype") ? "mimetype" : Spreadsheet.manifestPath
    return (try? archive.part(path, holds: Self.mediaType)) ?? false
  }
}

extension Bytes {
  func holds(_ text: String) -> Bool { text.withBytes { Kernels.best.contains($0, in: self, foldsCase: false) } }
}

extension ZipArchive {
  /// Whether the start of a part has `text`.
  func part(_ path: String, holds text: String) throws -> Bool {
    let start = Buffer<UInt8>()
    try open(path)?.read(PartReader.pieceSize, into: start)
    return withExtendedLifetime(start) { start.contents.holds(text) }
  }
}
