import Testing

@testable import TestSupport

private let text = "Stock list\nitem,qty\nash,1\nelm,2\noak,3\n"

@Test func theReadingMarksEachLine() {
  let lines = screen(of: text, keys: "T", size: "100x30").split(separator: "\n")
  #expect(lines.contains { $0.contains("title") && $0.contains("Stock list") })
  #expect(lines.contains { $0.contains("│ header") && $0.contains("item,qty") })
  #expect(lines.contains { $0.contains("runner-up") })
  #expect(!screen(of: text, keys: "TT", size: "100x30").contains("runner-up"))
}

@Test(arguments: [
  ("/ash<Enter>", ["ash,1", "elm,2", "oak,3"]),
  ("/elm<Enter>n", ["item,qty", "ash,1", "elm,2"]),
  ("/; as the delimiter<Enter>", ["Stock list", "\"item,qty\"", "\"ash,1\"", "\"elm,2\"", "\"oak,3\""]),
])
func enterThereReadsAgain(choice: String, rows: [String]) {
  #expect(csv(text, "", "--keys=T\(choice)<Enter>") == rows)
  #expect(csv(text, "", "--keys=T\(choice)<Enter>u") == csv(text))
}

@Test func anotherEncodingCanBePicked() {
  let bytes = Array("k,v\n1,caf".utf8) + [0xE9, 0x0A]
  #expect(run(bytes, ["--to=csv", "--keys=T/cyrillic<Enter><Enter>"]).lines == ["k,v", "1,cafй"])
}
