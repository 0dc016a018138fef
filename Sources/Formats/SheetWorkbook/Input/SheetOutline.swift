import SheetBase
import SheetTable

/// What a sheet says around its rows.
package struct SheetOutline: Sendable {
  /// Its groups and number formats are filled in for it, from levels and from the cells.
  package var design: SheetDesign = SheetDesign()
  /// Whether `design` has every merge before the rows have ended, so that they can help to find the header.
  package var hasAllMerges: Bool = false
  /// The rows that a filter or a declared table starts at, and those that are declared to be totals.
  package var headerNumbers: [Int] = []
  package var totalNumbers: [Int] = []
  /// By column index: the style of the cells that no row states.
  package var columnStyles: [Int: Int] = [:]
  /// By column index, in any order. The levels of rows come with each `SheetRow`.
  package var columnLevels: [LevelRun] = []
  /// Whether a group's summary follows its members, rather than leading them.
  package var sumsBelow: Bool = true
  package var sumsRight: Bool = true
  /// Whether the workbook asks for its formulas to be calculated when it is opened.
  package var awaitsCalculation: Bool = false
  package var notices: [Notice] = []

  package init() {}
}
