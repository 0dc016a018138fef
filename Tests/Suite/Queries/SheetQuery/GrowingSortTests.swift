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
  var query = Query()
  query.sort = [["n"], ["t"], ["t", "n"]][seed % 3].map { Query.SortKey(column: $0, isDescending: dice.oneIn(2)) }
  if seed % 2 == 1 { query.filters = [.expression("n > 20")] }
  if seed >= 8 { query.group = "t" }
  var merged = try Relation(table).applying(query, WorkHandle())
  for _ in 0..<5 {
    table.append(rows(dice.roll(1...20), &dice))
    table.reads.with { $0 = 0 }
    merged = try merged.applying(query, earlier: merged, WorkHandle())
    #expect(table.reads.current <= 400)
    let afresh = try Relation(table).applying(query, WorkHandle())
    #expect(indexes(of: merged) == indexes(of: afresh))
    #expect(merged.sections?.identities == afresh.sections?.identities)
  }
}

@Test func aNewNumberThatNeedsAllItsDigitsIsSortedExactly() throws {
  var dice = Dice(seed: 1)
  let table = growingTable(&dice)
  var query = Query()
  query.sort = [Query.SortKey(column: "n", isDescending: true)]
  var sorted = try Relation(table).applying(query, WorkHandle())
  for number in ["50.00000000000000000000001", "51"] {
    table.append([[number, ""]])
    sorted = try sorted.applying(query, earlier: sorted, WorkHandle())
  }
  #expect(indexes(of: sorted).prefix(2) == [3001, 3000])
}

@Test func sectionSumsGoOnFromTheRowsAlreadySummed() throws {
  var dice = Dice(seed: 2)
  let table = growingTable(&dice)
  var query = Query()
  query.group = "t"
  func summed(after earlier: Relation?) throws -> Relation {
    var relation = try (earlier ?? Relation(table)).applying(query, earlier: earlier, WorkHandle())
    try relation.sumSections(of: [ColumnID(0)], excluding: nil, WorkHandle())
    return relation
  }
  func sums(of relation: Relation) throws -> [String?] {
    let sections = try #require(relation.sections)
    return (0..<sections.count).map { sections.sums?.sum(section: $0, column: ColumnID(0)) { [] }?.description }
  }
  var grown = try summed(after: nil)
  // The section `b2` starts small, and becomes large.
  for _ in 0..<4 {
    table.append(rows(5, &dice) + [["1", "b2"], ["2", "b2"], ["3", "b2"]])
    table.reads.with { $0 = 0 }
    grown = try summed(after: grown)
    #expect(table.reads.current <= 400)
    #expect(try sums(of: grown) == sums(of: summed(after: nil)))
  }
}
