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
  let outcome = viewing(stock, through: line + "\ncolumns part")
  #expect(outcome.lines.prefix(2) == ["part", "bolt"] && outcome.status == 0)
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
  ], ["--to csv", "--dump-screen"])
func aViewWhoseColumnHasGoneAppliesTheRestAndSaysSo(line: String, flags: String) {
  let outcome = viewing(stock, through: "where qty > 50\n" + line, flags)
  #expect(outcome.status == 0 && outcome.output.contains("washer") && !outcome.output.contains("hinge"))
  #expect(outcome.errors.split(separator: "\n").count { $0.contains("the saved ") } == 1, "\(outcome.errors)")
}

@Test func whatRestsOnALostColumnGoesWithIt() {
  let lines =
    "add x = gone + 1\nadd y = x + 1\nadd z = qty + 1\npivot aisle\naggregate sum(y),sum(z)\nsort sum(y),sum(z)"
  let outcome = viewing(stock, through: lines)
  #expect(outcome.lines == ["aisle,sum(z)", "B,19", "A,318"] && outcome.errors.split(separator: "\n").count == 4)
}

@Test(
  arguments: ["--sort gone", "--where gone>1", "--columns gone", "--pivot aisle --sort gone"],
  ["--to csv", "--dump-screen"])
func aFlagsMistakeIsStillRefusedBesideAView(flags: String, output: String) {
  let outcome = viewing(stock, through: "add x = qty + 1", flags + " " + output)
  #expect(outcome.status == 2 && outcome.errors.contains("no column named 'gone'"))
}

@Test func aNewerViewIsANoticeAndAnotherFileAnError() {
  let folder = Scratch()
  let newer = run(stock, "--count", "--view", folder.write("# sheetview view 2\nwhere qty > 50\n", to: "v"))
  #expect(
    newer.output == "5\n" && newer.errors.hasSuffix("v is not applied: it is of version 2, from a newer sheetview\n"))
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
