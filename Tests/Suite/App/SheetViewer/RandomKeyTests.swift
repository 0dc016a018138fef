import SheetLayout
import SheetOptions
import SheetPlatform
import SheetTable
import SheetText
import Testing

@testable import FuzzTargets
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
    try session.requireSoundFrame(after: "step \(step)")
  }
}

/// Values for the commands that need one, in which each `@` stands for any column of the view.
private let values: [String: [String]] = [
  "add": ["n = @ * 2", "n = running(@) per @", "n = bin(@, 'month')", "n = rank(@)", "n = extract(@, '[0-9]+')"],
  "aggregate": ["sum(@)", "median(@), distinct(@)", "count(@ > 1)"], "align": ["center,end"],
  "bind": [",, wrap"], "circular": ["both"], "date-order": ["dmy"], "decimal": ["comma"], "delimiter": [";"],
  "dependents": ["B2"], "diff": ["{samples}/orders.csv"], "encoding": ["latin1"], "filter": ["a"], "find": ["1"],
  "format": ["text"], "goto": ["B3"], "grid": ["all"], "having": ["count > 1"], "help": ["steps"],
  "join": ["{samples}/customers.csv", "{samples}/orders.csv"], "keep": ["unmatched", "both"], "measures": ["a,b"],
  "merge": ["B2:C3"], "null": ["1"], "offset": ["3,3"], "on": ["@=id"], "open": ["{samples}/model.xlsx"],
  "quote": ["none"], "rename": ["@=other"], "reveal": ["2:4"], "role": ["3=total"], "save-view": ["{folder}/v.view"],
  "set": ["B2=5"], "spacing": ["2x1"], "sql": ["select * from t order by 1", "select count(*) from t"],
  "style": ["cursor red"], "tolerance": ["1%"], "trace": ["C3"], "type": ["@=text", "@=date"], "unbind": [",,"],
  "values": ["stored"], "view": ["{folder}/v.view"], "where": ["@ > 1", "@ ~ 'a'", "@ is empty"],
  "width": ["@=3"], "write": ["{folder}/out.xlsx", "{folder}/out.parquet", "{folder}/out.html"], "zone": ["UTC"],
  "row-height": ["2"], "sheet": ["2"],
]

/// Nil for a command that needs a value, and has none here.
private func lines(ofCommand name: String) -> [String]? {
  if let given = values[name] { return given.map { ":\(name) \($0)" } }
  let placeholder =
    Commands.catalog.named(name).map { $0.argument ?? "" } ?? CommandCatalog.option(named: name)?.placeholder
  switch placeholder?.prefix(while: \.isLetter) {
  case "": return [":" + name]
  case "N": return [":\(name) 1", ":\(name) 2"]
  case "COLUMN", "KEY": return [":\(name) @", ":\(name) @,@"]
  default: return nil
  }
}

private let everyName = Commands.catalog.allNames.filter { !["quit", "interrupt", "back"].contains($0) }

@Test func randomCommandsLeaveNoneOut() { #expect(everyName.filter { lines(ofCommand: $0) == nil } == []) }

private enum SampleFormat: CaseIterable {
  case csv, markdown, json, jsonl, html, parquet, arrow
  case log, report, model, xls, xlsb, ods, xml2003, sqlite, delta, spss, archive

  func path(in folder: Scratch) -> String {
    let samples = projectRoot + "/samples/"
    let numbers = (0..<12).map { (row: $0 / 3, column: $0 % 3, bytes: withUnsafeBytes(of: Double($0), Array.init)) }
    switch self {
    case .csv, .markdown, .json, .jsonl, .html, .parquet, .arrow:
      return folder.write(converted(samples + "orders.csv", "--to \(self)"), to: "t.\(self)")
    case .log: return samples + "app.log"
    case .report: return samples + "report.xlsx"
    case .model: return samples + "model.xlsx"
    case .xls:
      let records = numbers.flatMap { BIFFWriter.record(0x0203, BIFFWriter.words($0.row, $0.column, 0), $0.bytes) }
      return folder.write(CompoundWriter().file(BIFFWriter.stream(sheets: [.init(records: records)])), to: "t.xls")
    case .xlsb:
      let records = numbers.flatMap {
        ($0.column == 0 ? BinaryBook.record(0, BIFFWriter.longs([$0.row, 0, 0, 0, 0])) : [])
          + BinaryBook.record(5, BIFFWriter.longs([$0.column, 0]), $0.bytes)
      }
      let sheet = BinaryBook.within(129, BinaryBook.within(145, records))
      let book = BinaryBook(sheet: sheet, styles: BinaryBook.within(278), strings: BinaryBook.within(159))
      return folder.write(book.bytes, to: "t.xlsb")
    case .ods:
      let cells = #"<table-cell value-type="float" value="2"/><table-cell formula="of:=[.A1]*2"/>"#
      let table = #"<table name="S"><table-row number-rows-repeated="5">\#(cells)</table-row></table>"#
      let content = "<document><body><spreadsheet>\(table)</spreadsheet></body></document>"
      let parts = ["mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content]
      return folder.write(ZipWriter().archive(parts.mapValues { Array($0.utf8) }), to: "t.ods")
    case .xml2003:
      let rows = (1...5).map { #"<Row><Cell><Data Type="Number">\#($0)</Data></Cell><Cell Formula="=RC1*2"/></Row>"# }
      let sheet = "<Worksheet><Table>\(rows.joined())</Table></Worksheet>"
      return folder.write(
        #"<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">\#(sheet)</Workbook>"#, to: "t.xml")
    case .sqlite:
      return folder.database("create table a(id, note); insert into a values (1, 'x'), (2.5, null), ('y', x'00ff')")
    case .delta: return projectRoot + "/Tests/Delta/sales"
    case .spss: return written("survey.sav")
    case .archive:
      let members = ["a.csv": Array(orders.utf8), "b.csv": Array(stock.utf8)]
      return folder.write(ZipWriter().archive(members), to: "t.zip")
    }
  }
}

@Test(arguments: 0..<max(seedCount, SampleFormat.allCases.count))
func randomCommandsOnEachFormatKeepTheCursorVisible(seed: Int) throws {
  var dice = Dice(seed: seed)
  let folder = Scratch()
  let session = try Session(
    files: [SampleFormat.allCases[seed % SampleFormat.allCases.count].path(in: folder)], in: folder)
  #expect(!session.viewer.window.grid.isEmpty)
  var typed: [String] = []
  for _ in 0..<100 {
    let columns = session.viewer.window.grid.schema.columns.map { ColumnName.inBrackets($0.name) } + ["A"]
    let line = dice.pick(lines(ofCommand: dice.pick(everyName)) ?? [])
      .replacing("{samples}", with: projectRoot + "/samples").replacing("{folder}", with: folder.path)
      .replacing(/@/) { _ in dice.pick(columns) }
    // Undoing keeps the view from wearing down to nothing, and Enter answers what a command asks.
    let keys =
      line.replacing("<", with: "<lt>") + "<Enter>" + dice.pick(["", "", "j", "l", "u", "<Enter>", "j<Enter>"])
    typed.append(keys)
    let input = session.viewer.workspace.input
    try session.type(input.prompt != nil || input.question != nil ? "<Esc>" + keys : keys)
    try session.requireSoundFrame(after: typed.joined(separator: "\n"))
  }
}

extension Session {
  fileprivate func requireSoundFrame(after what: @autoclosure () -> String) throws {
    // Measured from the text, so that half of a wide character, or a stray control character, shows.
    let canvas = viewer.frame()
    let widths = (0..<viewer.size.y).map { canvas.line($0).map(\.glyph).string.displayWidth }
    try #require(widths.allSatisfy { $0 == viewer.size.x }, "\(what())\n\(canvas.text)")
    try #require(canvas.text.unicodeScalars.allSatisfy { $0 == "\n" || $0.properties.generalCategory != .control })
    let (sheet, layout) = (viewer.window, viewer.window.arrange(screen: viewer.size).layout)
    guard !sheet.viewport.isScrolledAway else { return }  // As :offset asks.
    guard !sheet.grid.isEmpty, [layout.axes.x, layout.axes.y].allSatisfy({ $0.window > $0.rules.gap }) else { return }
    try #require(
      layout.cells.contains { $0.whole.contains(sheet.cursor) },
      "\(what()) \(sheet.viewport) \(sheet.options.arguments)\n\(text)")
  }
}
