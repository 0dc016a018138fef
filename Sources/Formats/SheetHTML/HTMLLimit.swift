import SheetBase
import SheetPlatform

/// What HTML may not exceed. Its whole tree is built in memory, in a time that grows with the square of its depth.
enum HTMLLimit {
  static let size: Int = 256 << 20
  static let elements: Int = 4_000_000
  /// As in browsers.
  static let depth: Int = 512
  /// The places of one table that its merged cells cover.
  static let coveredPlaces: Int = 50_000_000

  static var tooLarge: Failure { over("256 MiB") }
  static var tooManyElements: Failure { over("\(elements.grouped) elements") }
  static var tooDeep: Failure { over("\(depth) levels of elements") }
  static var tooManyCovered: Failure { over("\(coveredPlaces.grouped) places under merged cells") }

  private static func over(_ limit: String) -> Failure {
    Failure("the HTML is over the limit of \(limit); export the table as CSV or .xlsx")
  }
}
