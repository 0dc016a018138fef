import SheetBase
import SheetFormula
import SheetTable

/// The rows of one piece of a sheet, and what was noticed among them.
package struct RowBatch {
  /// A cell, or a run of equal ones, whose format hides digits.
  struct RoundedCell {
    let columns: Range<Int>
    /// The last, of a run of equal rows.
    let number: Int
    let isHidden: Bool
  }

  var records: Buffer<UInt8> = Buffer()
  var sharedFormulas: [Int: SharedFormula] = [:]
  /// Those that formulas make.
  var links: [SheetDesign.Link] = []
  var roundedCells: [RoundedCell] = []
  var levels: [LevelRun] = []
  var arrays: [ArrayFormula] = []
  var notices: [Notice] = []
  /// Whether some formula has no result, and whether one has what may only stand in for that.
  var lacksResults: Bool = false
  var hasPlaceholders: Bool = false
  var lostStrings: Int = 0

  /// The rows of the groups that were saved folded, in order. They are hidden in the file, but are data.
  var foldedRows: [ClosedRange<Int>] {
    var outermost: [ClosedRange<Int>] = []
    for group in levels.groups(summaryFollows: true, first: 1) where group.isCollapsed {
      if group.members.lowerBound > outermost.last?.upperBound ?? 0 { outermost.append(group.members) }
    }
    return outermost
  }
}
