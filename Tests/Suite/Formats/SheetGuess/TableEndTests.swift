import Testing

@testable import TestSupport

private let noted = "item,qty,price\nash,1,2.5\nelm,2,3.5\noak,3,4.5\n\nSource: the nursery's own books, 2025\n"
private let twoTables = "id,name,qty\n1,ash,4\n2,elm,5\n\nday,low,high,rain\n2025-01-01,1,5,0.5\n2025-01-02,2,6,0\n"

@Test func notesAreShownAndListedButAreNoRows() {
  #expect(csv(noted) == ["item,qty,price", "ash,1,2.5", "elm,2,3.5", "oak,3,4.5"])
  #expect(run(noted, "--dump-source").output.contains(#""notes": ["Source: the nursery's own books, 2025"]"#))
  let shown = screen(of: noted, keys: "G", size: "60x10")
  #expect(shown.contains("Source: the nursery's own books") && shown.contains("A4"))
  #expect(screen(of: noted, keys: "!", size: "90x10").contains("note "))
  #expect(run(noted, "--footer-rows 0 --count").output == "4\n")
}

@Test func lastRowEndsTheTable() {
  #expect(csv("a,b\n1,2\n3,4\n5,6\n", "--last-row 3") == ["a,b", "1,2", "3,4"])
  #expect(run("a,b\n1,2\n3,4\n5,6\n", "--last-row 3 --dump-source").output.contains(#""notes": ["5,6"]"#))
}

@Test func aSecondTableIsATabOfItsOwn() {
  let first = run(twoTables, "--to=csv")
  #expect(first.lines == ["id,name,qty", "1,ash,4", "2,elm,5"])
  #expect(first.errors.contains("the input has 2 tables"))
  #expect(csv(twoTables, "--sheet 2 --columns high") == ["high", "5", "6"])
  #expect(screen(of: twoTables, keys: "<Tab>", size: "60x8").contains("2025-01-02"))
  #expect(run(twoTables, "--sheet 3").status == 2)
}

@Test func aSecondTableIsFoundFarBeyondTheSample() {
  let text = "id,name,qty\n" + (1...40_000).map { "\($0),ash,4\n" }.joined() + twoTables.drop { $0 != "\n" }.dropFirst()
  let counted = run(text, "--count", "--where=qty > 0")
  #expect(counted.output == "40002\n" && counted.errors.contains("the input has 2 tables"))
  #expect(csv(text, "--sheet 2 --columns high") == ["high", "5", "6"])
  #expect(screen(of: text, keys: "G<Tab>", size: "60x8").contains("2025-01-02"))
}

@Test func commentsOfTheOpeningKindAreNoRowsAnywhere() {
  let text = "# made today\na,b\n" + (1...30_000).map { $0 % 7000 == 0 ? "# page, \($0)\n" : "\($0),x\n" }.joined()
  #expect(run(text, "--count").output == "29996\n")
  #expect(run(text, "--count").errors.contains("4 lines of comment"))
  #expect(csv(text, "--where", "a > 27998 and a < 28002") == ["a,b", "27999,x", "28001,x"])
}

@Test func aLastLineOfBackticksIsDroppedOnlyAfterAFence() {
  #expect(csv("```\nmark\n*\n_\n```\n") == ["mark", "*", "_"])
  #expect(csv("mark\n*\n_\n```\n") == ["mark", "*", "_", "```"])
}

@Test func nullNamesASpellingOfTheEmptyValue() {
  let text = "k,v\na,5\nb,-999\nc,7\n"
  #expect(csv(text, "--null=-999 --sort v") == ["k,v", "a,5", "c,7", "b,-999"])
  #expect(csv(text, "--sort v") == ["k,v", "b,-999", "a,5", "c,7"])
}

@Test func formatOverrulesTheGuess() {
  #expect(run("a,b\n1,2\n", "--format text --count").output == "2\n")
  #expect(csv("NAME  AGE\nann    31\nbob     7\n", "--format csv") == ["NAME  AGE", "ann    31", "bob     7"])
}

@Test func aCloseSecondIsNamed() {
  #expect(run("a,b;c\nx,y;z\nu,v;w\n", "--count").errors.contains("almost as well with ; as the delimiter"))
  #expect(run("a,b\n1,2\n3,4\n", "--count").errors.isEmpty)
}

@Test func numbersAreNotCutInAColumnThatBeganEmpty() {
  let text = "id,v\n" + (1...2000).map { "\($0),\n" }.joined() + "7,715.5\n"
  #expect(screen(of: text, "--bare", keys: "G", size: "30x4").contains("715.5"))
}

@Test(arguments: [
  ("id,name,qty\n", 1, 0),
  ("10.0.0.1,web\n10.0.0.2,db\n10.0.0.3,mail\n", 0, 3),
  ("ann,up\nbob,up\ncy,down\ndee,up\n", 0, 4),
  ("name,score,remark\nAnn,5,good\nBob,7,fine\nThe late Mr John Smith,,\n", 1, 3),
  ("name,qty\nash,5\nelm,7\noak,1\n,8\n", 1, 4),
  ("a,2,4096,12:20\nb,1,310,2023\nc,1,77,2024\nd,3,4096,2021\n", 0, 4),
  (
    "who,when,where,why,cost\nAnn Lee,May,Oslo,fair,5\nBo Ek,June,Rome,talk,7\nThe member for the north,Nil return,,,\n",
    1, 3
  ),
  (
    "a.jpg\ta.jpg\t51,47,45\t110,112,110\nb.jpg\tb.jpg\t137,125,124\t105,188,188\nc.jpg\tc.jpg\t148,134,146\t198,180,188\nd.jpg\td.jpg\t145,146,155\t115,139,129\ne.jpg\te.jpg\t145,146,148\t198,197,194\n",
    0, 5
  ),
])
func oddRecordsStayRecords(text: String, headerRows: Int, rows: Int) {
  let dump = run(text, "--dump-source").output
  #expect(dump.contains("\"headerRows\": \(headerRows),") && dump.contains("\"rows\": \(rows),"))
}

@Test func aLastRowWithNoLabelThatAddsUpIsATotal() {
  let outcome = run("name,qty\nash,512\nelm,734\noak,109\n,1355\n", "--count")
  #expect(outcome.output == "3\n" && outcome.errors.contains("row 5 is a total"))
}

@Test(arguments: ["Rent", "Total Recall"]) func subtotalsAreLeftOutAndARecordWithTheirWordIsNot(name: String) {
  let text = "ref,cost centre,n\na,Pay,1\nb,Pay,2\n,Pay Total,3\nc,\(name),4\nd,Rent,5\n,Rent Total,9\ne,Tax,7\n"
  #expect(csv(text, "--aggregate count,sum(n)") == ["count,sum(n)", "5,19"])
}
