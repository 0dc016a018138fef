import Testing

@testable import TestSupport

private let numbered = "id,v\n" + (1...30).map { "\($0),x\n" }.joined()

@Test func frozenRowsStayWhileTheRestScrolls() {
  #expect(
    screen(of: grid(rows: 30, columns: 1), "--bare --no-header --freeze-rows 2", keys: "G", size: "12x4") == """
      │r1c1 │
      │r2c1 │
      │r29c1│
      │r30c1│
      """)
  #expect(!screen(of: stock, "--bare --freeze-rows 0", keys: "G", size: "40x3").contains("part"))
}

@Test func quoteNamesTheCharacterThatEnclosesACell() {
  let table = "a,b\n~x,y~,\"z\"\n"
  #expect(csv(table, "--quote ~ --header-rows 1") == ["a,b", #""x,y","""z""""#])
  #expect(csv("a,b\n\"x\",1\n", "--quote none") == ["a,b", #""""x""",1"#])
}

@Test func findStartsOnTheFirstMatch() throws {
  let session = try Session(stock, "--find 0.0")
  #expect(session.cursor == "D5" && session.status.contains("1 of 2"))
}

@Test func showUnchangedOpensTheFoldedRuns() {
  let folder = Scratch()
  let flags = "--bare --key id --diff " + folder.write(numbered.replacing("30,x", with: "30,y"), to: "old.csv")
  let folded = screen(of: numbered, flags, size: "40x40")
  let whole = screen(of: numbered, flags + " --show-unchanged", size: "40x40")
  withExtendedLifetime(folder) {}
  #expect(folded.contains("27 unchanged rows") && folded.split(separator: "\n").count == 5)
  #expect(!whole.contains("unchanged") && whole.split(separator: "\n").count == 31)
}

@Test(arguments: [("dark", "48;5;235m"), ("light", "48;5;255m")])
func themeChoosesTheStripes(theme: String, stripe: String) throws {
  let drawn = try Pty("$sv $file --theme " + theme).expect("washer")
  #expect(drawn.contains(stripe) && !drawn.contains("]11;?"))
}

@Test func typeDecidesTheOrder() {
  let table = "v\n1.15\n1.9\n1.25\n-3\n"
  #expect(csv(table, "--sort v") == ["v", "-3", "1.15", "1.25", "1.9"])
  #expect(csv(table, "--sort v --type v=text") == ["v", "-3", "1.9", "1.15", "1.25"])
}

@Test func skipMakesTheFirstRowsACaption() {
  let table = "a,b\nc,d\ne,f\n1,2\n"
  #expect(csv(table, "--skip 2") == ["e,f", "1,2"])
  #expect(run(table, "--skip 2 --dump-source").output.contains(#""caption": ["a b", "c d"]"#))
}
