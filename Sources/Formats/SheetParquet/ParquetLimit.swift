import SheetBase
import SheetPlatform

/// What a Parquet file may not exceed. Each is checked before memory is taken.
enum ParquetLimit {
  static let footerBytes: Int = 256 << 20
  static let pageHeaderBytes: Int = 16 << 20
  /// Unpacked.
  static let pageBytes: Int = min(1 << 30, Machine.memory / 4)
  /// A run of any length takes a few bytes in the file, and up to eight for each value here.
  static let pageValues: Int = pageBytes / 8
  static let rows: Int = 1 << 40
  /// The text that is made for one column of a block.
  static let blockBytes: Int = pageBytes

  static func check(_ size: Int, against limit: Int, of what: String) throws {
    guard size > limit else { return }
    throw Failure("\(what) of \(size.counted("byte")) is over the limit of \((limit >> 20).grouped) MiB")
  }
}
