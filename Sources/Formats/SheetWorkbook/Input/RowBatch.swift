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
}
