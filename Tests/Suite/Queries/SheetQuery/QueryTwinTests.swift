import Testing

@testable import TestSupport

/// Rows whose values the twins know as integers, so that they share no parsing with the product.
private struct Sale {
  var id: Int
  var cents: Int?
  var city: Int
  var day: Int

  /// In the order that a sort gives them.
  static let cities = ["a2", "A10", "Émile", "eve", "Oslo, NO", "zed"]

  static func some(seed: Int, count: Int) -> [Sale] {
    var dice = Dice(seed: seed)
    return (1...count).map {
      Sale(
        id: $0, cents: dice.oneIn(10) ? nil : dice.roll(-3000...9000), city: dice.roll(0...5), day: dice.roll(10...28))
    }
  }

  static func spelled(_ cents: Int) -> String {
    (cents < 0 ? "-" : "") + "\(abs(cents) / 100).\(abs(cents) / 10 % 10)\(abs(cents) % 10)"
  }

  static func table(_ sales: [Sale]) -> String {
    "id,amount,city,day\n"
      + sales.map { "\($0.id),\($0.cents.map(spelled) ?? ""),\"\(cities[$0.city])\",2025-03-\($0.day)\n" }.joined()
  }
}

/// Enough for several blocks.
private let sales = Sale.some(seed: 1, count: 6000)
private let table = Sale.table(sales)

private func ids(_ arguments: String...) -> [Int] {
  run(Array(table.utf8), arguments + ["--columns=id", "--to=csv"]).lines.compactMap { Int($0) }
}

@Test(arguments: 0..<6) func filtersAgreeWithTheirTwin(seed: Int) {
  var dice = Dice(seed: seed)
  func expression(depth: Int) -> (source: String, test: (Sale) -> Bool) {
    let comparisons: [(String, (Int, Int) -> Bool)] = [
      ("=", ==), ("!=", !=), ("<", <), ("<=", <=), (">", >), (">=", >=),
    ]
    let ((sign, holds), cents, day, city) = (
      dice.pick(comparisons), dice.roll(-3000...9000), dice.roll(10...28), dice.roll(0...5)
    )
    switch depth == 0 ? dice.roll(0...3) : dice.roll(4...6) {
    case 0: return ("amount \(sign) \(Sale.spelled(cents))", { $0.cents.map { holds($0, cents) } ?? (sign == "!=") })
    case 1: return ("day \(sign) 2025-03-\(day)", { holds($0.day, day) })
    case 2: return ("city \(sign) '\(Sale.cities[city])'", { holds($0.city, city) })
    case 3: return ("amount is empty", { $0.cents == nil })
    case let kind:
      let (left, right) = (expression(depth: depth - 1), expression(depth: depth - 1))
      if kind == 4 { return ("not (\(left.source))", { !left.test($0) }) }
      if kind == 5 { return ("(\(left.source)) and (\(right.source))", { left.test($0) && right.test($0) }) }
      return ("\(left.source) or \(right.source)", { left.test($0) || right.test($0) })
    }
  }
  for depth in 0...3 {
    let (source, test) = expression(depth: depth)
    #expect(ids("--where", source) == sales.filter(test).map(\.id), "\(source)")
  }
}

@Test(arguments: [1, -1]) func sortsAgreeWithTheirTwin(sign: Int) {
  let suffix = sign < 0 ? ":desc" : ""
  let amount = { (sale: Sale) in sale.cents.map { $0 * sign } ?? .max }
  #expect(ids("--sort", "amount" + suffix) == sales.sorted { (amount($0), $0.id) < (amount($1), $1.id) }.map(\.id))
  let kept = sales.filter { $0.day > 12 }
  #expect(
    ids("--sort", "city,amount" + suffix, "--where", "day > 2025-03-12")
      == kept.sorted { ($0.city, amount($0), $0.id) < ($1.city, amount($1), $1.id) }.map(\.id))
  #expect(
    ids("--group-by", "day", "--sort", "city" + suffix)
      == sales.sorted { ($0.day, $0.city * sign, $0.id) < ($1.day, $1.city * sign, $1.id) }.map(\.id))
}

@Test(arguments: [1, 2, 7, 6000]) func statisticsAgreeWithTheirTwin(count: Int) throws {
  let sales = Sale.some(seed: count + 1, count: count)
  let cents = sales.compactMap(\.cents).sorted()
  let line = try #require(rfc4180Rows(run(Sale.table(sales), "--stats --to csv").output).first { $0[0] == "amount" })
  #expect(line[2...4].map { Int($0) } == [cents.count, count - cents.count, Set(cents).count])
  let (sum, middle) = (Double(cents.reduce(0, +)), Double(cents[(cents.count - 1) / 2] + cents[cents.count / 2]) / 2)
  #expect(
    [5, 6, 7, 9].map { Double(line[$0]) }
      == [Double(cents[0]), Double(cents[cents.count - 1]), sum, middle].map { $0 / 100 })
  #expect(abs(try #require(Double(line[8])) - sum / 100 / Double(cents.count)) < 1e-12)
}

@Test func frequenciesAgreeWithTheirTwin() {
  let counts = Sale.cities.indices.map { city in (city: city, count: sales.count { $0.city == city }) }
  let expected = counts.sorted { (-$0.count, $0.city) < (-$1.count, $1.city) }.map {
    [Sale.cities[$0.city], String($0.count)]
  }
  #expect(rfc4180Rows(run(table, "--frequency city --to csv").output).dropFirst().map { Array($0[..<2]) } == expected)
}

/// `(?:…)|(?!)` matches what the pattern does, and has no required text to screen by.
@Test(arguments: 0..<3) func screeningByAPatternsTextLosesNoRow(seed: Int) {
  var dice = Dice(seed: seed)
  let table =
    "h\n"
    + (0..<80).map { _ in "x" + dice.text(of: ["a", "b", "ab", "1", ".", "]", "é"], count: 0...6) + "\n" }.joined()
  let atoms = ["a", "b", "ab", "é", ".", "\\.", "\\d", "[ab]", "[]a]", "[\\]b]", "[^a]", "(ab)", "(?:a|b1)", "(?=a)."]
  for _ in 0..<60 {
    let pattern = (0...dice.roll(0...3)).map { _ in
      dice.pick(atoms) + dice.pick(["", "", "", "?", "*", "+", "{0,2}", "|"])
    }.joined()
    let counts = [pattern, "(?:\(pattern))|(?!)"].map { run(table, "--count --regex --filter", $0).output }
    #expect(counts[0] == counts[1] && !counts[0].isEmpty, "\(pattern)")
  }
}
