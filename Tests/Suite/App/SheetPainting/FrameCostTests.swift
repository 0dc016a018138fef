import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetTable
import Testing

@testable import SheetViewer
@testable import TestSupport

/// A billion rows that exist only when they are asked for.
private final class VastTable: RowwiseTable {
  let schema = Schema(derived: [("a", .text), ("b", .text), ("c", .number)])
  let extent = Extent(rows: 1_000_000_000, columns: 3, phase: .done)
  let design: SheetDesign?
  let reads = Locked(0)

  init(design: SheetDesign? = nil) { self.design = design }

  func row(at index: Int) -> Row? {
    _ = reads.increment()
    return index < extent.rows ? Row(number: index + 2, cells: ["row \(index + 2)", "some words to wrap", "7"]) : nil
  }

  func index(ofNumber number: Int) -> Int { (number - 2).clamped(0, extent.rows) }

  func screen(_ flags: String) throws -> String {
    let viewer = try Viewer(
      [OpenedDocument(Document(name: "vast", table: self), settings: Settings(arguments: words(flags)))],
      size: Pair(x: 60, y: 24), signal: testSignal)
    try viewer.settle()
    return viewer.frame().text
  }
}

@Test(arguments: ["", "--wrap --width b=6", "--circular both --freeze-columns 1", "--merge B2:B999999999"])
func aFrameOfABillionRowsReadsAboutAScreenful(flags: String) throws {
  let table = VastTable()
  #expect(try table.screen(flags + " --keys G500000000Gj").contains("row 500000001"))
  #expect(table.reads.current < 700)
}

@Test func aFrameMeetsOnlyTheMergesOnScreen() throws {
  var design = SheetDesign()
  design.merges = (1...100_000).map { CellRange(numbers: $0 * 2...$0 * 2 + 1, columns: 0...0) }
  let table = VastTable(design: design)
  let text = try table.screen("--width 12 --goto A100000 --align start,start")
  #expect(text.contains("row 100002") && !text.contains("row 100003"))
  #expect(table.reads.current < 400)
}

@Test func theMergeIndexFindsWhatASearchOfAllWould() throws {
  var dice = Dice(seed: 3)
  let merges = (0..<400).map {
    CellRange(
      numbers: $0 / 20 * 9 + 1...$0 / 20 * 9 + dice.roll(2...9), columns: $0 % 20 * 3...$0 % 20 * 3 + dice.roll(0...2))
  }
  let index = try MergeIndex(merges)
  for _ in 0..<100 {
    let (row, column) = (dice.roll(1...190), dice.roll(0...60))
    let area = CellRange(numbers: row...row + dice.roll(0...20), columns: column...column + dice.roll(0...8))
    #expect(Set(index.crossing(area)) == Set(merges.filter(area.overlaps)))
  }
}
