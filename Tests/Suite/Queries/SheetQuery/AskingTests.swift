import SheetBase
import SheetQuery
import SheetWork
import Testing

@testable import TestSupport

@Test func aMatchLiesWithinOneCellsValue() {
  let table = "a,b\nx,y\n\"x,y\",1\n\"say \"\"hi\"\"\",2\n"
  #expect(csv(table, "--filter x,y") == ["a,b", "\"x,y\",1"])
  #expect(csv(table, "--count --filter", "y \"hi\"") == ["1"])
  #expect(csv(table, "--count --regex --filter ^y$") == ["1"])
}

@Test func caseCountsOnlyWithACapital() {
  let table = "a,b\nÉmile,1\ne\u{301}mile,2\n"
  #expect(
    ["--filter émile", "--filter Émile", "-i --filter Émile"].map { csv(table, "--count " + $0) } == [
      ["2"], ["1"], ["2"],
    ])
}

@Test func aRunawayPatternHitsTheMatchLimit() {
  let outcome = run("a,b\n\(String(repeating: "a", count: 60))!,1\n", "--regex --filter ^(a|aa)+$")
  #expect(outcome.status == 2 && outcome.errors.contains("match limit"))
}

@Test func aBadExpressionPointsAtThePlace() {
  #expect(
    run(stock, "--where", "qty > 1 and prce < 2").errors
      == "sheetview: t.csv: no column named 'prce'; did you mean 'price'?, at character 13: qty > 1 and ▶prce < 2\n")
}

@Test func unreadableValuesAreCountedAndNamed() {
  let outcome = run("n,x\n1,a\n2,b\n3,c\ntbd,d\n", "--count --where", "n != 2")
  #expect(outcome.output == "3\n" && outcome.errors.contains("1 value unreadable as a number, such as 'tbd'"))
}

@Test func sumsAreExact() {
  #expect(
    csv("n,x\n0.1,a\n0.2,b\n99999999999999999999,c\n", "--stats --columns n")[1]
      == "n,number,3,0,3,0.1,99999999999999999999,99999999999999999999.3,33333333333333300000,0.2")
}

@Test func valuesThatDifferOnlyInSpacesOrStoredAccentsAreOne() {
  #expect(csv("a,b\né,1\n e\u{301} ,2\nz,3\n", "--frequency a") == ["value,count,percent", "é,2,66.67", "z,1,33.33"])
}

@Test func aTotalRowIsNeitherCountedNorSorted() {
  let table = "part,qty\nnut,5\nbolt,2\nTotal,7\n"
  #expect(csv(table, "--count") == ["2"])
  #expect(csv(table, "--sort qty:desc") == ["part,qty", "nut,5", "bolt,2", "Total,7"])
}

@Test func manyKeysSortStablyAcrossBuckets() throws {
  var dice = Dice(seed: 5)
  let values = (0..<70_000).map { _ in dice.oneIn(3) ? 42 : dice.next() >> UInt64(dice.roll(0...60)) }
  let keys = Buffer<UInt64>()
  values.withUnsafeBufferPointer { keys.append($0) }
  let order = try RadixSort.order(of: keys, WorkHandle())
  let pairs = (0..<order.count).map { (values[Int(order[$0])], order[$0]) }
  #expect(pairs.count == values.count && zip(pairs, pairs.dropFirst()).allSatisfy { $0 < $1 })
}

@Test(arguments: [
  ("tsv", "a\tb\n=1|*x*\t\"2\n\u{1B}\"\n"),
  ("json", "[\n{\"a\":\"=1|*x*\",\"b\":\"2\\n\\u001b\"}\n]\n"),
  ("jsonl", "{\"a\":\"=1|*x*\",\"b\":\"2\\n\\u001b\"}\n"),
  ("markdown", "| a | b |\n| --- | --- |\n| =1\\|\\*x\\* | 2<br>&#27; |\n"),
  ("table", "a       b\n=1|*x*  2↵␛\n"),
])
func textStaysTextInEachFormat(format: String, output: String) {
  #expect(run("a,b\n=1|*x*,\"2\n\u{1B}\"\n", "--to", format).output == output)
}

@Test func aGroupNameStaysOverItsColumnsWhenSomeAreLeftOut() {
  let table = ",Q1,,Q2,\nshop,a,b,a,b\nx,1,2,3,4\ny,5,6,7,8\n"
  #expect(csv(table, "--columns A,C,E").prefix(2) == [",Q1,Q2", "shop,b,b"])
  #expect(csv(table, "--columns C,B").prefix(2) == ["Q1,", "b,a"])
}

@Test func markdownHasAColumnForTheExtraCellOfALateRow() {
  let lines = run("id,v\n" + String(repeating: "1,abc\n", count: 30_000) + "1,x,extra\n", "--to markdown").lines
  #expect([lines.first, lines.last] == ["| id | v | C |", "| 1 | x | extra |"])
}

@Test func aCommandThatFailsAmongTheKeysFailsThePrinting() {
  let outcome = run(stock, "--count --keys", ":sort nope<Enter>j")
  #expect(outcome.status == 2 && outcome.output.isEmpty && outcome.errors.contains("no column named 'nope'"))
}

@Test func figuresOfAComparisonLeaveItsDeletedRowsOut() {
  let folder = Scratch()
  let lines = csv("k,v\na,1\nc,9\n", "--stats --key k --diff", folder.write("k,v\na,1\nb,2\n"))
  #expect(withExtendedLifetime(folder) { lines.last } == "v,number,2,0,2,1,9,10,5,5")
}
