import SheetBase
import Testing

@testable import TestSupport

/// A row of the seeded tables. Its amount is in thousandths.
private struct Sale {
  var keys: [String]
  var amount: Int?
  var word: String
}

/// In sort order.
private let keyValues = [["a2", "a10", "Berlin", "oslo", "Über", ""], ["-3", "2", "10", "1e3", ""], ["x", "y", ""]]
private let vocabulary = ["a rather long word, with a comma", "ant", "Bee", "cat 9", "cat 10"]
private let figures = [
  "count", "count(v)", "sum(v)", "mean(v)", "median(v)", "min(v)", "max(v)", "distinct(w)", "min(w)", "max(w)",
]

private func plain(_ value: Int, places: Int) -> String {
  var digits = abs(value).padded(to: places + 1)
  digits.insert(".", at: digits.index(digits.endIndex, offsetBy: -places))
  while digits.last == "0" { digits.removeLast() }
  return (value < 0 ? "-" : "") + (digits.last == "." ? String(digits.dropLast()) : digits)
}

private func mean(sum: Int, count: Int) -> String {
  guard sum != 0 else { return "0" }
  var (scaled, places) = (Int128(abs(sum)), 3)
  while scaled / Int128(count) < 100_000_000_000_000 { (scaled, places) = (scaled * 10, places + 1) }
  return plain(Int((2 * scaled + Int128(count)) / Int128(2 * count)) * sum.signum(), places: places)
}

private func slowFigure(_ figure: String, of sales: [Sale]) -> String {
  guard !sales.isEmpty else { return "" }
  let amounts = sales.compactMap(\.amount).sorted()
  let used = vocabulary.filter { word in sales.contains { $0.word == word } }.map {
    $0.contains(",") ? "\"\($0)\"" : $0
  }
  switch figure {
  case "count": return "\(sales.count)"
  case "count(v)": return "\(amounts.count)"
  case "distinct(w)": return "\(used.count)"
  case "min(w)": return used.first ?? ""
  case "max(w)": return used.last ?? ""
  case _ where amounts.isEmpty: return ""
  case "sum(v)": return plain(amounts.reduce(0, +), places: 3)
  case "mean(v)": return mean(sum: amounts.reduce(0, +), count: amounts.count)
  case "min(v)": return plain(amounts[0], places: 3)
  case "max(v)": return plain(amounts[amounts.count - 1], places: 3)
  default: return plain((amounts[(amounts.count - 1) / 2] + amounts[amounts.count / 2]) * 5, places: 4)
  }
}

/// The rows of each combination that occurs, in order.
private func slowGroups(_ sales: [Sale], by keys: [Int]) -> [(values: [String], sales: [Sale])] {
  guard let key = keys.first else { return [([], sales)] }
  return keyValues[key].flatMap { value in
    let own = sales.filter { $0.keys[key] == value }
    return own.isEmpty ? [] : slowGroups(own, by: Array(keys.dropFirst())).map { ([value] + $0.values, $0.sales) }
  }
}

@Test(arguments: 0..<16) func pivotAgreesWithItsTwin(seed: Int) {
  var dice = Dice(seed: seed)
  let sales = (0..<(seed < 2 ? 5000 : dice.roll(20...120))).map { _ in
    Sale(
      keys: keyValues.map { dice.pick($0) },
      amount: dice.oneIn(6) ? nil : dice.roll(-900...900) * dice.pick([1, 10, 1000]),
      word: dice.oneIn(5) ? "" : dice.pick(vocabulary))
  }
  let lines = sales.enumerated().map { index, sale in
    let amount = sale.amount.map { plain($0, places: 3) } ?? ""
    return (["\(index % 4)"] + sale.keys.map { dice.oneIn(9) ? $0 + " " : $0 } + [amount, "\"\(sale.word)\""]).joined(
      separator: ",")
  }
  let table = "n,k0,k1,k2,v,w\n" + lines.joined(separator: "\n") + "\n"
  let order = [0, 1, 2].shuffled(using: &dice)
  let down = Array(order.prefix(dice.roll(1...2)))
  let across = Array(order.dropFirst(down.count).prefix(dice.roll(0...2)))
  let chosen = Array(figures.shuffled(using: &dice).prefix(dice.roll(1...5)))
  let isFiltered = dice.oneIn(3)
  let kept = sales.indices.filter { !isFiltered || $0 % 4 > 1 }.map { sales[$0] }

  let columns = slowGroups(kept, by: across).map(\.values)
  func line(_ keys: [String], _ sales: [Sale]) -> String {
    let cells = columns.map { values in sales.filter { sale in across.map { sale.keys[$0] } == values } }
    let groups = cells + (across.isEmpty ? [] : [sales])
    return (keys + groups.flatMap { group in chosen.map { slowFigure($0, of: group) } }).joined(separator: ",")
  }
  let expected =
    slowGroups(kept, by: down).map { line($0.values, $0.sales) } + [
      line(["Total"] + down.dropFirst().map { _ in "" }, kept)
    ]

  let names = { (keys: [Int]) in keys.map { "k\($0)" }.joined(separator: ",") }
  var flags = "--header-rows 1 --totals --pivot \(names(down)) --aggregate \(chosen.joined(separator: ","))"
  if !across.isEmpty { flags += " --across \(names(across))" }
  if isFiltered { flags += " --where n>1" }
  #expect(Array(csv(table, flags).dropFirst()) == expected, "\(flags)")
}
