import SheetDiff
import SheetQuery
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

private let rowCount = 3000

/// The new table is the old one in another order, with some rows changed, added and deleted.
private func shuffled(dropsColumn: Bool) throws -> (diff: DiffTable, tables: [CountingTable]) {
  let columns: [(name: String, type: ValueType)] = [("id", .number), ("g", .text), ("note", .text)]
  let width = dropsColumn ? 2 : 3
  let oldRows = (0..<rowCount).map { ["\($0)", "g\($0 % 7)", "n\($0)"] }
  let newRows = (0..<rowCount).map { position in
    let id = position * 1009 % rowCount + 100
    return Array(["\(id)", id % 3 == 0 ? "other" : "g\(id % 7)", "n\(id)"].prefix(width))
  }
  let old = CountingTable(schema: Schema(derived: columns), rows: oldRows)
  let new = CountingTable(schema: Schema(derived: Array(columns.prefix(width))), rows: newRows)
  return (
    try DiffTable(Comparison(old: old, new: new, rules: ComparisonRules(key: ["id"]), WorkHandle()), WorkHandle()),
    [old, new]
  )
}

@Test(arguments: [false, true]) func aDiffOfShuffledRowsIsReadInAFewPasses(dropsColumn: Bool) throws {
  let (diff, tables) = try shuffled(dropsColumn: dropsColumn)
  let grouped = try diff.applying(["--group-by", "g"])
  _ = try SectionChanges(diff, relation: grouped, sections: #require(grouped.sections), WorkHandle())
  try ChangeList(namesSheets: false) { _ in }.write(diff, relation: grouped, sheet: nil, WorkHandle())
  for table in tables { #expect(table.reads.current < 15 * rowCount) }
}

@Test(arguments: [false, true]) func theBlocksOfADiffHoldWhatItsRowsDo(dropsColumn: Bool) throws {
  let diff = try shuffled(dropsColumn: dropsColumn).diff
  try Scan(diff, columns: nil, WorkHandle()).forEachBlock { block in
    for index in block.rows {
      let row = try #require(diff.row(at: index))
      let copy = block.row(index - block.firstRow)
      #expect(copy.number == row.number && (0..<3).allSatisfy { copy[$0] == row[$0] })
      #expect(block.updates[index]?.oldCells ?? [:] == row.change?.oldCells)
    }
  }
}
