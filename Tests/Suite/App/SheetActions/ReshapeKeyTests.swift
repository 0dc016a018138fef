import SheetBase
import SheetOptions
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private let aisles = "code,floor\nA,1\nC,3\n"

private func session(_ other: String = aisles, flags: String = "", isLive: Bool = false) throws -> Session {
  let folder = Scratch()
  let path = folder.write(other, to: "aisles.csv")
  return try Session(stock, flags.replacing("OTHER", with: path), isLive: isLive, in: folder)
}

@Suite struct JoinKeyTests {
  @Test func aJoinProposesItsKeysAndCountsBeforeItIsApplied() throws {
    let session = try session()
    try session.type("J\(session.folder.path)/aisles.csv<Enter>")
    #expect(session.lines.first == "aisle=code,1 of 2 values")
    #expect(try session.type("<Enter>").text.contains("3 of 5 rows match"))
    #expect(session.rows.compactMap(\.last) == ["5", "3", "2", "6"])
    #expect(session.flagsOfFile == "")
    #expect(try session.type("<Enter>").rows.compactMap(\.last) == ["1", "", "", "1", "1"])
    #expect(session.viewer.window.cursor.column == 4)
    #expect(try session.type("u").flagsOfFile == "")
  }

  @Test func anOpenTabIsOffered() throws {
    let folder = Scratch()
    let session = try Session(files: [folder.write(stock), folder.write(aisles, to: "aisles.csv")], in: folder)
    #expect(try session.type(";lookup<Enter>").lines == ["aisles.csv", "another file…"])
    #expect(try session.type("<Enter><Enter>jj<Enter>").rows.compactMap(\.first) == ["hinge", "latch"])
  }

  @Test func severalPartnersAreSaidToRepeatRows() throws {
    let session = try session(aisles + "A,2\n")
    try session.type(":join \(session.folder.path)/aisles.csv<Enter><Enter>")
    #expect(session.lines.first == "all our rows, once for each partner,8")
    #expect(try session.type("<Enter>").flagsOfFile.hasSuffix("--on aisle=code --many"))
  }

  @Test func theOtherFileIsNeverWrittenTo() throws {
    let session = try session(flags: "--join OTHER --on aisle=code")
    #expect(try session.type(":write \(session.folder.path)/aisles.csv<Enter>").message.contains("is the input"))
  }

  @Test func aSavedViewAwaitsTheFileOfItsJoin() throws {
    let session = try session(flags: "--join OTHER --on aisle=code --keep matched --pivot floor")
    let path = session.folder.path
    try session.type(":save-view \(path)/v<Enter>")
    #expect(!session.folder.read("v").contains("aisles"))
    let flags = [path + "/t.csv", "--view", path + "/v", "--to", "csv"]
    #expect(sheetview(flags).errors.contains("--join FILE"))
    #expect(sheetview(flags + ["--join", path + "/aisles.csv"]).lines == ["floor,count", "1,3"])
    #expect(try session.type("x:view \(path)/v<Enter>").lines == ["1,3"])
    session.folder.write(session.folder.read("v").replacing("join ?", with: "join \(path)/aisles.csv"), to: "v")
    #expect(sheetview(flags).errors.contains("cannot name the file"))
  }

  @Test func aWatchedJoinFollowsBothFiles() throws {
    let session = try session(flags: "--watch --join OTHER --on aisle=code", isLive: true)
    session.folder.write(aisles + "B,777\n", to: "aisles.csv")
    try session.wait(for: "777")
  }
}

@Suite struct ReshapeKeyTests {
  @Test(arguments: [
    ("ll;melt<Enter>", "--unpivot qty,price"), ("lvl;wide to long<Enter>", "--unpivot aisle,qty"),
    (";transpose<Enter>", "--transpose"), ("l;fill down<Enter>", "--fill aisle"), (";explode<Enter>", "--explode part"),
  ])
  func plainWordsMakeTheStep(keys: String, flags: String) throws {
    #expect(try Session(stock).type(keys).flagsOfFile == flags)
  }

  @Test func theSeparatorIsFoundInTheCells() throws {
    #expect(try Session("id,tags\n1,a|b\n2,c\n").type("l;split<Enter>").lines == ["1,a", "1,b", "2,c"])
  }

  @Test(arguments: [
    ("--unpivot B..", "jj", ["3", "5"]), ("--transpose", "jll", ["3", "5"]), ("--fill B", "jll", ["3", "5"]),
  ])
  func enterStillLeadsToTheRowsBehindAPivot(flags: String, keys: String, ids: [String]) throws {
    let session = try Session(orders, "--pivot status --across year(date) " + flags)
    #expect(try session.type(keys + "<Enter>").rows.compactMap(\.first) == ids)
  }

  @Test(arguments: [
    "--unpivot qty,price", "--explode part=a", "--fill aisle", "--transpose",
    "--join OTHER --on aisle=code --keep both",
    "--join OTHER --on aisle=code --many --then --sort floor", "--where qty>9 --unpivot qty --unique --top 2",
  ])
  func theScreenTheCommandAndTheExportAgree(flags: String) throws {
    let session = try session(flags: flags)
    let printed = sheetview([session.folder.path + "/t.csv"] + session.viewer.options.arguments + ["--to", "csv"])
    #expect(session.lines == Array(printed.lines.dropFirst()))
    #expect(session.lines.count > 1)
  }

  @Test(arguments: [
    ("--unpivot qty,price", 12), ("--explode part=r", 8), ("--fill aisle", 6),
    ("--where qty>9 --unpivot qty,price", 10),
    ("--sort qty --fill aisle", 6), ("--join OTHER --on aisle=code", 6),
    ("--join OTHER --on aisle=code --keep matched", 4),
    ("--join OTHER --on aisle=code --keep both", 6), ("--join OTHER --on aisle=code --many", 6),
    ("--unpivot qty,price --pivot part", 6), ("--unique=aisle", 3), ("--sort qty:desc --top 1 --per aisle", 3),
    ("--add r=running(qty)", 6),
  ])
  func aChainStaysLive(flags: String, rows: Int) throws {
    let session = try session(flags: "--follow " + flags, isLive: true)
    session.folder.append("screw,C,99,0.01\n")
    try session.wait {
      session.rows.count == rows && session.rows.contains { $0.contains("screw") || $0.contains("ew") }
    }
  }

  @Test func aTransposedTableStaysLive() throws {
    let session = try session(flags: "--follow --transpose", isLive: true)
    session.folder.append("screw,C,99,0.01\n")
    try session.wait(for: "screw")
  }
}
