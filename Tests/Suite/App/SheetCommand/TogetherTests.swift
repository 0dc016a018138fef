import Testing

@testable import SheetViewer
@testable import TestSupport

/// A log whose last record, far past the sample, has a key of its own.
private let lateLog =
  String(
    repeating: #"{"level":"info","v":1,"pad":"................................................"}"# + "\n", count: 9000)
  + #"{"level":"error","v":2,"code":7}"# + "\n"

@Test func aFilterOnAKeyThatALogHasYetToWriteAppliesOnceItComes() throws {
  let session = try Session(#"{"level":"info"}"# + "\n", "--follow --where status>=500", isLive: true)
  session.folder.append(#"{"status":503}"# + "\n" + #"{"status":60}"# + "\n")
  try session.wait(for: "1 of 3 rows")
}

@Test func statisticsChartsAndPromptsSeeALateKey() throws {
  #expect(try Session(lateLog).type("I").text.contains("code"))
  #expect(run(lateLog, "--plot code").output.contains("code: 1 value"))
  #expect(run(lateLog, "--shade code --dump-screen").status == 0)
  #expect(try Session(lateLog).type(":where code = 7<Enter>").status.contains("1 of 9,001 rows"))
}

@Test func anObjectsNameStandsForItsColumnsAndTwinKeysAreNamed() {
  #expect(csv(#"{"id":1,"to":{"city":"Oslo","zip":5}}"#, "--columns to") == ["to.city,to.zip", "Oslo,5"])
  let twins = #"{"log.level":"info"}"# + "\n" + #"{"log":{"level":"error"}}"# + "\n"
  #expect(run(twins, "--count").errors.contains("the second is 'log.level_2'"))
}

@Test func numbersThatAreDeclaredAsTextAreNamedWhereTheyAreSorted() {
  let outcome = run(stock, "--sort p --to csv --sql", "select cast(price as text) as p from t")
  #expect(outcome.errors.contains("p: sorted and compared as text"))
}

@Test func aCodeKeepsItsZerosInSQL() {
  let table = "zip,month\n01067,03\n1067,11\n"
  let query = "select zip, month from t where zip = '01067'"
  #expect(csv(table, "--sql", query) == ["zip,month", "01067,3"])
  #expect(run(table, "--sql", query).errors == "")
  #expect(csv(table, "--type zip=number --sql", query).count == 3)
}

@Test func whatMightMisleadIsSaid() throws {
  let folder = Scratch()
  #expect(
    run(stock, "--diff", folder.write(stock), "--sql", "select * from t").errors.contains(
      "the query is not run on that"))
  #expect(
    run(stock, "--pivot aisle,part --aggregate mean(qty) --plot mean(qty) --against aisle").errors.contains(
      "no sums or counts"))
  #expect(try Session(stock, "--pivot aisle").type("ex = qty * 2<Enter>").status.contains("behind the pivot"))
}

@Test func aPivotsTotalsAreWholeAndAreNotAddedToItsFigures() throws {
  let session = try Session("k,s\na,x\na,y\nb,x\n", "--pivot k --across s")
  #expect(session.text.contains("│ Total ║"))
  #expect(try session.type("<C-a>").status.contains("sum 3 "))
}

@Test func theCommandLineIsThatOfTheViewOnScreen() throws {
  #expect(try Session(stock, "--pivot aisle").type("<Enter>:command<Enter>").copied?.contains("--where") ?? false)
  let session = try Session(stock).type("&qty > 20<Enter>:sql select 1 as n<Enter>")
  #expect(session.viewer.options.arguments == ["--where", "qty > 20", "--then", "--sql", "select 1 as n"])
}

@Test func theRowsBehindAFigureSayWhenTheyAreOutOfDate() throws {
  let session = try Session(stock, "--watch --pivot aisle", isLive: true).type("<Enter>")
  session.folder.write(stock + "pin,A,1,0.01\n")
  try session.wait(for: "old version")
}

@Test func aWorkbooksSumsHaveFifteenDigits() {
  let book = Book(["*n", "0.0199999999999818", "59978.96"]).bytes
  let sums = [["--aggregate=sum(n)"], ["--stats"]].map { run(book, $0 + ["--to=csv"]).output }
  #expect(sums.allSatisfy { $0.contains("59978.98") && !$0.contains("59978.979") }, "\(sums)")
}
