import SheetOptions
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

/// Questions whose plain reading and whose meaning may differ: each gets the meaning or a refusal.
@Suite struct MeaningTests {
  private let log: String = """
    ts,ms
    2025-03-01T09:59:59.900Z,1
    2025-03-01T10:00:00Z,2
    2025-03-02T10:30:15+05:30,4
    2025-03-02T11:00:01Z,8

    """
  private let bank: String = "ref;Soll;Haben\na;2.717,37;\nb;;3.500,00\nc;4.000,10;\nd;2,50;\n"
  private let sales: String = """
    ordered,shipped,discount,returned
    01/30/2025,02/01/2025,10%,No
    11/03/2024,11/07/2024,0%,Yes
    12/05/2025,12/13/2025,5%,No

    """

  private func count(_ table: String, where test: String) -> String { run(table, "--count --where", test).output }

  /// The 2nd of February and of April 2025, and the 20th of March.
  private func book(datesShownAs format: String) -> [UInt8] {
    let rows = [45690, 45749, 45736].map { #"<row><c s="2"><v>\#($0)</v></c></row>"# }
    var book = Book(rows: #"<row><c t="str"><v>d</v></c></row>"# + rows.joined())
    book.parts["xl/styles.xml"]?.replace("#,##0.00 [$€-407]", with: format)
    return book.bytes
  }

  @Test(arguments: [
    ("dd/mm/yyyy", "d >= 01/03/2025", "2"), ("mm/dd/yyyy", "d >= 01/03/2025", "3"),
    ("dd/mm/yyyy", "d >= 21/03/2025", "1"), ("dd/mm/yyyy", "d >= 03/21/2025", "1"),
    ("dd/mm/yyyy", "d in (02/04/2025)", "1"), ("dd/mm/yyyy", "d + 1 = 03/04/2025", "1"),
    ("yyyy-mm-dd", "d >= 21/03/2025", "1"), ("yyyy-mm-dd", "d = 02/02/2025", "1"),
  ])
  func aDateIsReadAsItsColumnIsShown(format: String, test: String, count: String) {
    #expect(run(book(datesShownAs: format), ["--count", "--where", test]).lines == [count])
  }

  @Test func aDateThatNothingExplainsIsRefused() {
    let outcome = run(log, "--count --where", "ts >= 02/03/2025")
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("write 2025-02-03 or 2025-03-02"))
    #expect(run(log, "--date-order dmy --count --where", "ts >= 02/03/2025").lines == ["2"])
    let days = "d\n13/01/2025\n02/03/2025\n"
    #expect(csv(days, "--pivot d --having", "d > 01/02/2025") == ["d,count", "02/03/2025,1"])
  }

  @Test(arguments: [
    ("ts between 10:00 and 11:00", 2), ("ts > 10:00", 2), ("ts < 10:00", 1), ("ts != 10:00", 3),
    ("ts in (10:00, 10:30:15)", 2), ("ts in (10:00, 2025-03-02)", 3), ("minute(ts) = 30", 1),
  ])
  func aTimeComparesTheTimeOfDay(test: String, expected: Int) { #expect(count(log, where: test) == "\(expected)\n") }

  @Test func aPointBesideDecimalCommasIsRefused() {
    let outcome = run(bank, "--count --where", "Soll > 3.000")
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("write 3000 or 3.0000"))
    for literal in ["3000", "3.5", "1234.567", "0.125", "3.000,00"] {
      #expect(run(bank, "--count --where", "Soll > \(literal)").errors == "")
    }
  }

  @Test func parenthesesBesideAccountsAreRefused() {
    let accounts = "v\n(508.27)\n12.00\n"
    #expect(run(accounts, "--where", "v = (508.27)").errors.contains("write -508.27"))
    #expect(run(accounts, "--where", "v = 508.27").errors == "")
    #expect(run(log, "--where", "ms = (2)").errors == "")
  }

  @Test(arguments: [
    ("select * from t where ordered >= '06/01/2025'", "ISO 8601"), ("select ordered * 2 from t", "julianday(x)"),
  ])
  func whatSQLiteWouldGetWrongIsRefused(query: String, wayOut: String) {
    let outcome = run(sales, "--sql", query)
    #expect(outcome.status == 2)
    #expect(outcome.output == "")
    #expect(outcome.errors.contains(wayOut))
  }

  @Test func aNameThatTheQueryGivesAnewIsNotRefused() {
    let query = "select max(ordered) - min(ordered) n from (select julianday(ordered) as ordered from t)"
    #expect(csv(sales, "--sql", query) == ["n", "397"])
  }

  @Test func aFractionBesidePercentsIsReadAsTheyAreSpelled() {
    let outcome = run(sales, "--count --where", "discount > 0.1")
    #expect(outcome.lines == ["2"])
    #expect(outcome.errors.contains("0.1 is taken as 0.1%"))
  }

  @Test(arguments: [
    ("--where", "discount > 0"), ("--where", "discount > 0.5%"), ("--where", "discount > 5"),
    ("--add", "x = discount / 100"), ("--sql", "select * from t"), ("--sql", "select discount / 100.0 from t"),
    ("--sql", "select julianday(shipped) - julianday(ordered), date(ordered, '-1 day') from t -- ordered - 1"),
    ("--sql", "select returned, count(*) from t where ordered >= '2025-06' and returned = 'No' group by returned"),
    ("--sql", "select sum(returned = 'Yes'), 'where returned' from t order by returned"),
  ])
  func whatIsAskedRightlyGetsNone(flag: String, text: String) { #expect(run(sales, flag, text).errors == "") }

  @Test func everyStepSeesAMergedLabelInEachOfItsRows() {
    let merged = Book(["region,n", "North,1", ",2", "South,4"], after: Book.merges("A2:A3")).bytes
    let spelled = Book(["region,n", "North,1", "North,2", "South,4"]).bytes
    let questions = [
      ["--pivot=region"], ["--across=upper(region)"], ["--aggregate=count(region)"], ["--frequency=region"],
      ["--where=region = North", "--sort=n:desc"], ["--stats"], ["--sql=select region, sum(n) from t group by 1"],
      ["--group-by=region"], ["--unique=region"],
    ]
    for flags in questions {
      let outcome = run(merged, flags + ["--to=csv"])
      #expect(outcome.output == run(spelled, flags + ["--to=csv"]).output && outcome.errors == "", "\(flags)")
    }
    #expect(run(merged, ["--raw", "--where=A = North", "--count"]).lines == ["1"])
  }

  @Test func aFigureGoesByItsName() {
    let named = "--aggregate=n = count, [all parts] = sum(if(qty = 6, 0, qty))"
    let flags = "--pivot aisle --sort n"
    #expect(csv(stock, flags, named) == ["aisle,n,all parts", "B,2,11", "A,3,315"])
    #expect(csv(stock, flags, named, "--having=[all parts] > 20 and n > 1").dropFirst() == ["A,3,315"])
    #expect(csv(stock, flags, named, "--across=part", "--having=[all parts] > 20").count == 2)
    #expect(csv(stock, "--pivot aisle", "--aggregate=q = sum(qty)", "--having=sum(qty) < 20") == ["aisle,q", "B,17"])
    #expect(run(stock, flags, named, "--plot=all parts", "--shade=n").status == 0)
    #expect(run(stock, "--pivot aisle --aggregate aisle=count").errors.contains("named 'aisle' already"))
    #expect(screen(of: stock, "--group-by aisle --aggregate parts=sum(qty)", size: "60x16").contains("parts: 315"))
  }

  @Test func aFigureKeepsItsNameUnderAnotherFunction() throws {
    let session = try Session(stock, "--pivot aisle --aggregate q=sum(qty) --sort q --shade q --having q>1")
    let options = try session.type(":next-function<Enter>").viewer.window.options
    #expect(options.flags == "--sort q --pivot aisle --aggregate q = mean(qty) --having q>1 --shade q")
  }

  @Test func hoursAreThoseOfTheOneClockOfAColumn() {
    let india = "ts\n2025-03-02T10:15:00+05:30\n2025-03-02T10:45:00+05:30\n"
    #expect(csv(india, "--pivot", "bin(ts, 'hour')").dropFirst() == ["2025-03-02T10:00:00+05:30,2"])
  }

  @Test func timesGoIntoHoursAndMinutes() throws {
    let hours = ["2025-03-01T09:00:00", "2025-03-01T10:00:00", "2025-03-02T10:30:00+05:30", "2025-03-02T11:00:00"]
    #expect(Array(csv(log, "--columns h --add", "h = bin(ts, 'hour')").dropFirst()) == hours)
    #expect(csv(log, "--columns m --add", "m = bin(ts, 'minute')")[1] == "2025-03-01T09:59:00")
    #expect(try Session(log).type("DDDD").viewer.window.options.steps.sort?.sections == "bin(ts, 'hour')")
    #expect(try Session(sales).type("DDDD").viewer.window.options.steps.sort?.sections == "bin(ordered, 'month')")
  }

  @Test(arguments: [
    "time\n1740823200\n1740823200250\n1740823200.5\n",
    "{\"time\":1740823200}\n{\"time\":1740823200250}\n{\"time\":1740823200.5}\n",
  ])
  func epochsAreDatesWhereTheUserSaysSo(table: String) {
    let moments = ["2025-03-01T10:00:00", "2025-03-01T10:00:00.25", "2025-03-01T10:00:00.5"]
    #expect(Array(csv(table, "--type time=date --columns t --add", "t = time + 0").dropFirst()) == moments)
    #expect(run(table, "--type time=date --count --where", "time = 2025-03-01 and time > 10:00").lines == ["2"])
    #expect(csv(table, "--type time=date --sql", "select min(time) m from t") == ["m", "2025-03-01 10:00:00"])
  }

  @Test func aStrayNumberAmongDatesIsNoEpoch() {
    #expect(run("d\n2025-03-01\n2025-03-02\n1740823200\n", "--sort d").errors.contains("unreadable"))
  }

  @Test func operandsThatNeverMeetGetAWarning() {
    #expect(run(bank, "--add", "n = Haben - Soll").errors.contains("coalesce(Soll, 0)"))
    #expect(run(bank, "--add", "n = coalesce(Haben, 0) - coalesce(Soll, 0)").errors == "")
    #expect(run(bank + "e;1,00;2,00\n", "--add", "n = Haben - Soll").errors == "")
  }

  @Test func theLastPartOfADottedNameSuggestsIt() {
    let lines = #"{"ts": 1, "http": {"status": 500}}"# + "\n" + #"{"ts": 2, "http": {"status": 200}}"# + "\n"
    #expect(run(lines, "--where", "status = 500").errors.contains("did you mean 'http.status'?"))
    #expect(run(lines, "--sql", "select status from t").errors.contains("http.status"))
  }
}
