import Glibc
import SheetBase
import SheetOptions
import SheetStore
import Testing

@testable import SheetKeys
@testable import SheetPlatform
@testable import SheetViewer
@testable import TestSupport

private func visit(_ folder: Scratch, _ flags: String = "", table: String = stock) throws -> Session {
  try Session(table, flags, isLive: true, in: folder)
}

extension Session {
  @discardableResult fileprivate func quit() -> [String] { viewer.keepState().map { "\($0)" } }
}

@Test func aLastViewIsOfferedAndAppliedOnlyWhenAsked() throws {
  let folder = Scratch()
  #expect(try visit(folder).type("ll]-").quit().isEmpty)
  try visit(folder).type("jj/nut<Enter>").quit()
  let next = try visit(folder)
  #expect(next.viewer.options == ViewOptions() && next.text.contains("U resumes last view"))
  let saved = ["--sort", "qty:desc", "--hide", "qty"]
  #expect(try next.type("U").viewer.options.arguments == saved && !next.text.contains("U resumes"))
  #expect(try next.type("u").viewer.options == ViewOptions())
  #expect(try visit(folder, "--resume").viewer.options.arguments == saved)
  let printed = sheetview([folder.path + "/./t.csv", "--resume", "--to=csv"], folders: folder.userFolders)
  #expect(printed.lines[1] == "nut,A,0.05")
  #expect(run(stock, "--resume --count").errors.hasSuffix("no last view is kept of this input\n"))
}

@Test func aLastViewOutlivesADayWithoutItsColumnAndAMereLook() throws {
  let folder = Scratch()
  try visit(folder, "--sort qty --wrap").quit()
  try visit(folder, "--resume", table: "part,aisle\nbolt,A\n").type(">").quit()
  try visit(folder).type(">").quit()
  #expect(try visit(folder, "--resume").viewer.options.steps.sort?.keys.map(\.column) == ["qty"])
}

@Test func aViewTakesBackTheDefaultsThatItLacks() throws {
  let folder = Scratch()
  folder.write("wrap\nfreeze-columns 1\nwhere qty > 20\nadd n = qty + 1\ngrid all\n", to: "settings/config")
  let first = try visit(folder).type("wfx:save-view \(folder.path)/v<Enter>")
  first.quit()
  for flags in ["--resume", "--view \(folder.path)/v"] {
    let again = try visit(folder, flags).viewer
    #expect(again.options == first.viewer.options && again.notices.isEmpty)
  }
  #expect(first.viewer.options.arguments == ["--grid", "all", "--add", "n = qty + 1"])
}

@Test func eachFileResumesItsOwnViewAndAJoinThatOfAll() throws {
  let folder = Scratch()
  let (first, second) = (folder.write(stock, to: "a.csv"), folder.write(stock, to: "b.csv"))
  try Session(files: [first, second], isLive: true, in: folder).type("w<Tab>f").quit()
  let again = try Session(files: [first, second], "--resume", isLive: true, in: folder)
  #expect(again.viewer.options.arguments == ["--wrap"])
  #expect(try again.type("<Tab>").viewer.options.arguments == ["--freeze-columns", "1"])
  try Session(files: [first, second], "--concat", isLive: true, in: folder).quit()
  #expect(sheetview([first, second, "--resume", "--count"], folders: folder.userFolders).output == "10\n")
}

@Test func promptsRecallWhatEarlierRunsTyped() throws {
  let folder = Scratch()
  try visit(folder).type("&qty > 50<Enter>/ 'nut<Enter>").quit()
  let next = try visit(folder)
  #expect(try next.type("&<Up>").status == "&qty > 50" && next.type("<Esc>/<Up>").status == "/ 'nut")
  #expect(try visit(folder, "--no-history").type("&<Up>").status == "&")
}

@Test func whatIsStoredIsPrivate() throws {
  let folder = Scratch()
  try visit(folder).type(":wrap<Enter>").quit()
  let state = folder.path + "/state"
  let paths = [state, state + "/views", state + "/history", state + "/views/" + names(in: state + "/views")[0]]
  #expect(paths.map { FileStamp(path: $0)?.permissions } == [0o700, 0o700, 0o600, 0o600])
}

@Test func scriptsAndNoHistoryStoreNothing() throws {
  let folder = Scratch()
  try visit(folder, "--no-history").type(":wrap<Enter>").quit()
  try visit(folder, "--keys w").type(":fold<Enter>").quit()
  for flags in ["--to csv", "--dump-screen"] {
    _ = sheetview([folder.path + "/t.csv", "--keys=:wrap<Enter>"] + words(flags), folders: folder.userFolders)
  }
  #expect(names(in: folder.path) == ["t.csv"])
}

@Test func viewersThatQuitTogetherLoseNothing() async throws {
  let folder = Scratch()
  let history = try #require(History(in: folder.userFolders))
  let entries = (0..<24).map { History.Entry(prompt: "find", text: "word \($0)") }
  try await withThrowingTaskGroup(of: Void.self) { group in
    for entry in entries { group.addTask { try history.add([entry]) } }
    try await group.waitForAll()
  }
  #expect(Set(history.read().entries) == Set(entries))
  withExtendedLifetime(folder) {}
}

@Test func whatIsStoredIsBounded() throws {
  let folder = Scratch()
  let history = try #require(History(in: folder.userFolders))
  try history.add((0..<500).map { History.Entry(prompt: "find", text: "\($0)") })
  try history.add([History.Entry(prompt: "find", text: String(repeating: "x", count: 100_000))])
  #expect(history.read().entries.map(\.text) == (300..<500).map(String.init))
  let old = (0..<LastViews.mostViews).map { folder.write("# sheetview view 1\nwrap\n", to: "state/views/\($0).view") }
  utimes(old[7], [timeval(), timeval()])
  try visit(folder, "--wrap").quit()
  #expect(names(in: folder.path + "/state/views").count == LastViews.mostViews && FileStamp(path: old[7]) == nil)
}

@Test(arguments: ["", "\u{0}\u{1}", "# sheetview KIND 3\nwrap\n", "# sheetview KIND 1\nwrap\n%%\n"])
func aDamagedOrNewerFileIsANoticeAndIsLeftAlone(content: String) throws {
  let folder = Scratch()
  try visit(folder, "--wrap").quit()
  let files = ["history": "state/history", "view": "state/views/" + names(in: folder.path + "/state/views")[0]]
  for (kind, name) in files { folder.write(content.replacing("KIND", with: kind), to: name) }
  let session = try visit(folder).type(":sort qty<Enter>")
  #expect(
    ["history", "the last view"].allSatisfy { name in session.viewer.notices.contains { $0.summary.contains(name) } })
  #expect(session.quit().count == 2)
  #expect(files.allSatisfy { kind, name in folder.read(name) == content.replacing("KIND", with: kind) })
}

@Test func aRealRunKeepsItsStateOrSaysWhyNot() throws {
  let folder = Scratch()
  let home = ["HOME=" + folder.path]
  let pty = try Pty("$sv $file; $sv $file; XDG_STATE_HOME=$file $sv $file --wrap", environment: home)
  try pty.expect("washer")
  pty.type("fq")
  try pty.expect("resumes last view")
  pty.type("q")
  try pty.expect("\u{1B}[?1049h")
  try pty.expect("washer")
  pty.type("q")
  try pty.expect("the last view is not kept in")
  try pty.expect("status 0")
  #expect(names(in: folder.path + "/.local/state/sheetview/views").count == 1)
}

/// These files are never changed: every later release has to open them.
@Test func theFormatsOfVersionOneOpenWhole() throws {
  let stored = projectRoot + "/Tests/Stored/1"
  let folders = UserFolders(configuration: stored, state: stored)
  let printed = run(stock, "--to csv --view \(stored)/stock.view")
  #expect(printed.lines.prefix(3) == ["part,aisle,qty,value", "latch,B,11,77.55", "hinge,B,6,19.2"])
  #expect(printed.lines.count == 5 && printed.errors.isEmpty)
  let configuration = try #require(try Configuration(.usual, in: folders, isForScreen: true))
  #expect(configuration.defaults.view.arguments == words("--freeze-columns 1 --grid all"))
  #expect(configuration.keymap.own.map(\.command.description) == ["last-row", "sort qty:desc"])
  #expect(configuration.keymap.key(for: "quit") == ":quit" && !configuration.defaults.usesMouse)
  #expect(
    configuration.styles.fills[.cursor]?.background == .exact(RGB(0xFF8700)) && configuration.defaults.notices.isEmpty)
  let (entries, faults) = try #require(History(in: folders)).read()
  #expect(
    entries.compactMap { Prompt.Kind(rawValue: $0.prompt) } == [.find, .filter, .command, .addition, .column, .find])
  #expect(entries.last?.text == "'a b' " && faults.isEmpty)
  #expect(LastViews(in: folders)?.view(of: ["/"])?.commands.map(\.description) == ["sort qty:desc", "concat"])
}
