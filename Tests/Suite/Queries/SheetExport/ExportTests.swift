import Testing

@testable import TestSupport

@Test(arguments: [
  ("https://example.org/a_b", "https://example.org/a_b"),
  ("https://example.org/~a/_b?c=1&d=2", "<https://example.org/~a/_b?c=1&d=2>"),
  ("*see* (http://example.org/~a|b).", #"\*see\* (<http://example.org/~a\|b>)."#),
  ("www.example.org/~a<b>", #"www.example.org/~a\<b\>"#),
  ("é\u{9B}31m\u{202E}", "é&#155;31m&#8238;"),
])
func markdownKeepsLinksWholeAndControlsOut(cell: String, written: String) {
  #expect(run("k,v\n1,\(cell)\n", "--to markdown").lines.last == "| 1 | \(written) |")
}

@Test func jsonNeverRepeatsAKey() {
  #expect(run("a,b\n1,2\n", "--columns a,a --to jsonl").lines == [#"{"a":"1","a_2":"1"}"#])
  let lateLongRow = "C,v\n" + String(repeating: "1,abc\n", count: 30_000) + "1,x,extra\n"
  #expect(run(lateLongRow, "--to jsonl").lines.last == #"{"C":"1","v":"x","C_2":"extra"}"#)
}

@Test func aPageIsTitledByItsFileWithoutTheEndings() {
  let folder = Scratch()
  let page = sheetview([folder.write(stock, to: "v1.2 report.csv"), "--to", "html"]).output
  #expect(page.contains("<title>v1.2 report</title>"))
}
