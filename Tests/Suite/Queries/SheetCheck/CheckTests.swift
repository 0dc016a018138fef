import Testing

@testable import TestSupport

private let sound: [String] =
  ["id,city,day,price"]
  + (1...30).map { "\($0),\(["Oslo", "São Paulo", "Lima"][$0 % 3]),2025-03-\(10 + $0 % 19),£\($0 * 7 % 50 + 1)" }

/// With these lines in the place of those that have their numbers.
private func table(_ changes: [Int: String] = [:]) -> String {
  sound.enumerated().map { (changes[$0 + 1] ?? $1) + "\n" }.joined()
}

private func findings(_ text: String) -> [String] {
  rfc4180Rows(run(text, "--check --to csv").output).dropFirst().map { $0.prefix(3).joined(separator: " ") }
}

@Suite struct CheckTests {
  @Test(arguments: [table(), accounts, ledger(groups: 2000), "sex,kind\nf,a\nm,a\nf,a\nf,b\nm,a\nf,a\n", "a,b\n"])
  func aSoundTableHasNoFinding(text: String) {
    let outcome = run(text, "--check --to csv")
    #expect(outcome.lines == ["kind,address,detail,sheet"] && outcome.status == 0)
  }

  @Test(arguments: [
    ("8,Lima,2025-03-18", "ragged C9 3 cells, where the table has 4"),
    ("8,Lima,Peru,2025-03-18,£7", "ragged C9 5 cells, where the table has 4"),
    ("8,2025-03-18,£7,", "ragged C9 its cells have slipped one column to the left"),
    ("8,Lima,soon,£7", "misfit C9 'soon' among the dates of day"),
    ("8,Lima,2025-03-18,¥700", "misfit D9 '¥700' among the £ of price"),
    (sound[3], "duplicate A9 repeats row 4"),
    ("3,Lima,2025-03-18,£7", "duplicate A9 id '3' is also in row 4"),
    ("8,sao  paulo,2025-03-18,£7", "spelling B9 'sao  paulo', where 10 rows have 'São Paulo'"),
    ("8,Lima ,2025-03-18,£7", "spelling B9 'Lima ', where 9 rows have 'Lima'"),
  ])
  func oneFaultIsOneFinding(line: String, finding: String) {
    #expect(findings(table([9: line])) == [finding])
    #expect(run(table([9: line]), "--check").status == 1)
  }

  @Test func aHeaderThatLacksANameIsRagged() {
    #expect(findings(table([1: "id,city day,price"])) == ["ragged A1 the header has 3 cells, where the table has 4"])
  }

  @Test func aQueryWarnsOfRaggedRows() {
    let text = table([9: "8,Lima,Peru,2025-03-18,£7"])
    #expect(run(text, "--aggregate sum(id)").errors.contains("row 9 has more or fewer than 4 cells"))
    #expect(!run(text).errors.contains("row 9"))
  }

  @Test func aWrongTotalIsNamedWithTheRightFigure() {
    #expect(findings(accounts.replacing("811,808", with: "811,880")) == ["total C12 880, but its parts add up to 808"])
    let late = findings(ledger(groups: 2000, wrongGroup: 1900))
    #expect(late.count == 1 && late[0].hasPrefix("total C9506 "))
    let long = "name,n\n" + (1...20_000).map { "n\($0),\($0 % 7)\n" }.joined()
    #expect(findings(long + "Total,59998\n") == [])
    #expect(findings(long + "Total,59000\n") == ["total B20002 59000, but its parts add up to 59998"])
  }

  @Test(arguments: 0..<5) func repeatsAreThoseThatASlowSearchFinds(seed: Int) {
    var dice = Dice(seed: seed)
    var rows: [String] = []
    for number in 0..<6000 {
      rows.append(number > 0 && dice.oneIn(300) ? dice.pick(rows) : "k\(number),\(dice.roll(1...99))")
    }
    var first: [String: Int] = [:]
    let wanted = rows.enumerated().compactMap { index, row -> String? in
      defer { first[row] = first[row] ?? index }
      return first[row].map { "duplicate A\(index + 2) repeats row \($0 + 2)" }
    }
    #expect(!wanted.isEmpty && findings("ref,n\n" + rows.map { $0 + "\n" }.joined()) == wanted)
  }

  @Test func oneMistakeAllDownAColumnLeavesRoomForOthers() {
    let text =
      "id,n\n" + (1...9000).map { "\($0),\($0 == 8999 ? "oops" : $0 % 5 == 0 ? "few" : "\($0 % 9)")\n" }.joined()
    #expect(findings(text).count == 21 && findings(text).last?.contains("oops") == true)
    #expect(run(text, "--check").errors.contains("not listed: 1,780 more of the kind misfit"))
  }

  @Test func itIsAStepAmongOthers() {
    let text = table([9: "8,Lima,soon,£7", 12: sound[3]])
    #expect(csv(text, "--check --pivot kind") == ["kind,count", "duplicate,1", "misfit,1"])
    #expect(run(text, "--check --where kind=total").status == 0)
    #expect(csv(text, "--where id<5 --check --columns address") == ["address", "A12"])
  }

  @Test func itReadsEveryTableOfEveryFormat() {
    let second = table() + "\npart,qty,bin\nbolt,4,a\nnut,9,b\npin,many,c\ncog,1,d\nrod,3,e\n"
    #expect(csv(second, "--check --columns address,sheet") == ["address,sheet", "B36,table 2"])
    let book = Book(second.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)).bytes
    #expect(run(book, words("--check --columns address,sheet --to csv")).lines.last == "B36,Data")
    let records = run(table([9: sound[3]]), "--to jsonl --typed").output
    #expect(csv(records, "--check --columns kind") == ["kind", "duplicate"])
  }

  @Test func enterGoesToTheCellAndBack() throws {
    let session = try Session(table([25: "24,Oslo,soon,£7"])).type("C")
    #expect(session.text.contains("'soon' among the dates"))
    #expect(try session.type("<Enter>").cursor == "C25")
    #expect(try session.type("q").text.contains("misfit"))
    #expect(try Session(table([25: "24,Oslo,soon,£7"]), "--check").type("<Enter>").cursor == "C25")
    #expect(try Session(table()).type("C").message == "nothing looks wrong")
  }
}
