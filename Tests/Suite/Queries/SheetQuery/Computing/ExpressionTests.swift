import SheetQuery
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

/// The text of `source` in each row of `table`.
func computed(_ source: String, in table: any Table) throws -> [String] {
  let wide = try table.adding("[result] = " + source)
  return (0..<wide.extent.rows).map { wide.row(at: $0)![wide.addedColumns[0].index] }
}

extension Table {
  func adding(_ definitions: String...) throws -> ComputedTable {
    try ComputedTable(self, adding: definitions.map(ColumnDefinition.init), matching: .init(), WorkHandle())
  }

  /// The indexes of the rows that pass.
  func rows(where source: String) throws -> [Int] {
    let kept = try applying(["--where", source])
    return (0..<kept.count).map(kept.rowIndex)
  }
}

private let order = MemoryTable(
  columns: [
    ("price", .number), ("qty", .number), ("time-taken", .number), ("on", ValueType(.date)),
    ("at", ValueType(.date)), ("ship to", .text), ("zip", .number), ("paid", ValueType(.boolean)), ("gap", .number),
  ],
  rows: [["$1,200.50", "3", "7", "2024-02-29", "2024-03-03 18:00", " Zürich Süd ", "007", "yes", ""]])

@Test(arguments: [
  ("price * qty", "3601.5"), ("0.1 + 0.2", "0.3"), ("1 + 2 * 3 - 4", "3"), ("(1 + 2) * 3", "9"), ("8 / 2 / 2", "2"),
  ("2 / 3", "0.666666666666667"), ("-1 / 3000", "-0.000333333333333333"), ("1e20 / 3", "33333333333333300000"),
  ("time-taken - qty", "4"), ("-qty", "-3"), ("-(qty + 1)", "-4"), ("- -3", "3"), ("-[qty] * -2", "6"),
  ("7.5 % 2", "1.5"), ("-7 % 3", "-1"), ("7 % -3", "1"), ("qty / 0", ""), ("qty % 0", ""), ("gap + 1", ""),
  ("99999999999999999999 * 99999999999999999999", "9999999999999999999800000000000000000001"),
  ("1e40 + 0.5", "10000000000000000000000000000000000000000.5"), ("0 * -1.5", "0"),
  ("abs(-2.50)", "2.5"), ("round(2.5)", "3"), ("round(-2.5)", "-3"), ("round(1.005, 2)", "1.01"),
  ("round(1250, -2)", "1300"), ("round(-0.4)", "0"), ("round(1.5, 0.5)", ""), ("round(1.5, 99999999)", "1.5"),
  ("floor(-1.5)", "-2"), ("ceil(-1.5)", "-1"), ("ceil(1.01)", "2"), ("bin(-1, 10)", "-10"), ("bin(1.3, 0.25)", "1.25"),
  ("bin(1, 0)", ""), ("ROUND (price)", "1201"),
])
func arithmeticIsExact(source: String, wanted: String) throws {
  #expect(try computed(source, in: order) == [wanted])
}

@Test(arguments: [
  ("on + 1", "2024-03-01"), ("366 + on", "2025-03-01"), ("on - 60", "2023-12-31"), ("on + 0.5", "2024-02-29T12:00:00"),
  ("2025-03-01 - on", "366"), ("at - on", "3.75"), ("on - '2024-02-01'", "28"),
  ("on + (at - on)", "2024-03-03T18:00:00"),
  ("on + 1e7", ""), ("on + 1e40", ""), ("year(on)", "2024"), ("quarter(on)", "1"), ("month(at)", "3"),
  ("day(on)", "29"), ("hour(at)", "18"), ("hour(on)", "0"), ("weekday(at)", "7"), ("weekday(at + 1)", "1"),
  ("bin(at, 'year')", "2024-01-01"), ("bin(at + 90, 'quarter')", "2024-04-01"), ("bin(at, 'month')", "2024-03-01"),
  ("bin(at, 'week')", "2024-02-26"), ("bin(at, 'Day')", "2024-03-03"), ("year('12:30')", ""),
  ("'23:00' + 0.125", "02:00:00"), ("day('2025-03-01T23:30:00-05:00')", "1"), ("'12:00' - on", ""),
])
func datesAreCountedInDays(source: String, wanted: String) throws {
  #expect(try computed(source, in: order) == [wanted])
}

@Test(arguments: [
  ("upper([ship to])", " ZÜRICH SÜD "), ("lower('AbÉ')", "abé"), ("upper('a-z')", "A-Z"),
  ("length(trim([ship to]))", "10"), ("length('e\u{301}東')", "2"), ("length(gap)", ""), ("length(zip)", "3"),
  ("concat(zip, '-', qty * 1.50, gap, on + 1)", "007-4.52024-03-01"), ("zip", "007"),
  ("replace('aaab', 'aa', '-')", "-ab"), ("replace('ab', '', 'x')", "ab"), ("replace(price, ',', '')", "$1200.50"),
  ("extract([ship to], ' (\\w+)')", "Süd"), ("extract('AB cd', '[a-z]+')", "cd"), ("extract('b', '(a)|b')", ""),
  ("extract('ab', '(a)(b)')", "a"), ("extract(zip, 'x')", ""),
  ("if(qty > 2, 'many', 'few')", "many"), ("if(qty = 3, 1, 2)", "1"), ("if(gap is empty,on,at)", "2024-02-29"),
  ("if(not paid, price, '')", ""), ("if(paid, 0, 'none')", "0"), ("if(qty in (1,3), true, false)", "true"),
  ("coalesce(gap, price)", "1200.5"), ("coalesce(gap, 'none')", "none"),
  ("coalesce(on + gap, '2020-01-01') + 1", "2020-01-02"),
  ("qty * 2 > 5 and paid", "true"), ("gap > 0", ""),
])
func functionsOfTextAndChoices(source: String, wanted: String) throws {
  #expect(try computed(source, in: order) == [wanted])
}

@Test(arguments: [
  ("[ship to] * qty", "cannot multiply [ship to] (text) by qty (number)", 0),
  ("on + at", "cannot add on (date) and at (date)", 5), ("1 - on", "cannot subtract on (date) from 1 (number)", 4),
  ("qty + 1 > [on]", "cannot compare qty + 1 (number) with [on] (date)", 10),
  ("year(qty)", "year needs a date, not qty (number)", 5), ("bin(on, 7)", "bin by 7 needs a number, not on (date)", 4),
  ("bin(on, 'age')", "expected a number, or one of 'year'", 8),
  ("price*qyt", "no column named 'qyt'; did you mean 'qty'", 6),
  ("on - 2025-02-30", "no column named '2025-02-30'", 5), ("bin(at, '0 minutes')", "expected a number, or one", 8),
  ("bin(at, '1.5 months')", "expected a number, or one", 8), ("split(zip, '0', 0)", "the first part is 1", 16),
  ("date(zip, '%Q')", "'%Q' is none of %Y", 10), ("date(zip, 'DD.MM')", "expected a pattern such as", 10),
  ("today(1)", "expected today()", 0), ("abs()", "expected abs(number)", 0),
  ("rund(qty)", "no function named 'rund'; did you mean 'round'?", 0),
  ("round(1, 2, 3)", "expected round(number[, places])", 0), ("concat(zip, x y)", "no column named 'x'", 12),
  ("extract(zip, zip)", "expected a pattern in quotes", 13), ("extract(zip, '(')", "bad pattern", 13),
  ("if(qty, 1, 2)", "expected one of =", 6), ("if(coalesce(qty), 1, 2)", "a test needs a boolean", 3),
  ("qty > price", "price is also a column", 6),
  ("qty in (1, two)", "'two' is not a number", 11), ("qty between 1 or 2", "expected 'and'", 14),
  ("'ship to' * 2", "cannot multiply 'ship to' (text; the column is [ship to])", 0),
  ("'ship to' = x", "expected a column, which is written [ship to]", 0), ("qty +", "expected a column", 5),
  ("1e9999", "this number has too", 0),
])
func aMistakeIsNamedAndPlaced(source: String, cause: String, place: Int) {
  let fault = #expect(throws: Expression.Fault.self) { try computed(source, in: order) }
  #expect(fault?.cause.hasPrefix(cause) ?? false, "\(fault?.cause ?? "")")
  #expect(fault?.place == place)
}

private let awkward = MemoryTable(
  columns: [
    ("in", .text), ("year", .number), ("between", .text), ("2024", .number), ("-", .text), ("a,b", .text),
    ("true", .text), ("-x", .number),
  ],
  rows: [["in", "1999", "abs(x", "1", "+", "1,5", "year", "2"], ["*", "2025", "[a]", "2025", "-", "a", "b", "3"]])

@Test(arguments: [
  ("in = 'in'", [0]), ("year > 2000", [1]), ("between contains abs(", [0]), ("(between = abs(x)", [0]),
  ("2024 > 5", [1]),
  ("- = +", [0]), ("- = '-' and in = *", [1]), ("a,b = 1,5", [0]), ("true = 'year'", [0]), ("between is [a]", [1]),
  ("-x = 2", [0]), ("year = 1999 or(in = *)", [0, 1]), ("in not contains i", [1]),
])
func wordsAndSignsStillNameColumnsAndValues(source: String, wanted: [Int]) throws {
  #expect(try awkward.rows(where: source) == wanted)
}

@Test(arguments: [
  ("in in ('in', 'between')", [0]), ("between not in ('[a]')", [0]), ("year between 1999 and 2000 and - = +", [0]),
  ("year not between 2000 and [2024]", [0]), ("year = [2024] + 0", [1]), ("year + 1 = 2024 + 2", [1]),
  ("-x * 2 = 4", [0]), ("year > abs(-2000)", [1]), ("year in (5, [2024], 2000 - 1)", [0, 1]), ("2000 < [year]", [1]),
  ("(year + 1) / 2 = 1000", [0]), ("concat(in, true) contains lower('INY')", [0]), ("in is trim(' * ')", [1]),
  ("year / 0 != 1", [0, 1]), ("year / 0 is empty", [0, 1]), ("year / 0 not in (1)", [0, 1]), ("year / 0 < 1", []),
])
func testsTakeComputedValues(source: String, wanted: [Int]) throws {
  #expect(try awkward.rows(where: source) == wanted)
}

@Test func membershipIsByType() throws {
  let table = MemoryTable(
    columns: [("n", .number), ("d", ValueType(.date))],
    rows: [["1.50", "2025-03-01 10:00"], ["12345678901234567890", "2025-03-02 10:00"], ["", "2025-03-02 11:00"]])
  #expect(try table.rows(where: "n in (1.5, 12345678901234567891)") == [0])
  #expect(try table.rows(where: "n in ('', 12345678901234567890.0)") == [1, 2])
  #expect(try table.rows(where: "d in (2025-03-01, '2025-03-02 11:00')") == [0, 2])
  #expect(try table.rows(where: "n in (\((2...5000).map(String.init).joined(separator: ", ")), 1.5)") == [0])
}

@Test func runawayExpressionsAreRefused() throws {
  let sum = Array(repeating: "qty", count: 1002).joined(separator: " + ")
  let ranges = (0..<40).reduce("qty > 1") { inner, _ in "(\(inner)) between true and true" }
  for source in [sum, ranges, String(repeating: "-", count: 1002) + "qty"] {
    #expect(
      #expect(throws: Expression.Fault.self) { try computed(source, in: order) }?.cause.contains("1,000") ?? false)
  }
  let calls = String(repeating: "abs(", count: 201) + "qty" + String(repeating: ")", count: 201)
  #expect(#expect(throws: Expression.Fault.self) { try computed(calls, in: order) }?.cause.contains("200") ?? false)
  let error = #expect(throws: (any Error).self) { try order.rows(where: "qty * 1e900 * 1e900 > 0") }
  #expect("\(error!)".contains("over the limit of 1,000 digits"))
}

@Test func definitionsListsAndCallsAreTakenApart() throws {
  #expect(try ColumnDefinition(parsing: " unit price=a = 1 ") == ColumnDefinition(name: "unit price", source: "a = 1"))
  #expect(try ColumnDefinition(parsing: "[a=b] = 1").description == "[a=b] = 1")
  for bad in ["a", "= 1", "a = ", "a >= 1", "a == 1", "if(a = 1, 2, 3)"] {
    #expect(messageThrown { try ColumnDefinition(parsing: bad) }.contains("expected NAME = EXPR"))
  }
  #expect(
    Expression.split("a, bin(x, 10),[b,c] , concat(',', ')'),o'k") == [
      "a", "bin(x, 10)", "[b,c]", "concat(',', ')')", "o'k",
    ])
  #expect(Expression.call(in: " mean((a + b) / 2)")! == ("mean", "(a + b) / 2"))
  #expect(Expression.call(in: "sum(a) / sum(b)") == nil)
}

@Test func ignoringCaseReachesATestOfTwoColumns() {
  let table = "left,right\nOslo,OSLO\nRome,Paris\n"
  #expect(csv(table, "-i --where", "[left] = [right]") == ["left,right", "Oslo,OSLO"])
  #expect(csv(table, "--where", "[left] = [right]") == ["left,right"])
}
