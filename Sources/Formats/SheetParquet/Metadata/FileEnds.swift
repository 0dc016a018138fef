import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform

/// The signature at both ends of a file, and the footer's size before the last.
enum FileEnds {
  static let signatureSize: Int = 4
  private static let plain: [UInt8] = Array("PAR1".utf8)
  private static let encrypted: [UInt8] = Array("PARE".utf8)
  private static let trailerSize: Int = 8

  static func hasSignature(_ head: [UInt8]) -> Bool { head.starts(with: plain) || head.starts(with: encrypted) }

  static func footerRange(in source: any ByteSource) throws -> Range<Int> {
    let size = source.status.size
    let end = size - trailerSize
    let trailer = end >= signatureSize ? try source.read(end..<size) : []
    let signature = Array(trailer.dropFirst(trailerSize - signatureSize))
    guard signature != encrypted else { throw Failure("the Parquet file is encrypted; decrypt it first") }
    guard signature == plain else {
      throw Failure(
        "the Parquet file is cut short, or still being written: it ends at byte \(size.grouped), with no footer")
    }
    let length = Int(trailer.withUnsafeBufferPointer { $0.load() as UInt32 })
    guard length <= end - signatureSize else {
      throw Failure("the Parquet footer is damaged: it claims \(length.counted("byte")) of the file's \(size.grouped)")
    }
    return end - length..<end
  }
}
