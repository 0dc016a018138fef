import Glibc
import SheetPlatform
import SheetWork
import Testing

@testable import SheetActions
@testable import SheetGrid
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

@Test func aFileThatStaysEmptyIsSaidToBeAndKeepsItsLastContent() throws {
  let session = try Session(stock, "--watch", isLive: true)
  session.folder.write("")
  try session.wait(for: "the file is empty now")
  #expect(session.text.contains("washer"))
}

@Test func aReloadThatFindsTheFileEmptiedKeepsTheTable() throws {
  let session = try Session(stock, "--watch", isLive: true)
  let workspace = session.viewer.workspace
  let window = session.viewer.window
  session.folder.write("")
  session.viewer.actions.changer.runner.start(
    ViewJob(kind: .refresh, window: window, label: nil, base: window.grid.result, reloads: true))
  try session.wait { workspace.jobs.isIdle }
  #expect(session.text.contains("washer"))
  session.folder.write(stock + "screw,A,1,0.01\n")
  try session.wait(for: "+1 added")
}

@Test func watchingSurvivesAReplacedFolder() throws {
  let root = Scratch()
  func makeFile(holding text: String) -> String {
    for folder in ["/p", "/p/q"] { mkdir(root.path + folder, 0o700) }
    return root.write(text, to: "p/q/t.csv")
  }
  let path = makeFile(holding: "before")
  defer {
    for top in ["/p", "/old"] {
      for rest in ["/q/t.csv", "/q", ""] { remove(root.path + top + rest) }
    }
  }
  let watcher = FileWatcher(path: path, quiet: 0.01) { testSignal.send() }
  rename(root.path + "/p", root.path + "/old")
  let replacement = FileStamp(path: makeFile(holding: "after"))
  try WorkHandle().wait(deadline: Machine.now + 60) { watcher.reportedStamp == replacement }
  #expect(watcher.reportedStamp == replacement)
}
