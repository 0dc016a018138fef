import Glibc
import SheetPlatform
import SheetTable
import SheetWork
import Testing

@testable import SheetGrid
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

/// Databases that another connection writes to.
@Suite struct LiveDatabaseTests {
  private let folder = Scratch()
  private let small = "CREATE TABLE t (id, name); INSERT INTO t VALUES (1, 'one');"
  private let large = "CREATE TABLE t AS SELECT i, 'old' AS v FROM \(series(to: 3000)); \(ballast)"
  private let logged = "PRAGMA journal_mode = WAL;"

  @Test(arguments: [["-wal"], ["-wal", "-shm"], []]) func leavesNoFileBehind(endings: [String]) {
    let original = Scratch()
    let writer = DatabaseWriter(original.database(logged + small))
    writer.run("INSERT INTO t VALUES (2, 'logged')")
    for ending in [""] + endings { folder.write(contents(of: original.path + "/t.db" + ending), to: "t.db" + ending) }
    withExtendedLifetime(writer) {}
    let before = names(in: folder.path)
    let bytes = contents(of: folder.path + "/t.db")
    for permissions: mode_t in [0o555, 0o755] {
      chmod(folder.path, permissions)
      #expect(sheetview([folder.path + "/t.db", "--count"]).output == (endings.isEmpty ? "1\n" : "2\n"))
      #expect(names(in: folder.path) == before)
    }
    #expect(contents(of: folder.path + "/t.db") == bytes)
  }

  @Test func seesCommitsAndNothingElse() {
    let path = folder.database(logged + small)
    let writer = DatabaseWriter(path)
    writer.run("INSERT INTO t VALUES (2, 'two'); BEGIN; INSERT INTO t VALUES (3, 'three')")
    #expect(sheetview([path, "--count"]).output == "2\n")
    #expect(writer.run("COMMIT") == nil)
  }

  @Test func aLoggedTableKeepsItsVersion() throws {
    let path = folder.database(logged + large)
    var writer: DatabaseWriter? = DatabaseWriter(path)
    writer?.run("DELETE FROM t WHERE i = 1")
    let table = try #require(try openDatabase(path).table as? any DatabaseTable)
    #expect(!table.isBehindLog)
    #expect(writer?.run("UPDATE t SET v = 'new'; PRAGMA wal_checkpoint") == nil)
    #expect(table.isBehindLog)
    writer = nil
    #expect(try Set(cells(of: table).map { $0[1] }) == ["old"])
  }

  @Test(arguments: ["DELETE", "WAL"]) func aWriterGetsInAndIsNoticed(mode: String) throws {
    let path = folder.database("PRAGMA journal_mode = \(mode);" + large)
    let table = try openDatabase(path).table
    try table.finish(WorkHandle())
    #expect(table.row(at: 2000)?[1] == "old")
    #expect(DatabaseWriter(path).run("PRAGMA busy_timeout = 20000; UPDATE t SET v = 'newer'") == nil)
    #expect(table.row(at: 2000) == nil)
    #expect(throws: Failure.inputChanged) { try cells(of: table) }
  }

  @Test func aSmallTableOutlastsItsFile() throws {
    let path = folder.database(small)
    let table = try openDatabase(path).table
    try table.finish(WorkHandle())
    #expect(DatabaseWriter(path).run("PRAGMA busy_timeout = 20000; DELETE FROM t") == nil)
    #expect(try cells(of: table) == [["1", "one"]])
  }

  @Test(arguments: ["DELETE", "WAL"]) func watchingShowsCommits(mode: String) throws {
    let path = folder.database("PRAGMA journal_mode = \(mode);" + small)
    let writer = DatabaseWriter(path)
    writer.run("PRAGMA busy_timeout = 20000; INSERT INTO t VALUES (2, 'two')")
    let session = try Session(files: [path], "--watch", isLive: true, in: folder)
    try session.wait(for: "two")
    #expect(writer.run("INSERT INTO t VALUES (3, 'three')") == nil)
    try session.wait(for: "three")
    withExtendedLifetime(writer) {}
  }

  @Test func escapeStopsAViewThatNeverEnds() throws {
    let path = folder.database("CREATE VIEW slow AS SELECT i FROM \(series(to: .max)) WHERE i < 4")
    let session = try Session(files: [path], isLive: true, in: folder)
    try session.wait { session.viewer.window.grid.extent.rows == 3 }
    try session.type("<Esc>").wait(for: "stopped after 3 rows")
  }
}
