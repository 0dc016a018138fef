import Testing

@testable import TestSupport

private let coloured: String = "state,id\n\u{1B}[31mbad\u{1B}[0m,1\n\u{1B}[2Jx,2\n"

@Test func aTableKeepsColourCodesAndNoOtherSequence() {
  #expect(run(coloured, "--to table").lines == ["state  id", "\u{1B}[31mbad\u{1B}[0m     1", "␛[2Jx   2"])
}

@Test func aTableOnATerminalDropsColourCodes() throws {
  let printed = try Pty("$sv $file --to table", table: coloured).expect("status 0")
  #expect(printed == "state  id\r\nbad     1\r\n␛[2Jx   2\r\n")
}

@Test(arguments: ["", "\n"]) func aRowOfOnlyAColourCodeCountsWhateverLiesNearIt(emptyRow: String) {
  let rows = String(repeating: "bolt,1\n", count: 30)
  #expect(run("part,qty\n\(rows)\u{1B}[0m\n\(emptyRow)\(rows)", "--count").lines == ["61"])
}
