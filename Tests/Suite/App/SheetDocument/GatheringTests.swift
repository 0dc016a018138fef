import Testing

@testable import TestSupport

/// `--concat`, from the flag to the screen.
@Suite struct GatheringTests {
  private let folder = Scratch()
  private let files: [String]

  init() {
    files = [folder.write("id,city\n1,Oslo\n", to: "a.csv"), folder.write("city,id\nPisa,2\nRome,3\n", to: "b.csv")]
  }

  @Test func printsFilesAndFoldersAsOneTable() {
    let flags = ["--concat", "--hide=file", "--to=csv"]
    #expect(sheetview(files + flags).lines == ["id,city", "1,Oslo", "2,Pisa", "3,Rome"])
    #expect(sheetview([folder.path, "--concat", "--count"]).output == "3\n")
    #expect(sheetview([folder.path, "--concat", "--sql", "select sum(id) n from t", "--to=csv"]).lines == ["n", "6"])
  }

  @Test func isComparedWithAnOldTable() {
    let other = Scratch()
    let old = other.write(sheetview(files + ["--concat", "--to=csv"]).output.replacing("Rome", with: "Bari"))
    let outcome = sheetview(files + ["--concat", "--diff", old, "--key=id", "--to=csv"])
    #expect(outcome.status == 1 && outcome.output.contains("Bari,Rome"), "\(outcome)")
  }

  @Test func theCommandJoinsTheTabsAndIsUndone() throws {
    let session = try Session(files: files, size: .init(x: 200, y: 12), in: folder)
    #expect(try session.type(":concat<Enter>").text.contains("Rome"))
    #expect(try session.type(":command<Enter>").copied == "sheetview \(files[0]) \(files[1]) --concat")
    #expect(try !session.type("u").text.contains("Rome"))
  }

  @Test func aFolderIsReloadedAndNeitherWatchedNorOverwritten() throws {
    let session = try Session(files: [folder.path], "--concat", size: .init(x: 200, y: 12), in: folder)
    folder.write("id,city\n4,Bern\n", to: "c.csv")
    #expect(try session.type(":reload<Enter>").text.contains("Bern"))
    #expect(try session.type(":watch<Enter>").status.contains("cannot be watched"))
    try session.type(":write \(files[1])<Enter>y")
    #expect(folder.read("b.csv") == "city,id\nPisa,2\nRome,3\n")
  }
}
