import Testing

@testable import TestSupport

private func answer(_ arguments: [String]) -> [String] {
  let outcome = sheetview(arguments + ["--to", "csv"])
  #expect(outcome.status == 0, "\(arguments): \(outcome.errors)")
  return Array(outcome.lines.dropFirst())
}

/// The same test as an expression and in SQL.
private func test(_ dice: inout Dice) -> (expression: String, sql: String) {
  let amount = TypedTable.decimal(dice.pick([0, 150, 250_050]), places: 2)
  let day = TypedTable.date(TypedTable.firstDay + dice.roll(0...70))
  let instant = TypedTable.instant(
    (TypedTable.firstDay + 8) * 1440 + dice.roll(0...24) * 20 + 1, offset: dice.pick([0, 7200, -19800]))
  let sign = dice.pick(["<", "<=", "=", ">", ">="])
  return dice.pick([
    ("amount \(sign) \(amount)", "amount \(sign) \(amount)"), ("day \(sign) \(day)", "day \(sign) '\(day)'"),
    ("at \(sign) \(instant)", "at \(sign) '\(instant)'"),
    ("at \(sign) \(instant)", "coalesce(at, null) \(sign) '\(instant)'"),
    ("rate \(sign) 5%", "rate \(sign) 0.05"), ("id / 4 \(sign) 2.5", "id / 4 \(sign) 2.5"),
    ("amount * rate \(sign) 100", "amount * rate \(sign) 100"), ("ok", "ok"), ("ok = false", "ok = false"),
    ("day + 10 \(sign) \(day)", "day + 10 \(sign) '\(day)'"), ("month(day) = 4", "month(day) = 4"),
    ("city ~ '^[OL]'", "city regexp '^[OL]'"), ("zip = 01067", "zip = '01067'"), ("at is null", "at is null"),
  ])
}

@Test(arguments: 1...10) func aQueryAgreesWithAFilterAndAPivot(seed: Int) {
  var dice = Dice(seed: seed)
  let folder = Scratch()
  // A query on one database alone is SQLite's, so that file is read after another step.
  for path in TypedTable(&dice).save(in: folder, &dice) {
    let start = [path] + (path.hasSuffix(".db") ? ["--where", "id > 0", "--then"] : [])
    for _ in 0..<4 {
      let (expression, sql) = test(&dice)
      let ids = answer([path, "--where", expression, "--columns", "id"])
      #expect(answer(start + ["--sql", "select id from t where \(sql) order by id"]) == ids, "\(path): \(sql)")
    }
    let key = dice.pick(["amount", "rate", "day", "at", "ok", "bin(at, 'hour')", "month(day)"])
    let figures = ["sum(amount)", "median(amount)", "percentile(rate, 90)", "count(day)", "max(amount)"]
    let names = figures.indices.map { "f\($0)" }
    let named = zip(names, figures).map { "\($0) = \($1)" }.joined(separator: ",")
    let pivot = answer([path, "--pivot", key, "--aggregate", named, "--columns", names.joined(separator: ",")])
    let query = "select \(figures.joined(separator: ", ")) from t group by \(key) order by \(key) nulls last"
    let numbers = { (lines: [String]) in
      lines.map { $0.split(separator: ",", omittingEmptySubsequences: false).map { Double($0) } }
    }
    #expect(numbers(answer(start + ["--sql", query])) == numbers(pivot), "\(path): \(query)")
    let sorted = dice.pick(["at", "day", "amount"])
    let ids = answer([path, "--sort", sorted, "--columns", "id"])
    #expect(
      answer(start + ["--sql", "select id from t order by \(sorted) nulls last, id"]) == ids, "\(path): \(sorted)")
  }
}

private let sales = """
  id,ordered,shipped,month,returned,amount
  1,2025-01-05,2025-01-09,Jan-25,Yes,0.1
  2,2025-02-01,2025-02-02,Feb-25,No,0.2
  3,2025-03-10,2025-03-20,Feb-25,yes,7

  """

@Test(arguments: [
  ("select 7 / 2, cast(7 / 2 as integer), 7 % 2, 6 / 2, 1 / 0", "3.5,3,1,3,"),
  ("select sum(amount * 3) from t where id < 3", "0.9"),
  ("select max(shipped - ordered), max(ordered) - min(ordered) from t", "10,64"),
  ("select ordered + 30 from t limit 1", "2025-02-04"),
  ("select sum(returned), count(distinct returned) from t", "2,2"), ("select count(*) from t where returned", "2"),
  ("select count(*) from t where not returned or returned = true", "3"),
  ("select count(*) from t where month = '2025-02'", "2"),
  ("select count(*) from t where ordered >= '20250201T000000Z'", "2"),
  ("select median(amount), year(min(ordered)) from t", "0.2,2025"),
  ("select count(*) from t a join t b on a.month = b.ordered", "2"),
  ("select first(id), last(id), stdev(id) from t", "1,3,1"),
  ("with s as (select ordered d from t) select max(d) - min(d) from s", "64"),
  ("select m from (select median(id) over (order by id rows 1 preceding) m from t) limit 1 offset 2", "2.5"),
  ("select case when id / 2 > 1 then 'a/b' else -id end /* 1/2 */ from t order by id desc limit 1", "a/b"),
])
func aQueryGoesByValues(query: String, line: String) {
  #expect(csv(sales, "--sql", query).last == line)
}

@Test func aTypeDoesNotDependOnTheFirstRows() {
  let codes = "n\n" + String(repeating: "1234567\n", count: 20_000) + "007\n"
  #expect(csv(codes, "--sql", "select min(n), typeof(min(n)) from t").last == "007,text")
}

@Test func emptyTextAndNestedValuesComeThrough() {
  let records = #"{"s":"","l":[1,2],"o":{"a":1}}"# + "\n" + #"{"s":null,"l":[],"o":{"a":2}}"# + "\n"
  #expect(run(records, "--to jsonl --sql", "select * from t").output == records)
  #expect(csv(records, "--sql", "select count(s) from t").last == "1")
}

@Test func aQueryCanBeExplained() {
  #expect(run(sales, "--sql", "explain query plan select * from t").output.contains("SCAN t"))
  #expect(run(sales, "--sql", "explain delete from t").errors.contains("can only read"))
}

@Test func aQueryOnOneDatabaseIsSQLites() {
  let folder = Scratch()
  let path = folder.database("create table a(n); insert into a values (7);")
  #expect(answer([path, "--sql", "select n / 2 from a"]) == ["3"])
}

@Test func tabCompletesTheColumnsOfAQuery() throws {
  let session = try Session(sales)
  try session.type(":sql select max(ship<Tab>) latest from t<Enter>")
  #expect(session.text.contains("2025-03-20"))
  #expect(session.text.contains("latest"))
}
