import SheetTable

/// What a format, or a file's author, says about where the table is.
package struct Hints: Sendable {
  /// What is done about a table under the first.
  package enum OtherTables: Sendable {
    case partedOff
    /// A sheet is shown whole, as its author laid it out.
    case kept
    /// The format itself tells one from the next.
    case notSought
  }

  /// False for a grid, whose rows end wherever their last filled cell does.
  package var widthsMatter: Bool = true
  /// The numbers of rows that a filter or a declared table starts at.
  package var headerNumbers: [Int] = []
  /// The number of the last frozen row.
  package var frozenNumber: Int = 0
  /// Nil where they are not known, or the format has none.
  package var merges: [CellRange]?
  /// The numbers of rows that are declared to be totals.
  package var totalNumbers: [Int] = []
  /// The number of the last row that the format sets above the table.
  package var lastCaptionNumber: Int?
  package var headerRows: Int?
  /// Those of the rows that the sample lacks though they are not empty.
  package var hiddenNumbers: Set<Int> = []
  package var otherTables: OtherTables = .partedOff
  /// Whether the sample has all the rows that there are.
  package var isWhole: Bool = false
  package var commentMark: String?
  /// The columns' names where they stand in a line of another form, as after `#Fields:`.
  package var names: Row?
  /// Whether the format itself has told records from all else, as a box does.
  package var hasOnlyRecords: Bool = false
  /// Whether it is drawn as a database shell draws a result, to which no row of totals is added.
  package var isQueryResult: Bool = false

  package init() {}
}
