import Glibc
import Testing

@testable import TestSupport

private let enterScreen = "\u{1B}[?1049h"
private let leaveScreen = "\u{1B}[?1049l"

/// What is left on the terminal. On a busy machine the screen may have opened meanwhile.
private func scrollback(of script: String, table: String = stock, status: Int = 0) throws -> String {
  let pty = try Pty(script, table: table)
  return String(try pty.expect("status \(status)").split(separator: leaveScreen).last ?? "")
}

@Test func aTableThatFitsIsPrintedWithItsCaptionAndNotes() throws {
  let result = "  List of parts\n name | qty \n------+-----\n bolt |  40\n(1 row)\n\n"
  let printed = try scrollback(of: "cat $file | $sv -F", table: result)
  #expect(["List of parts", "name", "bolt", "(1 row)"].allSatisfy(printed.contains))
}

@Test func whatAQueryLeavesOfALongTableIsPrinted() throws {
  let printed = try scrollback(of: "$sv -F $file --filter r77c", table: grid(rows: 500, columns: 2))
  #expect(printed.contains("r77c2") && !printed.contains("r78c"))
}

@Test func aShortListOfChangesIsPrinted() throws {
  let printed = try scrollback(of: "sed s/40/41/ $file | $sv -F --diff $file --key part", status: 1)
  #expect(printed.contains("update") && printed.contains("41"))
}

@Test(arguments: [(12, 2, ""), (2, 30, ""), (3, 2, "--watch"), (3, 2, "--group-by B")])
func aTableThatDoesNotFitOrNeedsTheScreenIsShown(rows: Int, columns: Int, flags: String) throws {
  let pty = try Pty("$sv -F $file " + flags, table: grid(rows: rows, columns: columns))
  try pty.expect("? help")
  #expect(!pty.isCooked)
  pty.type("q")
  #expect(try !pty.expect("status 0").split(separator: leaveScreen).dropFirst().joined().contains("r2c1"))
}

@Test func theKeyboardIsLeftAloneUntilInputComesAndASlowTableIsStillPrinted() throws {
  let folder = Scratch()
  let gate = folder.path + "/gate"
  try #require(mkfifo(gate, 0o600) == 0)
  let pty = try Pty("{ echo ready >&2; read word; printf 'a,b\\n%s,2\\n' $word; cat \(gate); } | $sv -F")
  try pty.expect("ready")
  pty.type("typed\n")
  try pty.expect(enterScreen)
  try pty.expect("typed")
  folder.write("last,3\n", to: "gate")
  try pty.expect(leaveScreen)
  #expect(try pty.expect("status 0").contains("last") && pty.isCooked)
}
