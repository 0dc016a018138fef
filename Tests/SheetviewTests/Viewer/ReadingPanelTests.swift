import Testing

private let text = "Stock list\nitem,qty\nash,1\nelm,2\noak,3\n"

@Test func theReadingMarksEachLine() {
  let lines = screen(of: text, keys: "T", size: "100x30").split(separator: "\n")
  #expect(lines.contains { $0.contains("caption") && $0.contains("Stock list") })
  #expect(lines.contains { $0.contains("│ header") && $0.contains("item,qty") })
  #expect(lines.contains { $0.contains("runner-up") })
  #expect(!screen(of: text, keys: "TT", size: "100x30").contains("runner-up"))
}

@Test(arguments: [
  ("the header in row 3", ["ash,1", "elm,2", "oak,3"]),
  ("after row 4", ["item,qty", "ash,1", "elm,2"]),
  ("; as the delimiter", ["Stock list", "\"item,qty\"", "\"ash,1\"", "\"elm,2\"", "\"oak,3\""]),
])
func enterThereReadsAgain(choice: String, rows: [String]) {
  #expect(csv(text, "", "--keys=T/\(choice)<Enter><Enter>") == rows)
  #expect(csv(text, "", "--keys=T/\(choice)<Enter><Enter>u") == csv(text))
}

@Test func anotherEncodingCanBePicked() {
  let bytes = Array("k,v\n1,caf".utf8) + [0xE9, 0x0A]
  #expect(run(bytes, ["--to=csv", "--keys=T/cyrillic<Enter><Enter>"]).lines == ["k,v", "1,cafй"])
}
