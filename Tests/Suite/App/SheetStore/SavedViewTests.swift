import SheetBase
import SheetOptions
import SheetStore
import Testing

@testable import SheetViewer
@testable import TestSupport

private func viewing(_ table: String, through lines: String, _ flags: String = "--to csv") -> Outcome {
  let folder = Scratch()
  defer { withExtendedLifetime(folder) {} }
  return run(table, flags, "--view", folder.write("# sheetview view 1\n" + lines, to: "v"))
}

@Test func aSavedViewGivesTheSameViewAgain() throws {
  let session = try Session(stock).type("fw>ev = qty * price<Enter>&v > 1<Enter>]0-:filter $'\\t#'<Enter>u")
  let path = session.folder.path + "/my view"
  try session.type(":null $''<Enter>:save-view \(path)<Enter>")
  #expect(session.folder.read("my view").hasPrefix("# sheetview view 1\n"))
  let again = try Session(files: [session.folder.path + "/t.csv", "--view", path], in: session.folder)
  #expect(again.viewer.options == session.viewer.options && again.viewer.notices.isEmpty)
}

@Test(arguments: ["a b", " a ", "", "'a'", "\"", "$'a'", "a # b", "a\nb\\n", "\u{301}x", "\u{1B}[2J", "=", "\u{2028}"])
func anyValueSurvivesItsLine(value: String) {
  let line = CommandText(name: "filter", value: value).description
  #expect(CommandText(line).withoutComment(takesValue: true).value == value && !line.contains("\u{1B}"))
}

@Test func aFlagReplacesAnAddedColumnOfTheSameName() {
  let lines = "add a = qty + 1\nadd b = a * 2\ncolumns b"
  #expect(viewing(stock, through: lines, "--add a=qty --to csv").lines.prefix(2) == ["b", "80"])
}

@Test func flagsComeAfterTheView() {
  let outcome = viewing(
    stock, through: "where qty > 10\nsort qty\ncolumns part", "--sort qty:desc --where aisle=A --to csv")
  #expect(outcome.lines == ["part", "nut", "washer", "bolt"] && outcome.errors.isEmpty)
}

@Test(arguments: [
  "keys q", "write out.csv", "diff /etc/passwd", "view other", "config other", "no-formula-guard", "to json",
])
func aViewCanOnlyShapeAView(line: String) {
  let outcome = viewing(stock, through: line + "\ncolumns part", "--dump-screen")
  #expect(outcome.output.contains("bolt"))
  #expect(!outcome.output.contains("aisle"))
  #expect(outcome.errors.contains("v, line 2: '\(line.prefix { $0 != " " })' is not a command that shapes a view"))
}

@Test(
  arguments: [
    "type gone=text", "add x = gone * 2", "where gone > 1", "sort gone,qty:desc", "group-by gone\naggregate sum(qty)",
    "columns part,gone", "hide gone", "width gone=9", "merge-repeats gone", "merge-blocks gone", "shade gone",
    "plot gone",
    "key gone", "group-by Z + 1", "pivot Z + 1", "add y = Z + 1", "sheet gone", "sql select gone from t",
    "pivot gone\naggregate sum(qty)",
    "having gone > 1",
    "hide gone\nthen", "hide qty\nthen\nsort qty", "then\nsql select gone from t",
  ])
func aViewWhoseColumnHasGoneIsNotPrintedButTheScreenAppliesTheRest(line: String) {
  for flags in ["--to csv", "--count", "--keys j --to csv"] {
    let printed = viewing(stock, through: "where qty > 50\n" + line, flags)
    #expect(printed.status == 2, "\(flags)")
    #expect(printed.output.isEmpty)
    #expect(printed.errors.contains("the saved "))
  }
  let outcome = viewing(stock, through: "where qty > 50\n" + line, "--dump-screen")
  #expect(outcome.status == 0 && outcome.output.contains("washer") && !outcome.output.contains("hinge"))
  #expect(outcome.errors.split(separator: "\n").count { $0.contains("the saved ") } == 1, "\(outcome.errors)")
}

@Test func whatRestsOnALostColumnGoesWithIt() throws {
  let lines =
    "add x = gone + 1\nadd y = x + 1\nadd z = qty + 1\npivot aisle\naggregate sum(y),sum(z)\nsort sum(y),sum(z)"
  let folder = Scratch()
  let session = try Session(stock, "--view " + folder.write("# sheetview view 1\n" + lines, to: "v"), in: folder)
  #expect(session.viewer.options.flags == "--sort sum(z) --add z = qty + 1 --pivot aisle --aggregate sum(z)")
  #expect(session.viewer.losses.count == 4)
}

@Test func aBadLineKeepsAViewFromBeingPrinted() {
  let outcome = viewing(stock, through: "wher qty > 50")
  #expect(outcome.status == 2)
  #expect(outcome.output.isEmpty)
}

@Test func aSettingThatDoesNotFitIsOnlyAWarning() {
  let folder = Scratch()
  let outcome = viewing(
    stock, through: "where qty > 50", "--count --config " + folder.write("sort gone\nhide lost", to: "c"))
  #expect(outcome.output == "2\n")
  #expect(outcome.errors.contains("the saved sort is not applied"))
  withExtendedLifetime(folder) {}
}

@Test func aViewOfVersion2OpensWholeAndIsSavedAsItWas() throws {
  let path = projectRoot + "/Tests/Stored/2/stock.view"
  #expect(csv(stock, "--view", path) == ["aisle,worth,parts,each", "B,77.55,1,77.55", "A,17.5,3,5.83333333333333"])
  let session = try Session(stock, "--view " + path)
  try session.type(":save-view \(session.folder.path)/v<Enter>")
  #expect(session.folder.read("v") == String(decoding: contents(of: path), as: UTF8.self))
}

@Test func flagsJoinTheLastStageOfAViewUnlessTheyStartAnother() {
  #expect(viewing(stock, through: "pivot aisle", "--where qty>50 --to csv").lines == ["aisle,count", "A,2"])
  #expect(viewing(stock, through: "pivot aisle", "--then --where count<3 --to csv").lines == ["aisle,count", "B,2"])
}

@Test(
  arguments: ["--sort gone", "--where gone>1", "--columns gone", "--pivot aisle --sort gone"],
  ["--to csv", "--dump-screen"])
func aFlagsMistakeIsStillRefusedBesideAView(flags: String, output: String) {
  let outcome = viewing(stock, through: "add x = qty + 1", flags + " " + output)
  #expect(outcome.status == 2 && outcome.errors.contains("no column named 'gone'"))
}

@Test func aNewerViewIsNotAppliedAndAnotherFileIsAnError() {
  let folder = Scratch()
  let path = folder.write("# sheetview view 3\nwhere qty > 50\n", to: "v")
  let newer = run(stock, "--dump-screen", "--view", path)
  #expect(newer.output.contains("hinge"))
  #expect(newer.errors.hasSuffix("v is not applied: it is of version 3, from a newer sheetview\n"))
  #expect(run(stock, "--count", "--view", path).status == 2)
  let table = run(stock, "--view", folder.write(stock))
  #expect(table.status == 2)
  #expect(table.errors.contains("not a saved view"))
  withExtendedLifetime(folder) {}
}

@Test func aViewIsAppliedAtThePromptAndUndoneAtOnce() throws {
  let session = try Session(stock).type("w")
  let path = session.folder.write("# sheetview view 1\nsort qty:desc\nhide gone,price\ngoto C5\n", to: "v")
  try session.type(":view \(path)<Enter>")
  #expect(session.viewer.options.hidden == ["price"] && !session.viewer.options.wraps && session.cursor == "C5")
  #expect(session.status.contains("the saved hide"))
  #expect(try session.type("u").viewer.options.arguments == ["--wrap"] && session.viewer.notices.isEmpty)
}

@Test func aViewGoesToItsSheet() throws {
  let folder = Scratch()
  let book = folder.write("a,b\n1,2\n3,4\n\nname,city,age\nann,Oslo,30\nbo,Rome,41\n")
  let path = folder.path + "/v"
  let first = try Session(files: [book], in: folder).type("<Tab>$]:save-view \(path)<Enter>")
  #expect(sheetview([book, "--view", path, "--to=csv"]).lines == ["name,city,age", "bo,Rome,41", "ann,Oslo,30"])
  #expect(try Session(files: [book], in: folder).type(":view \(path)<Enter>").viewer.options == first.viewer.options)
}

@Test func savingAViewSparesTheInputAndAsksBeforeReplacing() throws {
  let session = try Session(stock)
  let other = session.folder.write("precious", to: "other")
  #expect(try session.type(":save-view \(session.folder.path)/t.csv<Enter>").status.contains("is the input"))
  #expect(try session.type(":save-view \(other)<Enter>n").folder.read("other") == "precious")
  #expect(try session.type("w:save-view \(other)<Enter>y").folder.read("other") == "# sheetview view 1\nwrap\n")
}

@Test(arguments: [
  ("old,new\nnew,a\nb,b\n", "old != new", ["b,b"]),
  ("v;k\n2.717,37;a\n2,50;b\n4,5;c\n", "v > 3.000", ["\"2.717,37\",a", "\"4,5\",c"]),
  ("v\n(5)\n5\n", "v = (5)", ["5"]),
  ("d\n2025-01-03\n2025-03-01\n", "d = 01/03/2025", ["2025-01-03"]),
])
func aViewOfVersion1MeansWhatItMeantThoughItsTestIsNowRefused(table: String, test: String, rows: [String]) {
  #expect(run(table, "--where", test).status == 2)
  let outcome = viewing(table, through: "where " + test)
  #expect(outcome.status == 0)
  #expect(Array(outcome.lines.dropFirst()) == rows)
}
