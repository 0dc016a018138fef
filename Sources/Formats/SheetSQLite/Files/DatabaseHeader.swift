import SheetBase
import SheetPlatform

/// What has to be known of a database before SQLite may open it.
struct DatabaseHeader {
  /// Where each field lies. Numbers are big-endian.
  private enum Field {
    static let pageSize: Range<Int> = 16..<18
    static let readVersion: Range<Int> = 19..<20
    static let changeCount: Range<Int> = 24..<28
    static let pageCount: Range<Int> = 28..<32
    static let changeCountOfPageCount: Range<Int> = 92..<96
  }

  static let signature: [UInt8] = Array("SQLite format 3\0".utf8)
  static let size: Int = 100
  static let pageSizes: ClosedRange<Int> = 512...65536
  private static let versionWithLog: Int = 2

  let pageSize: Int
  /// Whether it is in WAL mode.
  let usesLog: Bool
  /// Nil where an old writer has not kept it up to date.
  private let statedSize: Int?

  init(_ bytes: [UInt8]) throws {
    guard bytes.count >= Self.size else { throw Failure("the database is cut short, within its header") }
    func number(_ field: Range<Int>) -> Int { bytes[field].reduce(0) { $0 << 8 | Int($1) } }
    // The largest size does not fit the field.
    pageSize = number(Field.pageSize) == 1 ? Self.pageSizes.upperBound : number(Field.pageSize)
    guard Self.pageSizes.contains(pageSize), pageSize.nonzeroBitCount == 1 else {
      throw Failure("the database is encrypted, or its header is damaged")
    }
    usesLog = number(Field.readVersion) == Self.versionWithLog
    let isCountValid = number(Field.changeCount) == number(Field.changeCountOfPageCount)
    statedSize = isCountValid ? number(Field.pageCount) * pageSize : nil
  }

  /// What to say of a file of `size` bytes, if it should have more.
  func shortfall(ofSize size: Int) -> Failure? {
    guard let statedSize, size < statedSize else { return nil }
    return Failure("the database is cut short, at \(size.grouped) of \(statedSize.grouped) bytes")
  }
}
