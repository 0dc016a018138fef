import SheetBase
import SheetPlatform

package enum Compression: String, Sendable {
  case gzip, zstd

  /// With the byte for deflate, which is its only method.
  static let gzipMagic: [UInt8] = [0x1F, 0x8B, 0x08]
  private static let zstdFrameMagic: UInt32 = 0xFD2F_B528
  private static let zstdSkippableFrameMagics: ClosedRange<UInt32> = 0x184D_2A50...0x184D_2A5F

  package init?(head: Bytes) {
    let firstWord = UInt32(truncatingIfNeeded: head.packed)
    if head.starts(with: Self.gzipMagic) {
      self = .gzip
    } else if firstWord == Self.zstdFrameMagic || Self.zstdSkippableFrameMagics.contains(firstWord) {
      self = .zstd
    } else {
      return nil
    }
  }

  @Sendable func makeDecoder() throws -> any Converter {
    switch self {
    case .gzip: try GzipDecoder()
    case .zstd: try ZstdDecoder()
    }
  }

  func damaged(_ cause: UnsafePointer<CChar>?) -> Failure {
    let summary = "the \(rawValue) data is damaged"
    guard let cause else { return Failure(summary) }
    return Failure("\(summary) (\(String(cString: cause)))")
  }

  var truncated: Failure { Failure("the \(rawValue) data is truncated: it ends in the middle") }
}
