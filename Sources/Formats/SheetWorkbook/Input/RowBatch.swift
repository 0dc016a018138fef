import SheetBase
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

  let records: Buffer<UInt8> = Buffer()
  var sharedFormulas: [Int: SharedFormula] = [:]
  /// Those that formulas make.
  var links: [SheetDesign.Link] = []
  var roundedCells: [RoundedCell] = []
  var levels: [LevelRun] = []
  var formulasWithoutResult: Int = 0
  var lostStrings: Int = 0
  var zeroResults: Int = 0
  var hasOtherResults: Bool = false

  /// The rows of the groups that were saved folded, in order. They are hidden in the file, but are data.
  var foldedRows: [ClosedRange<Int>] {
    var outermost: [ClosedRange<Int>] = []
    for group in levels.groups(summaryFollows: true, first: 1) where group.isCollapsed {
      if group.members.lowerBound > outermost.last?.upperBound ?? 0 { outermost.append(group.members) }
    }
    return outermost
  }
}

extension [ClosedRange<Int>] {
  /// They are apart, and in order.
  func holds(_ number: Int) -> Bool {
    self[ifPresent: indices.firstIndex { self[$0].upperBound >= number }]?.contains(number) ?? false
  }
}
