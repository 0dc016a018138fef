import SheetLayout
import SheetRender
import Testing

@testable import SheetGrid
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

/// From the top, each as wide as it can be and then as tall.
private func obviousBlocks(in cells: [[String]]) -> Set<Region> {
  var free = cells
  var blocks: Set<Region> = []
  for row in free.indices {
    for column in free[row].indices where !free[row][column].isEmpty {
      let text = free[row][column]
      let columns = column..<column + free[row][column...].prefix { $0 == text }.count
      let rows = row..<row + free[row...].prefix { $0[columns].allSatisfy { $0 == text } }.count
      for taken in rows { free[taken].replaceSubrange(columns, with: columns.map { _ in "" }) }
      blocks.insert(Region(rows: rows, columns: columns))
    }
  }
  return blocks.filter { !$0.isSingle }
}

@Test(arguments: 0..<12) func blocksAreTheSameWhereverTheyAreFirstAskedFor(seed: Int) throws {
  var dice = Dice(seed: seed)
  let cells = (0..<40).map { _ in (0..<4).map { _ in dice.pick(["a", "a", "a", "b", ""]) } }
  let table = cells.enumerated().map { ($1 + ["r\($0)"]).joined(separator: ",") + "\n" }.joined()
  let grid = try Session(table, "--no-header --merge-blocks A,B,C,D").viewer.window.grid
  let found = (0..<40).shuffled(using: &dice).flatMap {
    grid.merges(crossing: Region(rows: $0..<$0 + 1, columns: 0..<5))
  }
  #expect(Set(found) == obviousBlocks(in: cells))
}

private let lessons = "time,mon,tue\n8,art,art\n9,art,art\n10,gym,\n11,gym,\n12,,\n"

@Test func aBlockHasItsOwnFillASpineAndNothingOfTheGridInside() throws {
  let canvas = try Session(lessons, "--merge-blocks mon,tue").viewer.frame()
  let start = try #require(canvas.point(of: "▎art"))
  let inside = (0..<2).flatMap { canvas.line(start.y + $0).dropFirst(start.x + 1).prefix(9) }
  #expect(inside.allSatisfy { $0.style.fill == .block } && inside.map(\.glyph).string.trimmed == "art")
  let lines = start.y..<start.y + 5
  #expect(lines.map { canvas[start.x, $0].glyph == .space } == [false, false, false, false, true])
  #expect(lines.map { canvas[start.x + 1, $0].style.isUnderlined } == [false, true, false, true, false])
}

@Test func theKeyForBlocksMergesThemAndTheCursorStepsOverOne() throws {
  let session = try Session(lessons)
  #expect(try ["Bl", "j", "Bk"].map { try session.type($0).cursor } == ["B2:C3", "B4:B5", "B3"])
}
