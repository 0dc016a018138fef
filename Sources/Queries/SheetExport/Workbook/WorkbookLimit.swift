import SheetBase
import SheetPlatform
import SheetTable

/// What one sheet of a workbook can hold.
enum WorkbookLimit {
  static let rows: Int = 1 << 20
  static let columns: Int = 1 << 14
  /// In UTF-16 units.
  static let cellLength: Int = 32_767
  static let digits: Int = 15

  static func check(rows count: Int) throws {
    guard count <= rows else { throw refusal("the view has more than the \(rows.grouped) rows", remedy: "filter them") }
  }

  static func check(_ survey: SheetSurvey) throws {
    try check(rows: survey.rows)
    guard survey.widths.count <= columns else {
      throw refusal("the view has more than the \(columns.grouped) columns", remedy: "choose some")
    }
    guard let cell = survey.overlongCell else { return }
    throw Failure("\(cell) has more than the \(cellLength.grouped) characters that a cell can hold; hide its column")
  }

  private static func refusal(_ excess: String, remedy: String) -> Failure {
    Failure("\(excess) that a sheet can hold; \(remedy), or write CSV")
  }
}
