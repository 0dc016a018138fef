import SheetBase
import Testing

@testable import TestSupport

private func chain(_ table: String, _ arguments: String...) -> [String] {
  let outcome = run(Array(table.utf8), arguments + ["--to", "csv"])
  return outcome.status == 2 ? [outcome.errors] : outcome.lines
}

@Suite struct ChainTests {
  @Test func filterPivotRatioFilterAndQuery() {
    let lines = chain(
      stock, "--where", "qty < 100", "--pivot", "aisle", "--aggregate", "sum(qty),count", "--then", "--add",
      "each = sum(qty) / count", "--where", "each > 10", "--then", "--sql", "select aisle, each * 2 as twice from t")
    #expect(lines == ["aisle,twice", "A,115"])
  }

  @Test func theFilesKeepTheirNamesBesideTheResult() {
    let folder = Scratch()
    let query =
      "select (select count(*) from t) as kept, (select count(*) from stock) as whole, count(*) as n from orders"
    let files = [folder.write(stock, to: "stock.csv"), folder.write(orders, to: "orders.csv")]
    #expect(sheetview(files + words("--where qty>50 --then --to csv --sql") + [query]).lines.last == "2,5,5")
  }

  @Test func theResultIsTEvenWhereADatabaseHasOne() {
    let folder = Scratch()
    let path = folder.database("create table t (n); insert into t values (1), (2), (3);")
    let query = "select sum(n), (select sum(n) from main.t) from t"
    #expect(sheetview([path] + words("--where n>1 --then --to csv --sql") + [query]).lines.last == "5,6")
  }

  @Test func aPivotsTotalsCanBeNamedButAreNotAmongAllItsColumns() {
    let pivot = "--pivot status --across city --where city!='' --then"
    #expect(csv(orders, pivot, "--sql", "select * from t") == ["status,Lagos,Oslo", "open,1,1", "paid,,2"])
    #expect(csv(orders, pivot, "--sql", "select sum(Total) as n from t") == ["n", "4"])
    #expect(
      csv(orders, pivot, "--add", "part = Oslo / count") == ["status,Lagos,Oslo,part", "open,1,1,0.5", "paid,,2,1"])
    #expect(csv(orders, pivot + " --totals --hide Lagos --then").last == "Total,3,4")
  }

  @Test func aComparisonTakesTheResultSoFar() {
    let folder = Scratch()
    let old = folder.write("aisle,sum(qty)\nB,17\nA,300\n", to: "old.csv")
    let outcome = run(stock, "--pivot aisle --aggregate sum(qty) --sort aisle:desc --then --to csv --diff", old)
    #expect(outcome.lines.dropFirst() == ["update,A,3,2,sum(qty),300,315"])
    #expect(outcome.status == 1)
    withExtendedLifetime(folder) {}
  }

  @Test func aQueryLeavesOutTheRowsThatAComparisonFindsDeleted() {
    let folder = Scratch()
    let old = folder.write(stock + "pin,A,1000,0.01\n", to: "old.csv")
    #expect(csv(stock, "--diff", old, "--then", "--sql", "select sum(qty) from t").last == "332")
    withExtendedLifetime(folder) {}
  }

  @Test func aTypeGoesToWhicheverTableHasItsColumn() {
    let flags = "--type n=text --type m=text --sort n --then --sort m:desc --sql"
    let query = "select n, length(n) * 5 as m from t"
    #expect(csv("n\n9\n1.50\n1.6\n", flags, query) == ["n,m", "1.50,20", "1.6,15", "9,5"])
    #expect(run("n\n1\n", "--type gone=text --sort n --then --sql", "select n from t").errors.contains("'gone'"))
  }

  @Test func aHiddenColumnIsGoneForTheNextStage() {
    #expect(run(stock, "--hide qty --then --where qty>1").errors.contains("no column named 'qty'"))
    #expect(csv(stock, "--hide qty --then --filter 200").count == 1)
    #expect(csv(stock, "--columns qty,part --then --where A>100") == ["qty,part", "200,nut"])
  }

  @Test func figuresAndFrequenciesAreOfTheLastStage() {
    #expect(run(stock, "--pivot aisle --then --where count>2 --count").output == "1\n")
    #expect(csv(stock, "--sort qty --then --sql", "select aisle from t limit 2", "--frequency", "aisle").count == 2)
  }

  @Test func nullsAndNestingSurviveASortAndAChoiceOfColumns() {
    let json = "{\"k\":2,\"o\":{\"a\":null},\"s\":\"\",\"x\":0}\n{\"k\":1,\"o\":{\"a\":[1]},\"s\":null,\"x\":0}\n"
    #expect(
      run(json, "--sort k --hide x --then --sort s --to jsonl").lines
        == run(json, "--sort k --hide x --to jsonl").lines)
  }

  @Test(arguments: ["samples/report.xlsx", "samples/bank.csv", "samples/timetable.csv"] + parquetFiles)
  func endingAStageChangesNothingInAnyFormat(file: String) {
    func printed(_ flags: String, _ more: String...) -> [String] {
      let outcome = sheetview([projectRoot + "/" + file] + words("--to jsonl " + flags) + more)
      #expect(outcome.status == 0, "\(outcome.errors)")
      return outcome.lines
    }
    #expect(
      printed("--filter 1 --then --sort @1:desc --columns @2,@1 --then")
        == printed("--filter 1 --sort @1:desc --columns @2,@1"))
    #expect(printed("--sort @1:desc --then --sort @2") == printed("--sort @2,@1:desc"))
    let count = printed("--filter 1 --aggregate n=count")
    #expect(printed("--filter 1 --then --sql", "select count(*) as n from t").map(digits) == count.map(digits))
  }
}

private func digits(_ line: String) -> String { line.filter(\.isNumber) }

private let parquetFiles: [String] = ["types", "nested", "counted-duckdb"].map { "Tests/Parquet/\($0).parquet" }
