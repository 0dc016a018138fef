import SheetBase
import SheetTable
import Testing

@testable import TestSupport

private func block(_ cells: [String]) -> Block {
  Block(cells.enumerated().map { Row(number: $0 + 2, cells: ["x", $1]) })
}

@Test(arguments: [
  ["1.50", "-0.25", "12.00"], ["1.5", "2"], ["007", "8"], ["-0", "1"], ["Oslo", "", " 3 "], ["1234567890123", "1"],
])
func aColumnThatIsAskedForTwiceIsKeptAsItIsSpelled(cells: [String]) {
  let (cache, column, filled) = (ColumnCache(), [ColumnID(1)], Block())
  cache.note(column, in: block(cells))
  #expect(!cache.fill(filled, with: cells.indices, of: column))
  cache.note(column, in: block(cells))
  #expect(!cache.fill(filled, with: cells.indices, of: column + [ColumnID(0)]))
  #expect(cache.fill(filled, with: cells.indices, of: column))
  #expect(cells.indices.map { filled.cell($0, 1).string } == cells)
  #expect(filled.number(1) == 3)
  cache.removeAll()
  #expect(!cache.fill(filled, with: cells.indices, of: column))
}
