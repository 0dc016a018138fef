import SheetBase
import SheetQuery
import SheetWork
import Testing

@testable import TestSupport

private func matcher(_ text: String, isRegex: Bool = false) throws -> Matcher {
  var options = TextPattern.Options()
  options.isRegex = isRegex
  return Matcher(try TextPattern(text, options: options))
}

/// In the first cell each start takes many steps, and in the second there are many starts.
@Test(arguments: [String(repeating: "aaaaaaaaaaaaaa-", count: 100), String(repeating: "a-", count: 2000)])
func aSlowPatternGivesUpWithinACellOnceItsWorkIsStopped(cell: String) {
  let work = WorkHandle()
  #expect(throws: WorkHandle.Stopped.self) {
    try Threads.onEachCore(work, most: 1) { _ in
      let slow = try matcher("(a+)+[bc]", isRegex: true)
      work.stop()
      return try cell.withBytes(slow.matches)
    }
  }
}

@Test func aSlowPatternStillFindsItsMatch() throws {
  let cell = String(repeating: "aaaaaaaaaaaaaa-", count: 3) + "ab"
  #expect(try cell.withBytes(matcher("(a+)+[bc]", isRegex: true).ranges) == [45..<47])
}

@Test(arguments: [
  ("ẞ Oslo Ⱥ", "oslo", ["Oslo"]), ("ȺȺ oslo OSLO", "oslo", ["oslo", "OSLO"]), ("GROẞE", "oß", ["Oẞ"]),
  (" \u{1B}[31mOslo\u{1B}[0m", "sl", ["sl"]),
])
func matchesAreMarkedWhereTheyAreInTheCell(cell: String, text: String, marked: [String]) throws {
  let ranges = try cell.withBytes(matcher(text).ranges)
  #expect(ranges.map { String(decoding: Array(cell.utf8)[$0], as: UTF8.self) } == marked)
}

@Test(arguments: [
  "[A-Z]{3}", "[a-c]{4,}", #"\d{3}"#, #"x[A-C0-9]{3}"#, "[a-c]{3}?b", "([A-Z]{3})?x", "[^a]{3}", "[a-c]{3}|7",
  "[j-l]{3}", "BK", "ak",
])
func rulingRowsOutByARunLosesNoMatch(pattern: String) throws {
  var dice = Dice(seed: pattern.count)
  let cells = (0..<400).map { _ in
    "-" + dice.text(of: ["a", "B", "c", "C", "7", "٣", "x", "k", "\u{212A}", "-", "--------"], count: 1...30)
  }
  let slow = try matcher(pattern, isRegex: true)
  let wanted = try cells.filter { try $0.withBytes(slow.matches) }
  #expect(!wanted.isEmpty)
  let found = csv(
    (["text"] + cells).joined(separator: "\n"), "--regex --header-rows 1 --no-formula-guard", "--filter", pattern)
  #expect(Array(found.dropFirst()) == wanted)
}

@Test(arguments: [
  ("12\u{1B}[31m34\u{1B}[0m", #"\d{4}"#), ("12\u{1B}[31m34\u{1B}[0m", "1234"), ("aſſb", "assb"), ("aſſb", "[r-t]{2}b"),
  ("a\u{37E}b", "a;b"), ("1{3,4,5}", #"\d{3,4,5}"#),
])
func aMatchThatTheFileSpellsOtherwiseIsFound(cell: String, pattern: String) {
  let asJSON = "{\"h\":\"x\"}\n{\"h\":\"\(cell.replacing("\u{1B}", with: "\\u001b"))\"}\n"
  for table in ["h\tg\nx\t-\n\(cell)\t-\n", asJSON] {
    #expect(run(table, "--regex --count --filter", pattern).output == "1\n")
  }
}
