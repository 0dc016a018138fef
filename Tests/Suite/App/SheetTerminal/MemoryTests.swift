import Glibc
import Testing

@testable import TestSupport

/// The last row is too large for what the limit leaves, and takes no room on disk.
@Test(.disabled(if: Sanitizer.isOn)) func aLackOfMemoryIsOneLineOnARestoredTerminal() throws {
  let folder = Scratch()
  let path = folder.write(grid(rows: 20_000, columns: 2))
  try #require(truncate(path, 60 << 20) == 0)
  let pty = try Pty("ulimit -v 90000; $sv \(path)")
  try pty.expect("r2c1")
  pty.type("G")
  let before = try pty.expect("sheetview: out of memory")
  #expect(before.contains("\u{1B}[?1049l"))
  #expect(try pty.expect("status 2").count(where: \.isNewline) == 1)
  #expect(pty.isCooked)
  withExtendedLifetime(folder) {}
}
