import SheetIO
import SheetPlatform
import SheetTable
import SheetWorkbook

/// Excel's binary workbook: a stream of BIFF records, within a compound file or bare.
package struct XLSFormat: FileFormat {
  /// A file that was saved for both Excel 97 and Excel 95 has both, and the first is the fuller.
  private static let streamNames: [String] = ["Workbook", "Book"]

  package init() {}

  /// A sound compound file with no workbook in it is left to the format that names such files.
  package func claims(_ opening: Opening) throws -> Bool {
    let head = try opening.head()
    guard head == CompoundSignature.bytes else { return Substream.mayStart(with: head) }
    try opening.waitForEnd(of: "a workbook")
    guard let file = try? CompoundFile(opening.bytes) else { return true }
    return Self.workbook(in: file) != nil
  }

  package func source(for opening: Opening) throws -> any Source {
    try opening.waitForEnd(of: "a workbook")
    var records = try Self.records(in: opening)
    let isSecret = try EncryptedRecords.decrypt(&records)
    return try BinaryWorkbook(records, isSecret: isSecret, options: opening.options, work: opening.work)
  }

  private static func workbook(in file: CompoundFile) -> DirectoryEntry? {
    streamNames.compactMap(file.stream).first
  }

  private static func records(in opening: Opening) throws -> [UInt8] {
    guard try opening.head() == CompoundSignature.bytes else {
      let size = opening.bytes.status.size
      try BinaryWorkbook.check(size: size)
      return try opening.bytes.read(0..<size)
    }
    let file = try CompoundFile(opening.bytes)
    guard let stream = workbook(in: file) else { throw Failure.inputChanged }
    try BinaryWorkbook.check(size: min(stream.size, opening.bytes.status.size))
    return try file.contents(of: stream)
  }
}
