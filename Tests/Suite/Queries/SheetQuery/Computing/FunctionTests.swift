import SheetBase
import SheetPlatform
import SheetValues
import Testing

@testable import TestSupport

/// The values of `source` in the rows of a CSV table.
private func values(_ source: String, in table: String, _ flags: String = "") -> [String] {
  let outcome = run(table, flags + " --header-rows 1 --columns result --to tsv --add", "result = " + source)
  return outcome.status == 0 ? Array(outcome.lines.dropFirst()) : [outcome.errors]
}

@Suite struct FunctionTests {
  @Test(arguments: [
    ("Amount*2", "20"), ("2*Amount+qty", "23"), ("Amount/qty*3-1", "8.99999999999999"), ("-Amount*-2", "20"),
    ("unit-price*qty", "21"), ("qty*unit-price", "21"), ("Amount-qty", "99"), ("Amount -qty", "7"),
    ("2*abs(-qty)", "6"),
    ("Amount*(qty+1)/8", "5"), ("Amount%qty", "1"), ("50%*Amount", "5"), ("1e-1*Amount", "1"), ("[Amount]*2", "20"),
    ("Amount > qty*3", "true"), ("Amount*2>qty*7", "false"), ("code = qty-1", "true"),
  ])
  func signsNeedNoSpacesUnlessAColumnHasThatName(source: String, wanted: String) {
    #expect(values(source, in: "Amount,qty,unit-price,Amount-qty,code\n10,3,7,99,qty-1\n") == [wanted])
  }

  @Test func keysAndFiguresNeedNoSpaces() {
    #expect(csv("a,b\n1,2\n1,3\n", "--pivot a*10 --aggregate sum(a*b)/count") == ["a*10,sum(a*b)/count", "10,2.5"])
  }

  /// As DuckDB's `time_bucket` has them.
  @Test(arguments: [
    ("5 minutes", "2025-03-13T17:45:00"), ("15min", "2025-03-13T17:45:00"), ("second", "2025-03-13T17:47:29"),
    ("10 Seconds", "2025-03-13T17:47:20"), ("250 ms", "2025-03-13T17:47:29.75"), ("6 hours", "2025-03-13T12:00:00"),
    ("1h30m", "2025-03-13T16:30:00"), ("1.5 hours", "2025-03-13T16:30:00"), ("24 hours", "2025-03-13"),
    ("2 days", "2025-03-12"), ("2 weeks", "2025-03-10"), ("6 months", "2025-01-01"), ("5 months", "2025-01-01"),
    ("2 quarters", "2025-01-01"), ("10 years", "2020-01-01"), ("7 minutes", "2025-03-13T17:43:00"),
  ])
  func binsHaveAnyLength(length: String, wanted: String) {
    #expect(values("bin(t, '\(length)')", in: "t\n2025-03-13 17:47:29.8\n") == [wanted])
  }

  @Test(arguments: 0..<20) func aBinHoldsItsInstantAndStartsItself(seed: Int) throws {
    var dice = Dice(seed: seed)
    let milliseconds = dice.roll(1...90) * dice.pick([1, 1000, 60_000, 3_600_000])
    let period = try #require(Period("\(milliseconds) ms"))
    let moment = Moment(seconds: dice.roll(-4_000_000_000...4_000_000_000), hasTime: true)
    let start = try #require(moment.start(of: period, clockOffset: 0))
    #expect((0..<milliseconds).contains((moment.seconds - start.seconds) * 1000 - start.nanoseconds / 1_000_000))
    #expect(start.start(of: period, clockOffset: 0) == start)
  }

  @Test func shortBinsAreInstantsAndLongOnesFollowTheClock() {
    let table = "t\n2025-03-30T01:32:00+01:00\n2025-03-30T02:34:00+02:00\n2025-03-30T05:00:00+02:00\n"
    #expect(csv(table, "--pivot", "bin(t, '5 minutes')").map(\.last) == ["t", "2", "1"])
    #expect(values("bin(t, '6 hours')", in: table) == Array(repeating: "2025-03-30T00:00:00", count: 3))
    #expect(values("bin(t, '6 hours')", in: table, "--zone +09:00").last == "2025-03-30T12:00:00+09:00")
  }

  @Test func lengthsOfTimeAndTimesOfDayAreBinnedToo() {
    #expect(values("bin(took, '5 minutes')", in: "took\n1h 7m\n4m 59s\n") == ["3900", "0"])
    #expect(values("bin(at, '20 minutes')", in: "at\n09:55\n23:19\n") == ["09:40:00", "23:00:00"])
  }

  @Test(arguments: [
    ("13.03.25", "%d.%m.%y", "2025-03-13"), ("20250313", "%Y%m%d", "2025-03-13"), ("2024 60", "%Y %j", "2024-02-29"),
    ("13/Mar/2025:17:47:29 +0100", "%d/%b/%Y:%T %z", "2025-03-13T17:47:29+01:00"), ("März 2025", "%B %Y", "2025-03"),
    ("Thu 3/4/25 12:05 am", "%a %D %I:%M %p", "2025-03-04T00:05:00"), ("7h05", "%Hh%M", "07:05:00"),
    ("2025-03-13_01.02.03.25Z", "%F_%H.%M.%S.%f%z", "2025-03-13T01:02:03.25"), ("86400", "%s", "1970-01-02T00:00:00"),
    ("30.02.2025", "%d.%m.%Y", ""), ("1.2.2025 x", "%d.%m.%Y", ""), ("2025 366", "%Y %j", ""),
  ])
  func datesAreReadByAPattern(text: String, pattern: String, wanted: String) {
    #expect(values("concat('<', date(t, '\(pattern)'))", in: "t,n\n\(text),1\n") == ["<" + wanted])
  }

  @Test func aTextThatAPatternDoesNotFitIsNamed() {
    #expect(run("t\nsoon\n", "--add", "d = date(t, '%Y')").errors.contains("such as 'soon' are unreadable as a date"))
  }

  @Test(arguments: [
    ("date(epoch)", "2025-03-13T17:47:29"), ("date(at)", "2025-03-13"), ("date('2025-03-01') + 1", "2025-03-02"),
    ("date(concat('2025-03-01', ' ', '10:00'))", "2025-03-01T10:00:00"), ("number(code) + 1", "8"),
    ("text(price)", "$1.50"), ("split(path, '/', 2)", "b"), ("split(path, '/', -1)", "d"),
    ("split(path, '//', 2)", "d"),
    ("concat('<', split(path, '/', 5), split(path, '/', -5), split(path, '/', 3))", "<"),
    ("split(path, '', 1)", "a/b//d"),
  ])
  func conversionsAndParts(source: String, wanted: String) {
    let table = "epoch,at,code,price,path\n1741888049,2025-03-13 17:47,007,$1.50,a/b//d\n"
    #expect(values(source, in: table) == [wanted])
  }

  @Test func aTextStaysText() {
    #expect(csv("n\n1\n1.0\n", "--pivot text(n)") == ["text(n),count", "1,1", "1.0,1"])
    #expect(run("n\n1\n2\n", "--aggregate sum(text(n))").errors.contains("needs numbers"))
  }

  @Test func todayIsTheMachinesOrTheZones() {
    let before = Machine.today
    let days = Int(values("today() - 1970-01-01", in: "n\n1\n")[0]) ?? 0
    #expect((before...Machine.today).contains(days))
    let apart = ["-12:00", "+14:00"].map { values("today()", in: "n\n1\n", "--zone=" + $0)[0] }
    #expect(apart[0] < apart[1])
  }

  @Test func theLengthOfAListIsItsCount() throws {
    let lines = [#"[1,2,3]"#, "[]", #"["a,\"b",[1,2],{"c":1,"d":2}]"#, #""[1,2]""#, "null"].map { "{\"v\":\($0)}\n" }
    let flags = "--format jsonl --columns n --add n=length(v)"
    #expect(csv(lines.joined(), flags).prefix(5) == ["n", "3", "0", "3", "5"])
    let table = try Session(lines.joined(), flags).viewer.result.table
    #expect((0..<5).map { table.row(at: $0)?[1] } == ["3", "0", "3", "5", ""])
  }

  @Test func sqlHasTheNewFunctions() {
    let query = "select bin(t, '5 minutes') a, split(p, '/', 2) b, typeof(text(n)) c, today() > t d from t"
    #expect(csv("t,p,n\n2025-03-13 17:47,x/y,5\n", "--sql", query) == ["a,b,c,d", "2025-03-13 17:45:00,y,text,1"])
  }

  @Test(
    arguments: [
      ("qyt", "qty"), ("amout", "amount"), ("delay", "dep_delay"), ("p95", nil), ("x", nil), ("revenue", nil),
    ] as [(String, String?)])
  func onlyANearNameIsSuggested(typed: String, wanted: String?) {
    #expect(typed.nearest(among: ["sum", "qty", "amount", "dep_delay", "y"]) == wanted)
  }
}
