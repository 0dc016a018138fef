import Testing

@testable import TestSupport

@Suite struct PivotFlagTests {
  @Test func printsOneHeaderRowAndNoTotals() {
    #expect(
      csv(orders, "--pivot city --across status --aggregate sum(amount)") == [
        "city,open,paid", "Lagos,120.5,", "Oslo,80,2000", ",,5",
      ])
    #expect(csv(orders, "--pivot city") == ["city,count", "Lagos,1", "Oslo,3", ",1"])
  }

  @Test func namesColumnsByValueAndFigure() {
    let lines = csv(orders, "--pivot year(date) --across status --aggregate count,mean(amount) --totals")
    #expect(
      lines == [
        "year(date),open count,open mean(amount),paid count,paid mean(amount),Total count,Total mean(amount)",
        "2024,,,1,5,1,5", "2025,2,100.25,2,1000,4,550.125", "Total,2,100.25,3,668.333333333333,5,441.1",
      ])
    #expect(csv(orders, "--across city") == ["Lagos,Oslo,(empty)", "1,3,1"])
  }

  @Test func figuresAloneMakeOneRow() {
    #expect(csv(orders, "--aggregate count,max(date),distinct(city) --totals").last == "5,2025-02-03,2")
    #expect(csv(orders, "--aggregate count,sum(amount) --where id>9") == ["count,sum(amount)", "0,"])
    #expect(csv(orders, "--across city --where id>9") == ["Total", "0"])
    #expect(csv(orders, "--pivot city --where id>9") == ["city,count"])
    #expect(csv(orders, "--aggregate", "mean(amount > 100), sum(amount * 2)").last == "0.4,4411")
  }

  @Test func optionsActBeforeAndAfter() {
    let flags = "--pivot city --aggregate count,sum(twice) --where id<5 --sort sum(twice):desc --hide count"
    let lines = csv(orders, flags, "--add", "twice = amount * 2", "--having", "sum(twice) > 10 and count >= 1")
    #expect(lines == ["city,sum(twice)", "Oslo,4159.98", "Lagos,241"])
    #expect(
      csv(orders, "--pivot city --across status --sort Total:desc --having count>1") == ["city,open,paid", "Oslo,1,2"])
    #expect(run(orders, "--pivot city --count").output == "3\n")
    #expect(
      csv(orders, "--pivot", "bin(amount, 1000)", "--sort", "bin(amount, 1000):desc").suffix(2) == ["1000,1", "0,4"])
  }

  @Test func addedColumnsServeEveryOption() {
    let added = ["--add", "twice = amount * 2", "--to", "csv"]
    let print = { (flags: String) in run(Array(orders.utf8), words(flags) + added).lines }
    #expect(print("--columns id,twice --where twice>200 --sort twice:desc") == ["id,twice", "3,3999.98", "2,241"])
    #expect(print("--stats --columns twice").last?.hasPrefix("twice,number,5,0,5,0.02") ?? false)
    #expect(print("--stats --columns twice --type twice=text").last?.hasPrefix("twice,text") ?? false)
  }

  @Test func figuresAreExactAtAnySize() {
    let huge = "1" + String(repeating: "0", count: 29)
    let table = "k,v\na,\(huge)1\na,1e-20\na,-\(huge)0\nb,1e30\nb,1e-30\nb,2\nb,\(huge)2\n"
    let lines = csv(table, "--header-rows 1 --pivot k --aggregate sum(v),median(v),max(v)")
    #expect(lines[1] == "a,1.00000000000000000001,0.00000000000000000001,\(huge)1")
    let zeros = String(repeating: "0", count: 29)
    #expect(lines[2] == "b,2\(zeros)4.\(zeros)1,5\(zeros.dropLast())1,\(huge)2")
  }

  @Test func tellsOfWhatItCannotRead() {
    let table = "k,v\n" + (1...40).map { "a,\($0)\n" }.joined() + "a,tbd\nb,n/a\n"
    let outcome = run(table, "--footer-rows 0 --pivot k --aggregate sum(v),max(v),count(v) --to csv")
    #expect(outcome.lines.suffix(2) == ["a,820,40,41", "b,,,0"])
    #expect(outcome.errors.contains("v: 1 value unreadable as a number, such as 'tbd'"))
  }

  @Test func spellingsOfNothingAreOneKey() {
    #expect(csv("k,v\nNA,1\n,2\nx,3\n", "--null NA --pivot k --aggregate sum(v)") == ["k,sum(v)", "x,3", ",3"])
  }

  @Test(arguments: [
    ("--pivot ctiy", "no column named 'ctiy'; did you mean 'city'?"),
    ("--aggregate meen(amount)", "did you mean mean?"), ("--aggregate sum", "sum needs a column"),
    ("--aggregate sum(city)", "sum(city) needs numbers, and city has text"),
    ("--having id>1", "there is none"), ("--pivot city --sort amount", "no column named 'amount'"),
    ("--pivot city --columns id", "no column named 'id'"), ("--pivot city,", "keys with commas"),
  ])
  func refusesMistakes(flags: String, cause: String) {
    let outcome = run(orders, flags + " --to csv")
    #expect(outcome.status == 2 && outcome.output.isEmpty && outcome.errors.contains(cause), "\(outcome.errors)")
  }

  @Test func refusesOverTwoThousandColumns() {
    let table = { (count: Int) in "k,v\n" + (1...count).map { "a,\($0)\n" }.joined() }
    #expect(run(table(1999), "--pivot k --across v --count").output == "1\n")
    #expect(run(table(2000), "--pivot k --across v --count").errors.contains("would have 2,001 columns"))
  }

  @Test func leavesOutTheRowsThatAComparisonHasDeleted() {
    let folder = Scratch()
    let old = folder.write(orders + "6,Rome,open,1,2025-03-01\n", to: "old.csv")
    let outcome = sheetview([folder.write(orders), "--diff", old] + words("--key id --pivot status --to csv"))
    #expect(outcome.lines == ["status,count", "open,2", "paid,3"])
  }

  @Test func sectionsTakeSeveralKeysAndExpressions() {
    #expect(csv(orders, "--group-by status,city --columns id") == ["id", "2", "1", "3", "5", "4"])
    #expect(
      csv(orders, "--group-by month(date) --sort month(date):desc --columns id") == ["id", "3", "4", "5", "1", "2"])
    #expect(csv("\"a,b\",a,b\n2,1,1\n1,2,2\n", "--group-by a,b --columns a") == ["a", "2", "1"])
  }
}
