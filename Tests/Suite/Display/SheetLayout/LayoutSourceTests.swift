import SheetLayout
import Testing

private struct Grid: LayoutSource {
  var rowCount = 1_000_000_000
  var columnCount = 6
  var size = 4
  var frozen = Pair(x: 0, y: 0)
  var isCircular = Pair(x: false, y: false)
  var merged: [Region] = []

  func height(ofRow row: Int) -> Int { 1 }
  func width(ofColumn column: Int) -> Int { size }
  func merges(crossing region: Region) -> [Region] { merged }
}

private func scrolled(x: Scroll = Scroll(), y: Scroll = Scroll()) -> Pair<Scroll> { Pair(x: x, y: y) }

@Test func aSourceIsLaidOutAtAnyRowWithItsFrozenPanes() {
  let layout = Layout(of: Grid(frozen: Pair(x: 1, y: 1)), width: 10, height: 2, scroll: scrolled(y: Scroll(cell: .max)))
  let cells = layout.cellsInReadingOrder
  #expect(cells.map(\.pane) == [.corner, .top, .top, .left, .body, .body])
  #expect(cells.last?.whole.first == Place(row: 999_999_999, column: 2))
  #expect(cells.last?.frame == Rect(x: 8, y: 1, width: 4, height: 1))
  #expect(cells.last?.clip == Rect(x: 8, y: 1, width: 2, height: 1))
  #expect(layout.place(x: 5, y: 0) == Place(row: 0, column: 1))
}

@Test func aCircularSourceGoesRoundBackwards() {
  let source = Grid(isCircular: Pair(x: true, y: false))
  let layout = Layout(of: source, width: 12, height: 1, scroll: scrolled(x: Scroll(line: -4)))
  #expect(layout.cellsInReadingOrder.map(\.whole.first.column) == [5, 0, 1])
  #expect(layout.scroll.x == Scroll(cell: 5))
}

@Test func aMergeKeepsItsFrameWhenItsStartHasScrolledAway() {
  let merge = Region(rows: 0..<1, columns: 0..<3)
  let layout = Layout(of: Grid(merged: [merge]), width: 8, height: 1, scroll: scrolled(x: Scroll(cell: 2)))
  #expect(layout.cellsInReadingOrder.first?.whole == merge)
  #expect(layout.cellsInReadingOrder.first?.frame.xs == -8..<4)
}

@Test func scrollingToARegionMovesNoFurtherThanItMust() {
  let layout = Layout(of: Grid(), width: 10, height: 5)
  #expect(layout.scroll(showing: Region(Place(row: 4, column: 1))) == scrolled())
  let wanted = scrolled(x: Scroll(cell: 1, line: 2), y: Scroll(cell: 96))
  #expect(layout.scroll(showing: Region(Place(row: 100, column: 3))) == wanted)
}

@Test func senselessCountsAndSizesDoNoHarm() {
  #expect(Layout(of: Grid(rowCount: -1), width: 10, height: 5).cells.isEmpty)
  #expect(Layout(of: Grid(), width: -3, height: 5).cells.isEmpty)
  #expect(Layout(of: Grid(size: 0), width: 3, height: 1).cells.map(\.frame.width) == [1, 1, 1])
}
