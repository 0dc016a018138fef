import SheetPlatform

/// What input may not exceed.
package enum Limit {
  package static let columns: Int = 100_000
  package static let rowBytes: Int = 64 << 20
  package static let depth: Int = 200

  package static var overColumns: Failure { Failure("over the limit of \(columns.grouped) columns") }

  package static func tooManyColumns(row: Int) -> Failure {
    Failure("row \(row) is over the limit of \(columns.grouped) columns")
  }

  package static func rowTooLong(row: Int) -> Failure {
    Failure("row \(row) is over the limit of 64 MiB in one row")
  }
}
