import SheetBase
import SheetFormats
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork
import Testing

@testable import TestSupport

private let log = """
  {"level":"info","ms":3,"user":{"name":"Ann"}}
  {"level":"error","ms":40,"user":{"name":"Bo"}}
  {"level":"info","ms":5,"user":null}

  """

@Test func jsonIsGroupedCountedAndCompared() {
  #expect(csv(log, "--sort ms:desc --columns user.name") == ["user.name", "Bo", "\"\"", "Ann"])
  #expect(csv(log, "--frequency level")[1].hasPrefix("info,2"))
  #expect(csv(log, "--stats --columns ms")[1].contains(",48,"))
  #expect(screen(of: log, "--group-by level", size: "60x14").contains("error"))
  let folder = Scratch()
  let old = folder.write("level,ms,user.name\ninfo,3,Ann\nerror,40,Bo\ninfo,5,\n", to: "old.csv")
  #expect(sheetview([folder.write(log), "--diff", old, "--to", "csv"]).status == 0)
  #expect(sheetview([folder.write(log.replacing("Bo", with: "Cy")), "--diff", old, "--to", "csv"]).status == 1)
}

@Test func findGoesToACellOfJSON() throws {
  #expect(try Session(log).type("/Bo<Enter>").cursor == "C2")
}

@Test func aFollowedLogIsFilteredAndItsHalfWrittenLineWaits() throws {
  let session = try Session(log, "--follow --where level=error", isLive: true)
  session.folder.append(#"{"level":"error","ms":77}"# + "\n" + #"{"level":"error","ms":8"#)
  try session.wait(for: "2 of 4 rows")
  #expect(!session.text.contains("(line)"))
  session.folder.append(#"8,"why":{"code":"EIO"}}"# + "\n")
  try session.wait(for: "EIO")
  #expect(session.text.contains("88") && session.status.contains("3 of 5 rows"))
}

@Test func aLongFollowedLogGainsKeysAndHeaderRows() throws {
  let line = #"{"level":"info","pad":"\#(String(repeating: " ", count: 999))"}"# + "\n"
  let session = try Session(
    String(repeating: line, count: 300), "--follow --where level=error --hide pad", isLive: true)
  session.folder.append(#"{"level":"error","why":{"code":"EIO"}}"# + "\n")
  try session.wait(for: "EIO")
  #expect(session.text.contains("why") && session.text.contains("code") && session.text.contains("level │"))
}

@Test func aFollowedLogMayStartEmptyAndLackTheKeyOfItsFilter() throws {
  let session = try Session("", "--follow --where code=5", isLive: true)
  session.folder.append(#"{"id":"first","items":[{"a":1}]}"# + "\n")
  try session.wait(for: "JSON Lines")
  session.folder.append(#"{"id":"second","code":5}"# + "\n")
  try session.wait(for: "1 of 2 rows")
  #expect(session.text.contains("second"))
}

@Test(arguments: [("{\"a\":1}\n{\"a\":", "2}\n"), ("[{\"a\":1},{\"a\":", "2}]"), ("{\"r\":[{\"a\":1},", "{\"a\":2}]}")])
func aSlowPipeOfJSONShowsWhatHasCome(first: String, rest: String) throws {
  let pipe = Spool(signal: testSignal)
  try first.withBytes(pipe.append)
  let table = try OpenedTable(Input(source: pipe), options: ReadingOptions(), WorkHandle(), deadline: 0).table
  #expect(table.schema.isProvisional && table.extent.rows == 1 && table.extent.isOpenPipe)
  try rest.withBytes(pipe.append)
  pipe.finish()
  #expect(try table.finish(WorkHandle()).rows == 2 && table.row(at: 1)?.cells == ["2"])
}
