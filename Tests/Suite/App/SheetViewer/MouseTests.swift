import SheetLayout
import Testing

@testable import SheetViewer
@testable import TestSupport

extension Session {
  fileprivate func press(_ text: String, offset: Int = 0, dragging distances: Pair<Int>...) throws {
    let point = try #require(viewer.frame().point(of: text))
    try send(.mouse(.press, x: point.x + offset, y: point.y))
    for distance in distances { try send(.mouse(.drag, x: point.x + offset + distance.x, y: point.y + distance.y)) }
  }
}

@Test func draggingABorderResizesInOneStepToUndo() throws {
  let session = try Session(stock)
  try session.press("│ aisle", dragging: Pair(x: 2, y: 0), Pair(x: 5, y: 1))
  #expect(session.viewer.options.arguments == ["--width", "part=11"])
  #expect(try session.type("u").viewer.options.arguments == [])
}

@Test func aDoubleClickOnABorderFitsTheColumn() throws {
  let session = try Session(stock, "--width part=20")
  try session.press("│ aisle")
  #expect(session.viewer.options.arguments == ["--width", "part=20"])
  try session.press("│ aisle")
  #expect(session.viewer.options.arguments == ["--width", "part=6"])
}

@Test func lettersAndRowNumbersSelect() throws {
  let session = try budgetSession()
  try session.press(" B ", offset: 1, dragging: Pair(x: 12, y: 0))
  #expect(session.selection == ["B2:C8"] && session.viewer.options.steps.sort == nil)
  try session.press("3 │", dragging: Pair(x: 0, y: 1))
  #expect(session.selection == ["A3:D4"])
}

@Test func aClickOpensATabOrFoldsAGroup() throws {
  let session = try budgetSession()
  try session.press("▾   4")
  #expect(!session.text.contains("heat"))
  try session.press("Staff")
  #expect(session.text.contains("Bergen"))
}

@Test func theScrollBarDrags() throws {
  let session = try Session(grid(rows: 1000, columns: 2), "--no-header")
  try session.press("┃", dragging: Pair(x: -3, y: 30))
  #expect(session.cursor == "A1000")
}
