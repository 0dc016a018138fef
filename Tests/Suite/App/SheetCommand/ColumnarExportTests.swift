import SheetBase
import SheetPlatform
import Testing

@testable import TestSupport

@Test(arguments: ["parquet", "arrow"], ["types-lz4.arrow", "polars.arrow", "survey.dta"])
func typedValuesAreWrittenAsTheyAre(format: String, name: String) {
  // A union has no one type, and a map's keys become those of a struct.
  let flags = name.hasPrefix("types") ? "--hide union --to " : "--to "
  let expected = sheetview([written(name)] + words(flags + "jsonl")).lines
  #expect(expected.count >= 2)
  #expect(run(converted(written(name), flags + format), words("--to jsonl")).lines == expected)
}

@Test(arguments: ["parquet", "arrow"]) func textIsWrittenAsWhatItMeans(format: String) {
  let folder = Scratch()
  let path = folder.write("id;price;day;note\n007;1.234,50;31.12.2024;a\n010;;01.02.2025;\n")
  #expect(
    run(converted(path, "--to " + format), words("--to jsonl")).lines == [
      #"{"id":"007","price":1234.5,"day":"2024-12-31","note":"a"}"#,
      #"{"id":"010","price":null,"day":"2025-02-01","note":null}"#,
    ])
}

@Test(arguments: ["parquet", "arrow"]) func aColumnWithUnreadableValuesIsWrittenAsText(format: String) {
  let folder = Scratch()
  let path = folder.write("n\n" + (1...40).map { "\($0)\n" }.joined() + "oops\n")
  #expect(
    run(converted(path, "--to " + format), words("--to jsonl")).lines.suffix(2) == [#"{"n":"40"}"#, #"{"n":"oops"}"#])
  #expect(sheetview([path, "--to", format]).errors.contains("text"))
}

@Test(arguments: ["parquet", "arrow"]) func manyRowsAreWrittenInTheirOrder(format: String) {
  var dice = Dice(seed: 3)
  let lines =
    ["n,kind,word"]
    + (0..<70_000).map { "\(dice.oneIn(9) ? "" : String($0)),\(dice.pick(["a", "b", ""])),w\(dice.next())" }
  let folder = Scratch()
  #expect(
    run(converted(folder.write(lines.joined(separator: "\n")), "--to " + format), words("--to csv")).lines == lines)
}

@Test(arguments: ["parquet", "arrow"]) func writeSavesAColumnarFileByItsName(format: String) throws {
  let folder = Scratch()
  try Session("a,b\n1,x\n2,y\n").type(":write \(folder.path)/out.\(format)<Enter>")
  #expect(
    sheetview(["\(folder.path)/out.\(format)", "--to", "jsonl"]).lines == [#"{"a":1,"b":"x"}"#, #"{"a":2,"b":"y"}"#])
}

@Test(arguments: ["parquet", "arrow"]) func aLongWholeNumberInAListIsNotMadeAFloat(format: String) {
  let folder = Scratch()
  let path = folder.write(#"[{"a":[9007199254740993]},{"a":[1.5]}]"#, to: "t.json")
  #expect(run(converted(path, "--to " + format), words("--to csv")).lines == ["a", "[9007199254740993]", "[1.5]"])
}
