import Testing

@testable import TestSupport

private func rows(_ table: String, _ arguments: String...) -> [String] {
  Array(run(Array(table.utf8), arguments + ["--to", "csv"]).lines.dropFirst())
}

private func type(of values: [String]) -> Substring? {
  rows("k;v\n" + values.map { "a;\($0)\n" }.joined(), "--stats", "--columns", "v").first?.split(separator: ",")[1]
}

@Suite struct GroupingByValueTests {
  let sizes = "size,n\n1.0,3\n1,4\n1.00,5\n2,1\n"
  let instants = "at,n\n2026-03-08T06:10:00Z,1\n2026-03-08T01:10:00-05:00,2\n2026-03-08T11:50:00+05:30,4\n"

  @Test func equalNumbersAreOneKeyToEveryFeature() {
    #expect(rows(sizes, "--pivot", "size", "--aggregate", "sum(n)") == ["1,12", "2,1"])
    #expect(run(sizes, "--across size --to csv").lines == ["1,2", "3,1"])
    #expect(rows(sizes, "--frequency", "size") == ["1,3,75.00", "2,1,25.00"])
    #expect(rows(sizes, "--aggregate", "distinct(size)") == ["2"])
    #expect(rows(sizes, "--stats", "--columns", "size") == ["size,number,4,0,2,1,2,5,1.25,1"])
    #expect(screen(of: sizes, "--group-by size", size: "40x14").contains("3 rows"))
  }

  @Test func theRowsBehindAKeyAreAllThatHaveItsValue() {
    #expect(run(sizes, "--count --keys =").lines == ["3"])
    #expect(screen(of: sizes, "--pivot size", keys: "l<Enter>", size: "60x10").contains("1.00"))
    #expect(run(sizes, "--count --keys F<Enter>").lines == ["3"])
  }

  @Test func oneInstantAtTwoOffsetsIsOneKey() {
    #expect(rows(instants, "--pivot", "at", "--aggregate", "s = sum(n)", "--columns", "s") == ["3", "4"])
    #expect(rows(instants, "--pivot", "bin(at, 'hour')", "--columns", "count") == ["3"])
  }

  @Test func underAZoneLiteralsAndBinsFollowItsClocks() {
    #expect(rows(instants, "--zone", "+05:30", "--pivot", "bin(at, 'hour')") == ["2026-03-08T11:00:00+05:30,3"])
    #expect(rows(instants, "--zone", "+05:30", "--where", "at > '2026-03-08 11:45'", "--columns", "n") == ["4"])
    #expect(rows(instants, "--zone", "+05:30", "--where", "at > 2026-03-08T06:15Z", "--columns", "n") == ["4"])
  }

  @Test func valuesThatAFormatShowsAlikeStayApart() {
    let book = Book(columns: ["x": "0.0", "n": "0"], numbers: [[1.25, 1], [1.3, 2], [1.3, 3]]).bytes
    #expect(run(book, words("--pivot x --to csv")).lines == ["x,count", "1.25,1", "1.3,2"])
    #expect(run(book, words("--across x --to csv")).lines == ["1.25,1.3", "1,2"])
    #expect(run(book, words("--frequency x --to csv")).lines.dropFirst() == ["1.3,2,66.67", "1.25,1,33.33"])
  }
}

@Suite struct KindsOfValueTests {
  @Test(arguments: [
    ["007", "7", "12"], ["+4712345678", "+14155550123"], ["1.9", "1.10", "2.0"], ["2024 (Q1)", "2024 (Q2)"],
  ])
  func codesAreText(values: [String]) { #expect(type(of: values) == "text") }

  @Test(arguments: [
    ["01", "02", "12"], ["+5", "-3", "+120"], ["1.1", "1.10", "2"], ["1.9", "1.10", "4.75"], ["0", "9 (2d ago)"],
    ["0.5", "inf", "-Infinity"], ["0012.50", "0003.25"],
  ])
  func theirLookalikesAreNumbers(values: [String]) { #expect(type(of: values) == "number") }

  @Test func aCodeAfterTheSampleStillMakesItsColumnText() {
    let table = "k,zip\n" + String(repeating: "a,10115\n", count: 30_000) + "b,1067\nc,01067\n"
    #expect(rows(table, "--where", "zip = 01067", "--columns", "k") == ["c"])
    #expect(rows(table, "--aggregate", "distinct(zip)") == ["3"])
    #expect(run(table, "--aggregate sum(zip)").errors.contains("codes such as '01067'"))
    #expect(rows(table, "--type", "zip=number", "--where", "zip = 1067", "--columns", "k") == ["b", "c"])
  }

  @Test func versionsSortAsVersions() {
    #expect(rows("v,n\n1.10,1\n1.9,2\n1.2,3\n", "--sort", "v", "--columns", "n") == ["3", "2", "1"])
  }

  @Test func aMonthStaysOne() {
    let table = "month,n\nMar-26,3\nDec-25,0\nJan-26,1\n"
    #expect(rows(table, "--sort", "month", "--columns", "n") == ["0", "1", "3"])
    #expect(rows(table, "--aggregate", "min(month)") == ["2025-12"])
    #expect(run(table, "--typed --to jsonl").lines[0] == #"{"month":"2026-03","n":3}"#)
    #expect(rows("day\n2025-02-28\n2025-03-01\n2025-03-31\n2025-04-01\n", "--where", "day = 2025-03").count == 2)
  }

  @Test func infinityIsTheGreatest() {
    let table = "x,till\n0.5,2024-06-01\nInfinity,infinity\n-inf,-infinity\n2,2026-01-01\n"
    #expect(rows(table, "--sort", "x", "--columns", "x") == ["-inf", "0.5", "2", "Infinity"])
    #expect(rows(table, "--where", "till > 2025-01-01", "--columns", "x") == ["Infinity", "2"])
    #expect(rows(table, "--where", "x > 0", "--aggregate", "sum(x),median(x),max(till)") == ["Infinity,2,infinity"])
    #expect(rows(table, "--aggregate", "sum(x),min(x)") == [",-Infinity"])
    #expect(rows(table, "--add", "y = 1 / x", "--columns", "y") == ["2", "0", "0", "0.5"])
  }

  @Test func aComputedTextHasTheTypeOfItsValues() {
    let table = "k,m\na,t=900ms\nb,t=1.5s\nc,t=20s\n"
    let took = "extract(m, 't=(.*)')"
    #expect(rows(table, "--add", "t = \(took)", "--where", "t > 1s", "--columns", "k") == ["b", "c"])
    #expect(rows(table, "--where", "\(took) > 2", "--columns", "k") == ["c"])
    #expect(rows(table, "--add", "t = \(took)", "--add", "u = t * 2", "--columns", "u") == ["1.8", "3", "40"])
    #expect(rows(table, "--aggregate", "sum(\(took))") == ["22.4"])
    #expect(rows(table, "--where", "\(took) = none") == [])
    #expect(run(table, "--typed --to jsonl --columns t --add", "t = \(took)").lines[0] == #"{"t":"900ms"}"#)
  }

  @Test func theStringsOfJSONHaveTypesAndStayStrings() {
    let table = #"{"price":"-2.5","zip":"01067"}"# + "\n" + #"{"price":"10.25","zip":"10115"}"# + "\n"
    #expect(rows(table, "--aggregate", "sum(price),min(zip)") == ["7.75,01067"])
    #expect(run(table, "--to jsonl").output == table)
  }
}

@Suite struct EmptinessTests {
  let table = "k,delay,note\na,20,null\nb,0,x\nc,,\nd,,y\n"

  @Test func nullIsEmptyUnlessItIsQuoted() {
    #expect(rows(table, "--where", "delay is null", "--columns", "k") == ["c", "d"])
    #expect(rows(table, "--where", "note is not NULL", "--columns", "k") == ["a", "b", "d"])
    #expect(rows(table, "--where", "note is 'null'", "--columns", "k") == ["a"])
  }

  @Test(arguments: [
    ("delay > 15", "true,false,,"), ("delay != 0", "true,false,,"), ("not delay > 15", "false,true,,"),
    ("delay > 15 or note = y", "true,false,,true"), ("delay > 15 and note = x", "false,false,,false"),
    ("delay in (0, 1)", "false,true,,"), ("delay is empty", "false,false,true,true"),
    ("note != ''", "true,true,false,true"),
  ])
  func aTestOfAnEmptyOperandIsEmptyAsAValue(test: String, truths: String) {
    let values = rows(table, "--add", "t = \(test)", "--columns", "k,t").map { $0.dropFirst("a,".count) }
    #expect(values.joined(separator: ",") == truths)
  }

  @Test func aShareIsOfTheKnownValues() {
    #expect(rows(table, "--aggregate", "mean(delay > 15),count(delay > 15),count(delay)") == ["0.5,1,2"])
    #expect(rows(table, "--where", "not delay > 15", "--columns", "k") == ["b", "c", "d"])
  }
}

@Suite struct AmbiguityTests {
  static let table = "old;new;sum;day\nx;x;3.000,50;2025-03-01\ny;new;(12,5);2025-01-03\n"

  @Test(arguments: [
    ("old != new", ["[new]", "'new'"]), ("old in (x, NEW)", ["[new]", "'NEW'"]), ("sum > 3.000", ["3000", "3.0000"]),
    ("sum / 1.000 > 1", ["1000", "1.0000"]), ("sum = (12.5)", ["-12.5", "or 12.5"]),
    ("day = 01/03/2025", ["2025-01-03", "2025-03-01"]),
  ])
  func whatReadsTwoWaysIsRefusedWithBoth(test: String, spellings: [String]) {
    let outcome = run(Self.table, "--to csv --where", test)
    #expect(outcome.status == 2)
    for spelling in spellings { #expect(outcome.errors.contains(spelling)) }
  }

  @Test(arguments: [
    "old != [new]", "new = 'new'", "sum < 3000", "sum < 3.0000", "day = 2025-01-03", "old != A and old > x",
  ])
  func eitherSpellingIsTaken(test: String) { #expect(rows(Self.table, "--where", test, "--columns", "old") == ["y"]) }
}
