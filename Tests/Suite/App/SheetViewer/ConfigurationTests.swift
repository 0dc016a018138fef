import Glibc
import SheetBase
import SheetOptions
import SheetRender
import SheetStore
import Testing

@testable import SheetGrid
@testable import SheetKeys
@testable import SheetTerminal
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private func session(config: String, _ flags: String = "", table: String = stock) throws -> Session {
  let folder = Scratch()
  folder.write(config, to: "settings/config")
  return try Session(table, flags, size: .init(x: 80, y: 24), isLive: true, in: folder)
}

@Test func defaultsShapeTheScreenAndFlagsOverruleThem() throws {
  let config = "# mine\n\nfreeze-columns 2\n  wrap  # long notes\n:grid all\nwatch\nmerge A7:B8\n"
  let plain = try session(config: config).viewer
  #expect(plain.options.frozen.x == 2 && plain.options.wraps && plain.options.grid == .all && plain.notices.isEmpty)
  let flagged = try session(config: config, "--freeze-columns 1 --follow --merge B8:C8").viewer.options
  #expect(flagged.frozen.x == 1 && flagged.liveness == .follow && flagged.merges.map(\.description) == ["B8:C8"])
  #expect(try session(config: config, "--no-config").viewer.options == ViewOptions())
}

@Test func printingIgnoresTheSettingsUnlessTheyAreNamed() {
  let folder = Scratch()
  let (table, config) = (folder.write(stock), folder.write("hide price\nbind S sort qty\n", to: "settings/config"))
  for flags in ["--to csv", "--dump-screen"] {
    #expect(sheetview([table] + words(flags), folders: folder.userFolders).output.contains("price"))
  }
  #expect(
    sheetview([table, "--config", config, "--keys=S", "--to=csv"]).lines.prefix(2) == ["part,aisle,qty", "hinge,B,6"])
  #expect(sheetview([table, "--config", "/no/such"]).errors == "sheetview: /no/such: no such file or directory\n")
}

@Test(arguments: [
  ("wrpa", "unknown setting 'wrpa'; did you mean 'wrap'?"), ("write x.csv", "'write' cannot be a setting"),
  ("keys q", "'keys' cannot be a setting"), ("wrap on", "wrap takes no value"),
  ("grid some", "grid: expected one of none, columns, rows, all, not 'some'"),
  ("bind x relaod", "unknown command 'relaod'; did you mean :reload?"),
  ("bind <Nope> quit", "unknown key <Nope>; write <lt> for a plain <"),
  ("bind x", "bind needs keys and a command, as in: bind <C-s> sort-down"),
  ("bind x width wide", "width: expected a width like 12, 25%, 8..40 or auto, not 'wide'"),
  ("style cursor pink", "expected a colour like red, bright-red, 208 or #ff8700, not 'pink'"),
  ("a\u{0}b", "it is not UTF-8 text"),
])
func aBadLineIsANoticeWithItsNumber(line: String, cause: String) throws {
  let viewer = try session(config: "\u{FEFF}# first\r\n\(line)\r\nfreeze-columns 1\r\n").viewer
  #expect(viewer.notices.texts == ["config, line 2: " + cause] && viewer.options.frozen.x == 1)
}

@Test func linesMayEndInACarriageReturnAlone() throws {
  #expect(try session(config: "# mine\rwrap\r").viewer.options.wraps)
}

@Test func settingsThatAreNewerOrNoFileAreNotices() throws {
  let newer = try session(config: "# sheetview config 2\nwrap\n").viewer
  #expect(
    newer.options.wraps && newer.notices.texts == ["config may be misread: it is of version 2, from a newer sheetview"])
  let folder = Scratch()
  folder.write("", to: "settings/other")
  mkfifo(folder.path + "/settings/config", 0o600)
  #expect(try Session(stock, isLive: true, in: folder).viewer.notices.texts[0].hasSuffix("it is not a regular file"))
}

@Test func aDefaultForAColumnThatIsNotThereStopsNothing() throws {
  let viewer = try session(config: "hide password,price\n").viewer
  #expect(viewer.options.hidden == ["price"] && viewer.notices.count == 1)
}

@Test func boundKeysRunCommandsWithCountsAndSequences() throws {
  let config =
    "bind J down\nbind gg first-row\nbind ,s :sort qty:desc<CR>\nbind # wrap  # hash\nbind 1 last-row\nunbind k"
  let session = try session(config: config)
  #expect(try session.type("3J").cursor == "A5")
  #expect(try session.type("k").status.contains("k does nothing") && session.cursor == "A5")
  #expect(try session.type("g").cursor == "A5" && session.status.contains(" g "))
  #expect(try session.type("g").cursor == "A2")
  #expect(try session.type("1").cursor == "A6")
  #expect(try session.type(",x").status.contains(",x does nothing"))
  #expect(try session.type(",s").cursor == "A5")
  #expect(try session.type("#").viewer.options.wraps && !session.type("#").viewer.options.wraps)
  #expect(try session.type(":bind <lt>F5> C3<Enter><F5>").cursor == "C3")
  #expect(try session.type(":unbind <lt>F5><Enter><F5>").status.contains("F5 does nothing"))
}

@Test func aLetterThatSuspendsIsStillALetterAtAPrompt() throws {
  let session = try session(config: "bind z suspend").type(":z")
  #expect(session.viewer.feedback.effects.isEmpty && session.status == ":z")
}

@Test func helpHintsAndCompletionNameTheUsersKeys() throws {
  let session = try session(
    config: "unbind ? <F1> R j\nbind <F2> help\nbind <C-n> down\nbind W reload\nbind ,s sort qty")
  #expect(session.status.hasSuffix("F2 help"))
  #expect(try session.type(":rel").text.contains("reload (W)"))
  #expect(try session.type("<Esc>;again file").text.contains(" W         read the file again"))
  #expect(try session.type("<Esc><F2>").text.contains("h ^N k l"))
  #expect(try session.type("}").text.contains("as in 20^N"))
  #expect(try session.type("G").text.contains(",s                │ :sort qty"))
}

private func look(_ lines: [String], _ style: Style, colours: Int = 256) throws -> Palette.Look {
  var palette = Palette(colourCount: colours, theme: .dark)
  for line in lines { try palette.ownStyles.set(line) }
  return palette.look(for: style)
}

@Test func aStyleSetsItsRolesColoursAsNearAsTheTerminalCan() throws {
  let cursor = Style(.header, fill: .cursor)
  #expect(
    try look(["header underline 208"], Style(.header)) == .init(colours: .init(foreground: .amber), isUnderlined: true))
  #expect(try look(["header red", "cursor black on yellow"], cursor).colours == ColourPair(.black, on: .yellow))
  #expect(try look(["cursor #00005f"], cursor).colours.foreground == .pureWhite)
  #expect(try look(["cursor red", "cursor"], cursor) == look([], cursor))
  #expect(try look(["cursor bright-red"], cursor, colours: 8).colours.background == .red)
  #expect(try look(["cursor red"], cursor, colours: 0) == look([], cursor, colours: 0))
}

@Test(arguments: [("COLORTERM=", "48;5;208"), ("COLORTERM=truecolor", "48;2;255;135;0")])
func theUsualFileColoursARealTerminal(setting: String, sequence: String) throws {
  let folder = Scratch()
  folder.write("style cursor #ff8700\nbind <F5> quit", to: "sheetview/config")
  let pty = try Pty("$sv $file", environment: [setting, "XDG_CONFIG_HOME=" + folder.path])
  try pty.expect(sequence)
  pty.type("\u{1B}[15~")
  try pty.expect("status 0")
  #expect(pty.isCooked)
  withExtendedLifetime(folder) {}
}

@Test func everyLineOfTheSampleSettingsWorks() {
  let lines = String(decoding: contents(of: projectRoot + "/samples/config"), as: UTF8.self).split(separator: "\n")
  let examples = lines.filter { $0.dropFirst().first?.isLetter ?? false }.map { $0.dropFirst() }
  var configuration = Configuration()
  configuration.read(StoredText(Array(examples.joined(separator: "\n").utf8), as: .config), name: "sample")
  #expect(examples.count > 20 && configuration.defaults.notices.isEmpty && configuration.keymap.own.count == 6)
}

@Test(arguments: [
  ("b", "bare"), ("v", "values"), ("un", "unfilter"), ("a", "align"), ("save", "save-view"), ("f", "f"),
])
func aNameThatCouldBeCutShortStillCan(typed: String, name: String) {
  #expect(Commands.catalog.fullName(of: typed) == name)
}
