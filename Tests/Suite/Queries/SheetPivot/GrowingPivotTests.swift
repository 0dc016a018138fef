import SheetDocument
import SheetQuery
import SheetTable
import SheetValues
import Testing

@testable import TestSupport

@Test(arguments: 0..<4) func aPivotOfAGrowingTableReadsOnlyTheNewRows(seed: Int) throws {
  var dice = Dice(seed: seed)
  func rows(_ count: Int, keys: Int) -> [[String]] {
    (0..<count).map { _ in ["\(dice.roll(0...50))", "k\(dice.roll(0...keys))"] }
  }
  let schema = Schema(derived: [("n", .number), ("t", .text)])
  let table = CountingTable(schema: schema, rows: rows(3000, keys: 5), phase: .caughtUp)
  let flags = words(
    "--pivot t --aggregate count,sum(n),median(n),distinct(n),last(n)" + (seed % 2 == 0 ? "" : " --where n>20"))
  var result = try table.unasked.applying(flags)
  for _ in 0..<4 {
    table.append(rows(dice.roll(1...20), keys: 9))
    table.reads.with { $0 = 0 }
    result = try result.applying(flags)
    #expect(table.reads.current <= 400)
    #expect(try cells(of: result.relation.table) == cells(of: table.applying(flags).table))
  }
}
