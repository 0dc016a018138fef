import SheetBase
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetWork
import Testing

@testable import SheetActions
@testable import SheetGrid
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

extension Session {
  private var flags: String { viewer.options.flags }

  fileprivate func flags(after keys: String) throws -> String { try type(keys).flags }
}

private let byAisle: String = "--pivot aisle --aggregate sum(qty),count"

@Suite struct StepKeyTests {
  @Test func aNewColumnSeesTheFiguresOfAPivot() throws {
    let session = try Session(stock, byAisle)
    #expect(try session.flags(after: "er = sum(qty) / count<Enter>") == byAisle + " --then --add r = sum(qty) / count")
    #expect(session.text.contains("105"))
    #expect(session.cursor == "D2")
    #expect(
      try session.flags(after: "&r > 10<Enter>]").hasSuffix(
        "--then --where r > 10 --sort r:desc --add r = sum(qty) / count"))
    #expect(try session.flags(after: "xxx") == byAisle)
  }

  @Test func aNewColumnGoesByExactFiguresThoughTheyAreShownRounded() throws {
    let session = try Session("k,v\na,1\na,1\na,2\n", "--pivot k --aggregate m=mean(v)")
    #expect(try session.type("ex = round(m * 30000)<Enter>").text.contains("40000"))
  }

  @Test func aNewColumnDoesNotChangeWhatASearchKeeps() {
    #expect(csv(stock, "--keys", "&nut<Enter>ex = 'nut'<Enter>").count == 2)
  }

  @Test func aQuerySeesWhatIsShown() {
    #expect(
      csv(stock, "--keys", "&qty > 20<Enter>-:sql select * from t limit 1<Enter>") == ["aisle,qty,price", "A,40,0.15"])
    #expect(csv(stock, byAisle, "--keys", ":sql select max(count) as n from t<Enter>") == ["n", "3"])
    #expect(csv(stock, "--pivot aisle --keys", "j<Enter>:sql select count(*) as n from t<Enter>") == ["n", "2"])
  }

  @Test func theResultOfAQueryIsPivotedAndQueriedInTurn() throws {
    let session = try Session(stock).type("-:sql select aisle from t<Enter>P")
    #expect(session.viewer.options.flags == "--hide part --then --sql select aisle from t --pivot aisle")
    #expect(try session.type(":sql select count + 70 from t<Enter>").text.contains("73"))
    #expect(try session.flags(after: ":sql<Enter>:sql<Enter>") == "--hide part")
  }

  @Test func aFilterOfAPivotGoesByWhatIsShown() throws {
    let session = try Session(stock, "--pivot aisle --aggregate qty=sum(qty)")
    #expect(try session.flags(after: "&qty > 300<Enter>").hasSuffix("--having qty > 300"))
    #expect(try session.flags(after: "u:where aisle = A<Enter>").hasPrefix("--where aisle = A"))
    #expect(try session.flags(after: "u&price > 1<Enter>").hasPrefix("--where price > 1"))
    #expect(try session.flags(after: "u&315<Enter>").hasSuffix("--then --filter 315"))
  }

  @Test func theKeysOfAPivotStillEditItUnderLaterSteps() throws {
    let session = try Session(
      orders, "--pivot city --aggregate n=count,sum(amount) --then --add d=n --sort sum(amount)")
    let later = " --then --sort [mean(amount)] --add d = n"
    #expect(try session.flags(after: "ll%") == "--pivot city --aggregate n=count,mean(amount)" + later)
    #expect(
      try session.flags(after: "#<Enter>") == "--pivot city --aggregate n=count,mean(amount),distinct(id)" + later)
    #expect(
      try session.flags(after: "0lX")
        == "--pivot city --aggregate mean(amount),distinct(id) --then --sort [mean(amount)]")
    #expect(session.status.contains("an added column is taken away"))
    #expect(try session.flags(after: "|G<Enter>D").contains("--across bin(date, 'year')"))
  }

  @Test(arguments: [("", ["bolt", "nut", "washer"]), ("j$", ["hinge", "latch"])])
  func enterOpensTheRowsBehindAPivotUnderLaterSteps(keys: String, parts: [String]) {
    let flags = byAisle + " --hide aisle --then --add d=count --sort d:desc --keys"
    #expect(csv(stock, flags, keys + "<Enter>").dropFirst().map { String($0.prefix { $0 != "," }) } == parts)
  }

  @Test func thenLetsAPivotBePivotedAndIsUndone() throws {
    let session = try Session(orders, "--pivot city")
    #expect(try session.flags(after: ":then<Enter>l#") == "--pivot city --then --aggregate sum(count)")
    #expect(try session.flags(after: "uu") == "--pivot city")
  }

  @Test func aSortIsChangedWhicheverStageHasIt() throws {
    #expect(try Session(stock, byAisle).flags(after: "l]ed = count<Enter>0l]") == byAisle + " --then --add d = count")
  }

  @Test func theCursorStaysOnItsRowThroughALaterStep() throws {
    #expect(try Session(stock, "--sort qty").type("jj:then<Enter>ed = qty<Enter>").cursor == "E2")
  }

  @Test func aMistakeInALaterStageIsRefusedAndChangesNothing() throws {
    let session = try Session(stock, byAisle)
    #expect(try session.flags(after: "ex = price * count<Enter>") == byAisle)
    #expect(session.status.contains("no column named 'price'"))
  }

  @Test(arguments: ["--follow", "--watch"], [["--add", "n = total * 2"], ["--sql", "select total * 2 from t"]])
  func aChainStaysLive(liveness: String, ending: [String]) throws {
    let folder = Scratch()
    let flags = liveness + " --where qty>10 --aggregate total=sum(qty) --then"
    let session = try Session(files: [folder.write(stock)] + words(flags) + ending, isLive: true, in: folder)
    try session.wait(for: "652")
    folder.append("screw,C,1000,0.01\npin,C,1,0.01\n")
    try session.wait(for: "2652")
  }

  @Test func aFilterThatHadToWaitForItsKeyTakesRowsFromTheSortAfterIt() throws {
    let lines = (0..<40).map { "{\"n\":\($0)}\n" }
    let session = try Session(lines.joined(), "--follow --where late=1 --sort n", isLive: true)
    try session.wait { session.viewer.result.relation.order?.count == 40 }
    session.folder.append("{\"n\":7,\"late\":1}\n")
    try session.wait { session.viewer.result.relation.kept != nil }
    #expect(session.viewer.result.relation.count == 1)
  }

  @Test func aWatchedFileIsMarkedThroughAChoiceOfColumns() throws {
    let session = try Session(stock, "--watch --columns qty,part --then", isLive: true)
    session.folder.write(stock.replacing("40", with: "41"))
    try session.wait(for: "41")
    #expect(session.viewer.window.grid.row(atPosition: 0)?.change?.oldCells == [0: "40"])
  }
}

private let movesAndSteps: [String] = [
  "j", "l", "l", "h", "0", "$", "P", "P", "|", "#", "#", "%", "D", "X", "z", "Z", "[", "]", "=", "-", "+", "x", "u",
  "<C-r>", "<Enter>", ":then<Enter>", ":totals<Enter>", "&o<Enter>", "&amount > 50<Enter>", "&count > 1<Enter>",
  "ea = @2<Enter>", "eb = count * 2<Enter>", "ec = amount + 1<Enter>", ":add<Enter>", ":columns @2,@1<Enter>",
  ":sql select * from t limit 3<Enter>", ":sql<Enter>", ":pivot @1<Enter>", ":aggregate count<Enter>",
  ":unfilter<Enter>",
]

/// `SHEETVIEW_SEEDS` asks for a longer run.
private let seedCount: Int = Machine.environment("SHEETVIEW_SEEDS").flatMap(Int.init) ?? 30

@Test(arguments: 0..<seedCount) func theCommandAndTheSavedViewOfRandomKeysGiveTheSameTable(seed: Int) throws {
  var dice = Dice(seed: seed)
  let session = try Session(orders)
  let path = session.folder.path
  var typed = ""
  for step in 0..<40 {
    let keys = dice.pick(movesAndSteps)
    typed += keys
    try session.type(keys)
    if case .sourceColumns = session.viewer.window.role { try session.type("\(dice.roll(1...5))j<Enter>") }
    if !session.viewer.window.role.isOtherView { session.viewer.actions.panels.closeAll() }
    guard step % 4 == 3 else { continue }
    let options = session.viewer.options
    let shown = String(decoding: try session.exportedView(), as: UTF8.self)
    let again = sheetview([path + "/t.csv"] + options.arguments + ["--to", "csv"])
    try #require(again.output == shown, "\(typed)\n\(options.arguments)\n\(again.errors)")
    try session.type(":save-view \(path)/\(step).view<Enter>")
    let viewed = try Session(files: [path + "/t.csv", "--view", "\(path)/\(step).view"], in: session.folder)
    try #require(
      viewed.viewer.options.arguments == options.arguments, "\(typed)\n\(options.arguments)\n\(viewed.viewer.notices)")
  }
}

extension Session {
  /// The table on screen, as it would be saved.
  fileprivate func exportedView() throws -> [UInt8] {
    let grid = viewer.window.grid
    let output = Locked<[UInt8]>([])
    _ = try Excerpt(all: grid.relation, of: grid, as: .csv).write(WorkHandle()) { bytes in output.with { $0 += bytes } }
    return output.current
  }
}
