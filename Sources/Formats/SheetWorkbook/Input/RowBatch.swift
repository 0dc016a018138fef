import SheetBase
import SheetTable

/// The rows of one piece of a sheet, and what was noticed among them.
package struct RowBatch {
  let records: Buffer<UInt8> = Buffer()
  var sharedFormulas: [Int: SharedFormula] = [:]
  /// Those that formulas make.
  var links: [SheetDesign.Link] = []
  var levels: [LevelRun] = []
  var formulasWithoutResult: Int = 0
  var lostStrings: Int = 0
  var zeroResults: Int = 0
  var hasOtherResults: Bool = false
}
