import Testing

@testable import TestSupport

@Test func aLateAnswerNeverReachesTheShell() throws {
  let pty = try Pty("$sv $file --where 'qty > x'; read -r line; echo \"shell got [$line]\"")
  try pty.expect("\u{1B}]11;?\u{1B}\\\u{1B}[c")
  // Bracketed paste is turned off as the program starts to leave.
  try pty.expect("\u{1B}[?2004l")
  pty.type("\u{1B}]11;rgb:1c1c/1c1c/1c1c\u{1B}\\\u{1B}[?62;4c")
  try pty.expect("is not a number")
  pty.type("typed\n")
  try pty.expect("shell got [")
  #expect(try pty.expect("]\r\n") == "typed")
}
