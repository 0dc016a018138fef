import SheetBase
import SheetKeys
import SheetLayout
import SheetOptions
import SheetSteps
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

@Suite struct OpeningTests {
  @Test func aFileGetsATabAndQueriesCanNameIt() throws {
    let session = try Session(stock)
    let path = session.folder.write("aisle,floor\nA,1\nB,2\n", to: "aisles.csv")
    #expect(try session.type(":open \(path)<Enter>").lines == ["A,1", "B,2"])
    #expect(try session.type("<Tab>:open \(path)<Enter>").viewer.workspace.tabs.all.count == 2)
    #expect(try session.type("<Tab>:sql select sum(floor) from t join aisles using (aisle)<Enter>").lines == ["7"])
    #expect(try session.type(":write \(path)<Enter>").message.contains("is the input"))
  }

  @Test func eachTableOfAFileGetsATab() throws {
    let session = try Session(stock)
    let path = session.folder.database("CREATE TABLE a(x); CREATE TABLE b(y); INSERT INTO b VALUES (7)")
    #expect(try session.type(":open \(path)<Enter><Tab>").lines == ["7"])
  }

  @Test func whatCannotBeOpenedIsNamed() throws {
    let session = try Session(stock)
    #expect(try session.type(":open nowhere.csv<Enter>").message == "nowhere.csv: no such file or directory")
    #expect(try session.type(":open /dev/null<Enter>").message.contains("neither a file nor a folder"))
    #expect(try session.type(":open<Enter>").status == ":open")
    #expect(session.viewer.workspace.tabs.all.count == 1)
  }

  @Test(arguments: ["open", "diff", "view"]) func tabCompletesPaths(command: String) throws {
    let session = try Session(stock, size: Pair(x: 120, y: 10))
    for name in ["deep/May 1.csv", "deep/May 2.csv", "deep/.hidden"] { session.folder.write("a\n1\n", to: name) }
    let start = ":\(command) \(session.folder.path)/"
    #expect(try session.type(start + "d<Tab>").status == start + "deep/")
    #expect(try session.type("<Tab>").status == start + "deep/May 1.csv")
    #expect(try session.type("<Tab><Tab>").status == start + "deep/May 1.csv")
  }
}
