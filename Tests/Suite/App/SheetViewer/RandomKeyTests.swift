import SheetLayout
import SheetPlatform
import SheetText
import Testing

@testable import SheetGrid
@testable import SheetKeys
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private let everyKey = Commands.catalog.all.filter { !["quit", "interrupt", "back"].contains($0.name) }.map(\.keys)
  .filter { !$0.isEmpty }
private let phrases = [
  "/a<Enter>", "&qty > 20<Enter>", "&zzz<Enter>", "7j", "3l", "12G", "vjlM", ":repeat-frozen<Enter>",
  ":grid all<Enter>",
  ":merge-repeats aisle<Enter>", ":row-height 3<Enter>", ":width 40<Enter>", ":columns qty,part<Enter>", ":bare<Enter>",
  ":merge-blocks aisle,qty<Enter>", ":plot qty<Enter>", ":against aisle<Enter>", ":add n = qty * 2<Enter>",
  ":header-rows 2<Enter>", ":delimiter ;<Enter>", ":raw<Enter>", ":spacing 2x1<Enter>", "<Esc>", "<Esc>", "<Esc>",
  ";fre<Down><Enter>", ";sort<Enter>", ";zzz<Up><Enter>", ":help pivot<Enter>", "?}j<Enter>", ":bind ,, wrap<Enter>",
  ",,", ",", ":style cursor red<Enter>", ":view \(projectRoot)/Tests/Stored/1/stock.view<Enter>",
  ":sql select part, qty from t<Enter>", ":shade qty<Enter>",
]

/// `SHEETVIEW_SEEDS` asks for a longer run.
private let seedCount = Machine.environment("SHEETVIEW_SEEDS").flatMap(Int.init) ?? 21

private func table(_ dice: inout Dice) -> String {
  let rows = (0..<60).filter { _ in !dice.oneIn(9) }.map {
    "p\($0),\(dice.pick(["A", "A", "東京", ""])),\(dice.roll(0...60)),\"\(dice.text(of: ["word ", "\n", "é"], count: 0...8))\"\n"
  }
  return "part,aisle,qty,note\n" + rows.joined() + "Total,,99,\n"
}

@Test(arguments: 0..<seedCount) func randomKeysAndResizesKeepTheCursorVisible(seed: Int) throws {
  var dice = Dice(seed: seed)
  let folder = Scratch()
  let others = [
    "", "--group-by aisle", "--diff " + folder.write(table(&dice), to: "old.csv"), projectRoot + "/samples/report.xlsx",
    folder.write(budget(), to: "b.xlsx") + " --keys <Tab>", "--keys lP0|ll#",
    "--config \(projectRoot)/Tests/Stored/1/config --view \(projectRoot)/Tests/Stored/1/stock.view",
  ]
  let flags = "--freeze-columns 1 --merge C4:D7 --circular both --wrap " + others[seed % others.count]
  let session = try Session(table(&dice), flags, in: folder)
  let viewer = session.viewer
  for step in 0..<150 {
    var done = ""
    switch dice.roll(0...9) {
    case 0:
      viewer.size =
        dice.oneIn(4)
        ? Pair(x: dice.roll(1...9), y: dice.roll(1...6)) : Pair(x: dice.roll(10...90), y: dice.roll(4...24))
    case 1:
      try session.send(
        .mouse(
          dice.pick([.press, .drag, .wheelDown, .wheelUp, .wheelRight]), x: dice.roll(0...60), y: dice.roll(0...20)))
    case 2, 3: done = dice.pick(phrases)
    default: try session.send(.key(dice.pick(dice.pick(everyKey))))
    }
    // At a prompt or a question, a phrase is only text.
    try session.type(
      viewer.workspace.input.prompt != nil || viewer.workspace.input.question != nil ? "<Esc>" + done : done)
    // Measured from the text, so that half of a wide character, or a stray control character, shows.
    let canvas = viewer.frame()
    let widths = (0..<viewer.size.y).map { canvas.line($0).map(\.glyph).string.displayWidth }
    try #require(widths.allSatisfy { $0 == viewer.size.x }, "step \(step)\n\(canvas.text)")
    try #require(canvas.text.unicodeScalars.allSatisfy { $0 == "\n" || $0.properties.generalCategory != .control })
    let (sheet, layout) = (viewer.window, viewer.window.arrange(screen: viewer.size).layout)
    guard !sheet.grid.isEmpty, [layout.axes.x, layout.axes.y].allSatisfy({ $0.window > $0.rules.gap }) else { continue }
    try #require(
      layout.cells.contains { $0.whole.contains(sheet.cursor) },
      "step \(step) \(sheet.viewport) \(sheet.options.arguments)\n\(session.text)")
  }
}
