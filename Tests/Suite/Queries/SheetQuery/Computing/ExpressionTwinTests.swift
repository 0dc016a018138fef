import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

/// An expression's source, and the obvious way to work it out for one row: digit by digit, and day by day.
private struct Twin<Value> {
  let source: String
  let value: ([String]) -> Value?
}

private func decimal(_ text: String) -> BigDecimal? {
  text.withBytes { bytes in ValueType.number.number(bytes)?.exact(from: bytes) }
}

private func whole(_ value: Int) -> BigDecimal { BigDecimal(Int128(value), exponent: 0) }

/// Every day from Monday, 1 January 2018, which a date is an index of.
private let calendar: [(year: Int, month: Int, day: Int)] = (2018...2030).flatMap { year in
  zip(1..., [31, year % 4 == 0 ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]).flatMap { month, length in
    (1...length).map { (year, month, $0) }
  }
}
private let dates = calendar.map { "\($0.year)-\($0.month.padded(to: 2))-\($0.day.padded(to: 2))" }
private let dayOfDate = Dictionary(uniqueKeysWithValues: zip(dates, 0...))

extension Dice {
  fileprivate mutating func spelledNumber() -> String {
    let digits = ["0", "1", "5", "9", "9", "3"]
    let length = pick([1, 1, 2, 3, 9, 18, 19, 25])
    let fraction = oneIn(2) ? "." + text(of: digits, count: 1...pick([1, 2, 12])) : ""
    return (oneIn(3) ? "-" : "") + text(of: digits, count: 1...length) + fraction
  }

  fileprivate mutating func number(depth: Int) -> Twin<BigDecimal> {
    guard depth > 0 else {
      let (column, literal) = (roll(0...2), spelledNumber())
      return column == 2
        ? Twin(source: literal) { _ in decimal(literal) } : Twin(source: ["a", "b"][column]) { decimal($0[column]) }
    }
    let (x, y) = (number(depth: depth - 1), number(depth: roll(0...depth - 1)))
    func both(_ source: String, _ join: @escaping (BigDecimal, BigDecimal) -> BigDecimal?) -> Twin<BigDecimal> {
      Twin(source: source) { row in x.value(row).flatMap { left in y.value(row).flatMap { join(left, $0) } } }
    }
    func one(_ source: String, _ change: @escaping (BigDecimal) -> BigDecimal) -> Twin<BigDecimal> {
      Twin(source: source) { x.value($0).map(change) }
    }
    switch roll(0...13) {
    case 0: return both("(\(x.source) + \(y.source))", +)
    case 1: return both("(\(x.source) - \(y.source))", -)
    case 2, 3: return both("(\(x.source) * \(y.source))", *)
    case 4, 5:
      return both("(\(x.source) / \(y.source))") { "\($1)" == "0" ? nil : $0.divided(by: $1, significantDigits: 15) }
    case 6: return both("(\(x.source) % \(y.source))") { "\($1)" == "0" ? nil : $0.remainder(dividingBy: $1) }
    case 7: return one("abs(\(x.source))") { $0 < .zero ? .zero - $0 : $0 }
    case 8:
      let places = roll(-3...13)
      return one("round(\(x.source), \(places))") { $0.rounded(places: places) }
    case 9: return one("floor(\(x.source))") { $0.rounded(places: 0) - whole($0 < $0.rounded(places: 0) ? 1 : 0) }
    case 10: return one("ceil(\(x.source))") { $0.rounded(places: 0) + whole($0.rounded(places: 0) < $0 ? 1 : 0) }
    case 11: return Twin(source: "coalesce(\(x.source), \(y.source))") { x.value($0) ?? y.value($0) }
    case 12:
      let test = test(depth: depth - 1)
      return Twin(source: "if(\(test.source), \(x.source), \(y.source))") { (test.value($0)! ? x : y).value($0) }
    default:
      let date = date()
      let parts: [(String, (Int) -> Int)] = [
        ("year(\(date.source))", { calendar[$0].year }), ("month(\(date.source))", { calendar[$0].month }),
        ("quarter(\(date.source))", { (calendar[$0].month + 2) / 3 }), ("day(\(date.source))", { calendar[$0].day }),
        ("weekday(\(date.source))", { $0 % 7 + 1 }), ("(\(date.source) - 2018-01-01)", { $0 }),
      ]
      let (source, part) = pick(parts)
      return Twin(source: source) { date.value($0).map { whole(part($0)) } }
    }
  }

  fileprivate mutating func date() -> Twin<Int> {
    let shift = roll(-300...300)
    let starts: [(String, (Int) -> Bool)] = [
      ("day", { _ in true }), ("week", { $0 % 7 == 0 }), ("month", { calendar[$0].day == 1 }),
      ("quarter", { calendar[$0].day == 1 && calendar[$0].month % 3 == 1 }),
      ("year", { calendar[$0].day == 1 && calendar[$0].month == 1 }),
    ]
    let (period, isStart) = pick(starts)
    return Twin(source: "bin(d + \(shift), '\(period)')") {
      dayOfDate[$0[2]].flatMap { (0...$0 + shift).last(where: isStart) }
    }
  }

  fileprivate mutating func test(depth: Int) -> Twin<Bool> {
    let x = number(depth: max(1, depth))
    let y = number(depth: depth)
    let (low, high) = (decimal("\(roll(-9...1))")!, decimal("\(roll(0...99))")!)
    func within(_ value: BigDecimal?, _ low: BigDecimal?, _ high: BigDecimal?) -> Bool {
      guard let value, let low, let high else { return false }
      return !(value < low) && !(high < value)
    }
    switch roll(0...4) {
    case 0: return Twin(source: "\(x.source) between \(low) and \(high)") { within(x.value($0), low, high) }
    case 1:
      return Twin(source: "\(x.source) not in (0, 1, \(low), \(high))") { row in
        ![.zero, whole(1), low, high].contains { within(x.value(row), $0, $0) }
      }
    case 2: return Twin(source: "\(x.source) is empty") { x.value($0) == nil }
    case 3: return Twin(source: "a != (\(y.source))") { !within(decimal($0[0]), y.value($0), y.value($0)) }
    default: return Twin(source: "b <= (\(y.source))") { within(decimal($0[1]), decimal($0[1]), y.value($0)) }
    }
  }
}

@Test(arguments: 0..<6) func expressionsAgreeWithTheirTwins(seed: Int) throws {
  var dice = Dice(seed: seed)
  // With short numbers only, a block's results stay in binary.
  func cell() -> String {
    if dice.oneIn(8) { return dice.pick(["", "n/a", "tbd"]) }
    return seed % 2 == 0 ? dice.spelledNumber() : "\(dice.roll(-40...40))" + dice.pick(["", ".5", ".25"])
  }
  let rows = (0..<16).map { _ in [cell(), cell(), dice.oneIn(8) ? "" : dates[dice.roll(400...4000)]] }
  let table = MemoryTable(columns: [("a", .number), ("b", .number), ("d", ValueType(.date))], rows: rows)
  for _ in 0..<20 {
    let number = dice.number(depth: dice.roll(1...3))
    let wanted = rows.map { number.value($0)?.description ?? "" }
    #expect(try table.adding("x = \(number.source)").scanned(column: 3) == wanted, "\(number.source)")
    let test = dice.test(depth: dice.roll(0...2))
    let kept = rows.indices.filter { test.value(rows[$0])! }
    #expect(try table.rows(where: test.source) == kept, "\(test.source)")
    // As a value, a test of an empty operand is empty, where a filter has to decide.
    let values = try table.adding("x = \(test.source)").scanned(column: 3)
    for (index, row) in rows.enumerated()
    where row.allSatisfy({ !["", "n/a", "tbd"].contains($0) }) && values[index] != "" {
      #expect(values[index] == "\(kept.contains(index))", "\(test.source)")
    }
    #expect(rows.indices.allSatisfy { values[$0] != "true" || kept.contains($0) }, "\(test.source)")
  }
}

@Test func longArithmeticAgreesWithTheProcessors() {
  var dice = Dice(seed: 1)
  for _ in 0..<300 {
    let a = dice.roll(-1_000_000_000...1_000_000_000)
    let b = dice.pick([-1, 1]) * dice.roll(1...dice.pick([9, 99_999, 2_000_000_000]))
    #expect("\(whole(a) * whole(b))" == "\(a * b)")
    #expect("\(whole(a).remainder(dividingBy: whole(b)))" == "\(a % b)")
    let quotient = BigDecimal(Int128(a) * 100_000_000_000_000_000_000_000_000 / Int128(b), exponent: -26)
    #expect("\(whole(a).divided(by: whole(b), significantDigits: 15))" == "\(quotient.rounded(significantDigits: 15))")
  }
}
