import Glibc
import SheetTerminal
import Testing

@testable import TestSupport

private let leaveScreen = "\u{1B}[?1049l"

@Test(arguments: ["q", "\u{3}"]) func quittingRestoresTheTerminal(key: String) throws {
  let pty = try Pty("$sv $file")
  try pty.expect("washer")
  #expect(!pty.isCooked)
  pty.type(key)
  #expect(try pty.expect("status 0").contains(leaveScreen) && pty.isCooked)
}

/// The thread sanitizer itself crashes where a signal that it takes for a fault reaches a thread that is just ending.
private let fatalSignals = Sanitizer.watchesThreads ? [SIGTERM] : [SIGTERM, SIGILL, SIGABRT]

/// The shell would mend the terminal after a job that a signal killed, so the program runs under another.
@Test(arguments: fatalSignals) func aFatalSignalRestoresTheTerminal(number: Int32) throws {
  let pty = try Pty("bash -c 'trap : \(number); $sv $file; exit $?'")
  try pty.expect("washer")
  pty.signal(number)
  #expect(try pty.expect("status \(128 + number)").contains(leaveScreen) && pty.isCooked)
}

@Test func suspendingRestoresTheTerminalAndResumingRedraws() throws {
  let pty = try Pty("$sv $file; echo paused; read; fg")
  try pty.expect("washer")
  pty.type("\u{1A}")
  #expect(try pty.expect("paused").contains(leaveScreen))
  pty.type("\n")
  try pty.expect("washer")
}

@Test func aResizeToOneCellWithAPanelOpenIsSurvived() throws {
  let pty = try Pty("$sv $file")
  try pty.expect("washer")
  pty.type("?")
  try pty.expect("turn the page")
  pty.resize(columns: 1, rows: 1)
  try pty.expect("\u{1B}[2J")
  pty.resize(columns: 80, rows: 12)
  try pty.expect("turn the page")
}

@Test func aSlowPipeShowsItsRowsAsTheyCome() throws {
  let folder = Scratch()
  let path = folder.path + "/pipe"
  try #require(mkfifo(path, 0o600) == 0)
  let pipe = open(path, O_RDWR | O_CLOEXEC)
  defer { close(pipe) }
  let pty = try Pty("cat \(path) | $sv")
  // Each batch is written only once the one before it is on screen.
  for (batch, word) in [(stock, "washer"), ("screw,A,1,0.01\n", "screw"), ("rivet,B,2,0.02\n", "rivet")] {
    write(pipe, batch, batch.utf8.count)
    try pty.expect(word)
  }
  withExtendedLifetime(folder) {}
}

@Test func pickPrintsToAPipeWithTheScreenOnTheTerminal() throws {
  let pty = try Pty("cat $file | $sv --pick=part | tr a-z A-Z")
  try pty.expect("washer")
  pty.type("\u{1B}OB\r")
  try pty.expect("HINGE")
}

@Test func wideTextNeedsNoLocaleAndNoColourMeansNone() throws {
  let pty = try Pty("$sv $file", table: "a,b\n東京,1\n", environment: ["LANG=C", "NO_COLOR=1"])
  let drawn = try pty.expect("help")
  #expect(drawn.contains("東京") && !drawn.contains(/\[(3[0-8]|4[0-8])[;m]/))
}

@Test func copyGoesThroughTheTerminal() throws {
  let pty = try Pty("$sv $file")
  try pty.expect("washer")
  pty.type("y")
  try pty.expect("\u{1B}]52;c;Ym9sdA==\u{7}")
}

@Test(arguments: [
  ("$sv $file --to csv >/dev/full", "no space left on device\r\nstatus 2"),
  ("$sv", "usage: sheetview"),
  (
    "seq 600000 | gzip -1 | TMPDIR=/nowhere $sv --no-header --where 'A > 599998' --to csv",
    "599999\r\n600000\r\nstatus 0"
  ),
  ("seq 900000 | TMPDIR=/nowhere $sv --count", "set TMPDIR to another folder\r\nstatus 2"),
  ("seq 90000 | $sv --to csv 2>/dev/null | true; (exit ${PIPESTATUS[1]})", "status 0"),
])
func troubleOutsideIsSaidOrPassedOver(script: String, ending: String) throws { try Pty(script).expect(ending) }

@Test func sequencesAreDecodedHoweverTheyAreCut() {
  let bytes = Array("é\u{1B}[1;2C\u{1B}[<0;5;3M\u{1B}]11;rgb:ffff/ffff/ffff\u{7}\u{1B}[200~q\n\u{1B}[201~\u{1B}".utf8)
  for cut in bytes.indices {
    var decoder = InputDecoder()
    let events = decoder.decode(bytes[..<cut]) + decoder.decode(bytes[cut...]) + decoder.decode([], isFinal: true)
    #expect(
      events == [
        .key(.character("é")), .key(.shifted(.right)), .mouse(.press, x: 4, y: 2), .paste("q\n"), .key(.named(.escape)),
      ])
    #expect(decoder.theme == .light)
  }
}

@Test func afterAStopThatCannotBeCaughtTheTerminalIsTakenBack() throws {
  let pty = try Pty("$sv $file; stty sane; echo paused; read; fg")
  try pty.expect("washer")
  pty.signal(SIGSTOP)
  try pty.expect("paused")
  pty.type("\n")
  try pty.expect("washer")
  #expect(!pty.isCooked)
}

@Test func aClosedOutputIsAnError() throws {
  try Pty("cat $file | $sv --count >&-").expect("status 2")
}

@Test func aFullTemporaryFolderIsAnErrorThatSaysWhatToDo() throws {
  let pty = try Pty("ulimit -f 1024; yes a,$(printf %0200d 1) | head -c 5000000 | $sv --count")
  #expect(try pty.expect("status 2").contains("set TMPDIR"))
}

@Test func pickingFromDamagedInputFails() throws {
  let pty = try Pty("gzip <$file | head -c -4 | $sv --pick")
  try pty.expect("truncated")
  pty.type("\r")
  try pty.expect("status 2")
}

@Test func aCopyThatNothingTookIsNotCalledCopied() throws {
  let folder = Scratch()
  symlink("/bin/false", folder.path + "/xclip")
  let pty = try Pty("DISPLAY=:none PATH=\(folder.path) $sv $file --keys '<C-a>y'", table: grid(rows: 4000, columns: 3))
  try withExtendedLifetime(folder) { _ = try pty.expect("xclip failed") }
}
