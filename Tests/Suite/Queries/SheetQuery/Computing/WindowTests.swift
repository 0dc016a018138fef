import Testing

@testable import TestSupport

private let sales = """
  city,day,amount
  Oslo,2025-01-03,10
  Lima,2025-01-01,30
  Oslo,2025-01-02,
  Oslo,2025-01-05,30
  Lima,2025-01-04,10.5

  """

/// The last column of what is printed, as one text.
private func column(_ source: String, of table: String = sales, after flags: String = "") -> String {
  let outcome = run(table, flags + " --to csv --add", "x = " + source)
  guard outcome.status == 0 else { return outcome.errors }
  return outcome.lines.dropFirst().map { $0.split(separator: ",", omittingEmptySubsequences: false).last ?? "" }
    .joined(separator: "|")
}

@Suite struct WindowTests {
  @Test(arguments: [
    ("row()", "1|2|3|4|5"), ("row() per city", "1|1|2|3|2"), ("count per city", "3|2|3|3|2"),
    ("count(*) - count(amount)", "1|1|1|1|1"), ("count(amount > 10) per city", "1|2|1|1|2"),
    ("rank(amount)", "4|1||1|3"), ("rank(-amount) per city", "1|2||2|1"), ("rank(day)", "3|5|4|1|2"),
    ("rank(city)", "1|4|1|1|4"), ("previous(amount)", "|10|30||30"), ("previous(city)", "|Oslo|Lima|Oslo|Oslo"),
    ("day - previous(day) per city", "||-1|3|3"), ("previous(previous(amount))", "||10|30|"),
    ("running(amount)", "10|40|40|70|80.5"), ("running(amount) per city", "10|30|10|40|40.5"),
    ("running(amount > 10)", "0|1|1|2|3"),
    ("share(amount) per amount > 20", "0.48780487804878|0.5||0.5|0.51219512195122"),
    ("amount - mean(amount) per city", "-10|9.75||10|-9.75"), ("amount / previous(amount) - 1", "|2|||-0.65"),
    ("max(day) per city", "2025-01-05|2025-01-04|2025-01-05|2025-01-05|2025-01-04"),
    ("last(amount) - first(amount) per city", "20|-19.5|20|20|-19.5"),
    ("percentile(amount, 25) per city", "15|15.375|15|15|15.375"),
    ("if(amount = max(amount), 'top', '') per city", "|top||top|"),
    ("concat(city, row()) per city", "Oslo1|Lima1|Oslo2|Oslo3|Lima2"),
    ("distinct(city) per city, month(day)", "1|1|1|1|1"), ("sum(amount * 2)", "161|161|161|161|161"),
  ])
  func values(source: String, wanted: String) { #expect(column(source) == wanted) }

  @Test(arguments: [
    ("--where amount>10 --then", "running(amount)", "30|60|70.5"),
    ("--where amount>10", "running(amount)", "40|70|80.5"),
    ("--sort day --then", "running(amount)", "30|30|40|50.5|80.5"),
    ("--sort day:desc --then", "first(city)", "Oslo|Oslo|Oslo|Oslo|Oslo"),
    ("--where amount>10 --sort day:desc --then", "previous(amount)", "|30|10.5"),
    ("--where amount>99 --then", "rank(amount) + mean(amount) per city", ""),
    ("--pivot city --aggregate sum(amount) --then", "sum(amount) - previous(sum(amount))", "|-0.5"),
    ("--pivot city --aggregate sum(amount) --then", "sum(sum(amount))", "80.5|80.5"),
    ("--pivot city --then", "share(count)", "0.4|0.6"),
    ("--pivot city --aggregate sum(amount) --then --sql select*from(t) --then", "running(sum(amount))", "40.5|80.5"),
  ])
  func itSeesTheRowsThatReachItsStage(flags: String, source: String, wanted: String) {
    #expect(column(source, after: flags) == wanted)
  }

  @Test(arguments: [
    ("sum(city)", "sum needs a number, not city (text)"), ("amount per city", "per needs a figure"),
    ("row(amount)", "expected row()"), ("percentile(amount)", "expected percentile(x, 95)"),
    ("percentile(amount, 101)", "a percent from 0 to 100"), ("sum(amount) per cty", "did you mean 'city'"),
    ("sum(amount) per row()", "reads many rows"), ("runing(amount)", "did you mean 'running'"),
  ])
  func mistakesAreNamed(source: String, cause: String) { #expect(column(source).contains(cause)) }

  @Test func aFilterSaysHowToUseOne() {
    #expect(run(sales, "--where", "amount > mean(amount)").errors.contains("--add 'x = mean(…)'"))
  }

  @Test func keysAreValues() {
    #expect(column("count per the key", of: "the key,n\n1,1\n1.0,2\n,3\nn/a,4\n2,5\n") == "2|2|2|2|1")
  }

  @Test func longNumbersLoseNothing() {
    let table = "n\n99999999999999999999.5\n0.25\n1e-120\n"
    #expect(
      column("running(n)", of: table).hasPrefix(
        "99999999999999999999.5|99999999999999999999.75|99999999999999999999.750"))
    #expect(column("rank(n)", of: "n\n12345678901234567891.5\n12345678901234567892.5\n") == "2|1")
  }

  @Test func unitsAreKept() {
    let table = "n,fee\n1,$1000.50\n2,$3001.50\n"
    let shown = run(table, "--add part=share(fee) --add total=running(fee) --add place=rank(fee) --to markdown").output
    #expect(shown.filter { $0 != " " }.contains("|25.00%|$1,000.50|2|"))
    #expect(shown.contains("$4,002.00"))
    #expect(csv(table, "--add part=share(fee) --where part>50% --columns n") == ["n", "2"])
  }

  @Test(arguments: ["running(fee)", "share(fee)", "rank(fee)", "mean(fee)"]) func currenciesAreNeverMixed(
    source: String
  ) {
    #expect(column(source, of: "n,fee\n1,$1\n2,€2\n3,$3\n").contains("'per currency(fee)' takes each by itself"))
  }

  @Test func eachCurrencyCanBeTakenByItself() {
    let table = "n,fee\n1,$1\n2,€2\n3,$3\n"
    #expect(column("concat(running(fee), currency(running(fee))) per currency(fee)", of: table) == "1$|2€|4$")
    #expect(column("currency(previous(fee))", of: table) == "|$|€")
  }

  @Test func deletedRowsDoNotCount() {
    let folder = Scratch()
    let files = ["--diff", folder.write("id,n\n1,1\n2,2\n3,4\n", to: "old.csv"), folder.write("id,n\n1,1\n3,4\n")]
    let flags = words("--key id --add x=running(n) --then --aggregate max(x),count(x) --to csv")
    #expect(sheetview(files + flags).lines.last == "5,2")
  }

  @Test func figuresOfTheResultKeepTheSortThatItGoesBy() {
    #expect(csv(sales, "--sort day --then --add x=running(amount) --frequency x").contains("30,2,40.00"))
  }

  @Test func onScreenItSeesWhatIsShownAndKeepsItsOrder() throws {
    let session = try Session(sales, "--where amount>10 --sort day")
    try session.type("ex = running(amount)<Enter>")
    #expect(session.viewer.options.flags == "--where amount>10 --sort day --then --add x = running(amount)")
    #expect(session.text.contains("40.5"))
    try session.type(":sort city<Enter>")
    #expect(session.viewer.options.flags.hasPrefix("--where amount>10 --sort day --then"))
    #expect(session.text.contains("40.5"))
  }

  @Test(arguments: 0..<16) func windowsAgreeWithTheirTwin(seed: Int) {
    var dice = Dice(seed: seed)
    let all = (0..<(seed < 2 ? 20_000 : dice.roll(1...80))).map {
      (id: $0, a: dice.roll(0...3), b: dice.pick(["x", "y", ""]), v: dice.oneIn(6) ? nil : dice.roll(-20...20))
    }
    let table =
      "id,a,b,v,pad\n"
      + all.map { "\($0.id),\($0.a),\($0.b),\($0.v.map(String.init) ?? ""),some more bytes\n" }.joined()
    var rows = all
    var flags = ["--header-rows", "1", "--type", "v=number"]
    if dice.oneIn(2) { (rows, flags) = (rows.filter { $0.a > 0 }, flags + ["--where", "a > 0"]) }
    if dice.oneIn(2) { (rows, flags) = (rows.reversed(), flags + ["--sort", "id:desc"]) }
    let (byA, byB) = (dice.oneIn(2), dice.oneIn(2))
    let keys = (byA ? ["a"] : []) + (byB ? ["b"] : [])
    let groups = Dictionary(grouping: rows) { "\(byA ? $0.a : 0)\(byB ? $0.b : "")" }
    var wanted: [Int: String] = [:]
    for group in groups.values {
      let filled = group.compactMap(\.v)
      let ranks = Dictionary(uniqueKeysWithValues: (-20...20).map { v in (v, filled.count { $0 > v } + 1) })
      let figures = [filled.isEmpty ? nil : filled.reduce(0, +), filled.last, filled.count]
      var sum: Int?
      for (index, row) in group.enumerated() {
        if let v = row.v { sum = (sum ?? 0) + v }
        let cells =
          [row.id, index + 1, row.v.flatMap { ranks[$0] }, index > 0 ? group[index - 1].v : nil, sum] + figures
        wanted[row.id] = cells.map { $0.map(String.init) ?? "" }.joined(separator: ",")
      }
    }
    let calls = ["row()", "rank(v)", "previous(v)", "running(v)", "sum(v)", "last(v)", "count(v)"]
    let per = keys.isEmpty ? "" : " per " + keys.joined(separator: ", ")
    flags += ["--then"] + calls.enumerated().flatMap { ["--add", "w\($0) = \($1)\(per)"] }
    let printed = run(Array(table.utf8), flags + words("--hide a,b,v,pad --to csv")).lines.dropFirst()
    #expect(printed.elementsEqual(rows.compactMap { wanted[$0.id] }), "\(flags)")
  }
}
