import Testing

@testable import TestSupport

@Test func copyingUnderGNUScreenIsWrappedInShortPieces() throws {
  func copied(environment: [String], upTo ending: String) throws -> String {
    let pty = try Pty("$sv $file --keys '<C-a>y'", table: grid(rows: 200, columns: 2), environment: environment)
    try pty.expect(environment.isEmpty ? "\u{1B}]52;" : "\u{1B}P\u{1B}]52;")
    return try pty.expect(ending)
  }
  let plain = try copied(environment: [], upTo: "\u{7}")
  let pieces = try copied(environment: ["STY=1.pts"], upTo: "\u{7}\u{1B}\\").split(separator: "\u{1B}\\\u{1B}P")
  #expect(pieces.count > 2 && pieces.allSatisfy { $0.utf8.count < 250 })
  #expect(pieces.joined() == plain)
}
