import SheetDocument
import SheetQuery
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

private func rows(_ count: Int, _ dice: inout Dice) -> [[String]] {
  (0..<count).map { _ in [dice.oneIn(9) ? "" : "\(dice.roll(0...50))", dice.pick(["a", "B", "c10", "c9", ""])] }
}

private func growingTable(_ dice: inout Dice) -> CountingTable {
  CountingTable(schema: Schema(derived: [("n", .number), ("t", .text)]), rows: rows(3000, &dice), phase: .caughtUp)
}

private func indexes(of relation: Relation) -> [Int] { (0..<relation.count).map(relation.rowIndex) }

@Test(arguments: 0..<12) func newRowsAreMergedIntoASortWithoutReadingTheOldOnes(seed: Int) throws {
  var dice = Dice(seed: seed)
  let table = growingTable(&dice)
  let keys = [["n"], ["t"], ["t", "n"]][seed % 3].map { dice.oneIn(2) ? $0 + ":desc" : $0 }
  var flags = ["--sort", keys.joined(separator: ",")]
  if seed % 2 == 1 { flags += ["--where", "n > 20"] }
  if seed >= 8 { flags += ["--group-by", "t"] }
  var merged = try table.unasked.applying(flags)
  for _ in 0..<5 {
    table.append(rows(dice.roll(1...20), &dice))
    table.reads.with { $0 = 0 }
    merged = try merged.applying(flags)
    #expect(table.reads.current <= 400)
    let afresh = try table.applying(flags)
    #expect(indexes(of: merged.relation) == indexes(of: afresh))
    #expect(merged.relation.sections?.identities == afresh.sections?.identities)
  }
}

@Test func aNewNumberThatNeedsAllItsDigitsIsSortedExactly() throws {
  var dice = Dice(seed: 1)
  let table = growingTable(&dice)
  let flags = ["--sort", "n:desc"]
  var sorted = try table.unasked.applying(flags)
  for number in ["50.00000000000000000000001", "51"] {
    table.append([[number, ""]])
    sorted = try sorted.applying(flags)
  }
  #expect(indexes(of: sorted.relation).prefix(2) == [3001, 3000])
}

@Test func sectionSumsGoOnFromTheRowsAlreadySummed() throws {
  var dice = Dice(seed: 2)
  let table = growingTable(&dice)
  func summed(after earlier: QueryResult?) throws -> QueryResult {
    try (earlier ?? table.unasked).applying(["--group-by", "t"]).withSectionSummaries(WorkHandle())
  }
  func sums(of result: QueryResult) throws -> [String?] {
    let sections = try #require(result.relation.sections)
    return (0..<sections.count).map { sections.sums?.text(section: $0, column: ColumnID(0)) { [] } }
  }
  var grown = try summed(after: nil)
  // The section `b2` starts small, and becomes large.
  for _ in 0..<4 {
    table.append(rows(5, &dice) + [["1", "b2"], ["2", "b2"], ["3", "b2"]])
    table.reads.with { $0 = 0 }
    grown = try summed(after: grown)
    let readsToGoOn = table.reads.current
    #expect(try sums(of: grown) == sums(of: summed(after: nil)))
    let readsAfresh = table.reads.current - readsToGoOn
    // Both sample some rows to tell which columns are summed. Going on spares the sort's pass, and that for the sums.
    #expect(readsAfresh - readsToGoOn >= 2 * 3000 - 400)
  }
}
