import SheetBase
import SheetPlatform

package enum Compression: String, Sendable {
  case gzip, zstd, xz, bzip2

  /// The most memory that a stream may ask for.
  static var affordableWindow: Int { Machine.memory / 4 }

  /// With the byte for deflate, which is its only method.
  private static let gzipMagic: [UInt8] = [0x1F, 0x8B, 0x08]
  private static let xzMagic: [UInt8] = [0xFD] + "7zXZ\0".utf8
  private static let bzip2Magic: [UInt8] = Array("BZh".utf8)
  /// How a block starts, and how the end of a stream does. Text might start with `BZh` too.
  private static let bzip2Marks: [[UInt8]] = [Array("1AY&".utf8), [0x17, 0x72, 0x45, 0x38]]
  private static let zstdFrameMagic: UInt32 = 0xFD2F_B528
  private static let zstdSkippableFrameMagics: ClosedRange<UInt32> = 0x184D_2A50...0x184D_2A5F

  package init?(head: Bytes) {
    let firstWord = UInt32(truncatingIfNeeded: head.packed)
    let afterBlockSize = head.dropFirst(Self.bzip2Magic.count + 1)
    if head.starts(with: Self.gzipMagic) {
      self = .gzip
    } else if firstWord == Self.zstdFrameMagic || Self.zstdSkippableFrameMagics.contains(firstWord) {
      self = .zstd
    } else if head.starts(with: Self.xzMagic) {
      self = .xz
    } else if head.starts(with: Self.bzip2Magic), Self.bzip2Marks.contains(where: afterBlockSize.starts) {
      self = .bzip2
    } else {
      return nil
    }
  }

  @Sendable package func makeDecoder() throws -> any Converter {
    switch self {
    case .gzip: StreamSeries(try GzipStream(), of: self, magic: Self.gzipMagic)
    case .zstd: try ZstdDecoder()
    case .xz: StreamSeries(try XzStream(), of: self, magic: Self.xzMagic)
    case .bzip2: StreamSeries(try Bzip2Stream(), of: self, magic: Self.bzip2Magic)
    }
  }

  func damaged(_ cause: String?) -> Failure {
    let summary = "the \(rawValue) data is damaged"
    guard let cause else { return Failure(summary) }
    return Failure("\(summary) (\(cause))")
  }

  /// A checksum tells of damage only at the end of its block.
  func damaged(before offset: Int) -> Failure { damaged("before byte \(offset.grouped)") }

  var truncated: Failure { Failure("the \(rawValue) data is truncated: it ends in the middle") }
}
