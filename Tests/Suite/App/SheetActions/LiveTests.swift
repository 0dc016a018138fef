import Glibc
import SheetIO
import SheetPlatform
import SheetWork
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

@Test func aChangedFileIsSaidToHaveChangedAndAKeyReloadsIt() throws {
  let session = try Session(stock, isLive: true)
  session.folder.append("screw,A,1,0.01\n")
  try session.wait(for: "changed on disk")
  try session.type("R").wait(for: "screw")
}

@Test func aFileThatShrinksUnderTheViewIsSurvived() throws {
  let session = try Session(grid(rows: 20_000, columns: 3), isLive: true)
  try session.wait(for: "19,999 rows")
  session.folder.write("a\n")
  try session.wait(for: "changed on disk")
  try session.type("G[")
  #expect(session.viewer.feedback.message?.text == "the file changed while it was being read")
  #expect(session.viewer.result.relation.isWhole)
  try session.type("R").wait(for: "0 rows")
}

@Test(arguments: ["in place", "by rename", "after deletion"])
func watchKeepsTheCursorOnItsRecord(rewritten: String) throws {
  let session = try Session(stock, "--watch --key part --filter a --sort qty", isLive: true).type("j")
  let (path, next) = (session.folder.path + "/t.csv", stock.replacing("bolt,A,40", with: "cam,A,1,1\nbolt,A,41"))
  #expect(session.cursor == "A2")
  if rewritten == "after deletion" {
    unlink(path)
    try session.wait(for: "the file is gone")
  }
  if rewritten == "by rename" {
    rename(session.folder.write(next, to: "draft"), path)
  } else {
    session.folder.write(next)
  }
  try session.wait(for: "+1 added ~1 changed")
  #expect(session.cursor == "A3" && session.status.contains("5 of 6 rows"))
}

@Test func followWaitsForAWholeRowAndStaysAtTheBottomUnlessScrolledAway() throws {
  let session = try Session(stock, "--follow", isLive: true)
  session.folder.append("screw,A,1,0.01\nriv")
  try session.wait { session.cursor == "A7" }
  #expect(!session.text.contains("riv"))
  try session.type("k")
  session.folder.append("et,B,2,0.02\n")
  try session.wait(for: "rivet")
  #expect(session.cursor == "A6")
}

@Test func followFiltersNewRowsAndSurvivesTruncationAndRotation() throws {
  let session = try Session(stock, "--follow --where aisle=B", isLive: true)
  session.folder.append("screw,A,1,0.01\nrivet,B,2,0.02\n")
  try session.wait(for: "3 of 7 rows")
  session.folder.write("part,aisle\ncam,B\n")
  try session.wait(for: "cam")
  rename(session.folder.write("part,aisle\npin,B\n", to: "draft"), session.folder.path + "/t.csv")
  try session.wait(for: "pin")
}

private func isNoticed(at path: String, usesInotify: Bool = true, change: () -> Void) throws -> Bool {
  let hasChanged = Locked(false)
  let watcher = FileWatcher(path: path, quiet: 0.01, usesInotify: usesInotify) {
    hasChanged.with { $0 = true }
    testSignal.send()
  }
  change()
  try withExtendedLifetime(watcher) { try WorkHandle().wait(deadline: Machine.now + 60) { hasChanged.current } }
  return hasChanged.current
}

@Test func pollingSeesAChangeWithoutInotify() throws {
  let folder = Scratch()
  defer { withExtendedLifetime(folder) {} }
  #expect(try isNoticed(at: folder.write("a"), usesInotify: false) { folder.append("b") })
}

@Test func followKeepsTheHeaderWhereARotatedLogHasNone() throws {
  let session = try Session(stock, "--follow --where aisle=B", isLive: true)
  session.folder.write("")
  try session.wait(for: "0 of 0 rows")
  session.folder.append("cam,B,1,0.5\npin,A,2,0.1\n")
  try session.wait(for: "1 of 2 rows")
  #expect(session.text.contains("aisle │") && session.text.contains("cam"))
}

@Test func watchGoesOnWhileASortedColumnIsGone() throws {
  let session = try Session("id,v\n1,10\n", "--watch --sort v", isLive: true)
  session.folder.write("id,w\n1,99\n2,5\n")
  try session.wait(for: "99")
  #expect(session.viewer.notices.texts.contains { $0.hasPrefix("a sort is not applied") })
  session.folder.write("id,v\n1,77\n2,5\n")
  try session.wait(for: "77")
  #expect(session.viewer.result.relation.rowIndex(at: 0) == 1)
}

@Test func watchFollowsALinkedFolderThatIsSwapped() throws {
  let (folder, first, second) = (Scratch(), Scratch(), Scratch())
  _ = (
    first.write("a"), second.write("b"), symlink(first.path, folder.path + "/now"),
    symlink(second.path, folder.path + "/next")
  )
  defer { withExtendedLifetime((folder, first, second)) {} }
  #expect(try isNoticed(at: folder.path + "/now/t.csv") { rename(folder.path + "/next", folder.path + "/now") })
}
