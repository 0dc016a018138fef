import SheetValues
import Testing

@testable import TestSupport

/// A question, and the slow and obvious way to pick the rows that it is about.
private struct Question {
  typealias Record = TypedTable.Record

  var flags: [String] = []
  var keeps: (Record) -> Bool = { _ in true }
  let hasZone: Bool

  init(_ dice: inout Dice) {
    hasZone = dice.oneIn(3)
    if hasZone { flags = ["--zone", dice.pick(["UTC", "+05:30", "-08:00"])] }
    for _ in 0..<dice.roll(0...2) {
      let (source, test) = Self.test(&dice)
      flags += ["--where", source]
      keeps = { [keeps] in keeps($0) && test($0) }
    }
  }

  private static func test(_ dice: inout Dice) -> (String, (Record) -> Bool) {
    let (cents, permille) = (dice.pick([0, 150, 250_050]), dice.roll(0...40) * 5)
    let (day, minute) = (TypedTable.firstDay + dice.roll(0...70), (TypedTable.firstDay + 8) * 1440 + dice.roll(0...500))
    let amount = TypedTable.decimal(cents, places: 2)
    let rate = TypedTable.decimal(permille, places: 1) + "%"
    let tests: [(String, (Record) -> Bool)] = [
      ("amount >= \(amount)", { $0.cents ?? .min >= cents }),
      ("amount != \(amount)", { $0.cents != cents }),
      ("amount in (1, 1.50, -2.5)", { [100, 150, -250].contains($0.cents) }),
      ("rate < \(rate)", { $0.permille ?? .max < permille }),
      ("amount * rate > 100", { ($0.cents ?? 0) * ($0.permille ?? 0) > 100 * 100_000 }),
      ("day <= \(TypedTable.date(day))", { $0.day ?? .max <= day }),
      ("day = 2025-04", { (31..<61).contains(($0.day ?? 0) - TypedTable.firstDay) }),
      ("at > \(TypedTable.instant(minute, offset: 7200))", { $0.minute ?? 0 > minute }),
      ("ok", { $0.ok == true }),
      ("ok = false or city = Oslo", { $0.ok == false || $0.city == "Oslo" }),
      ("zip = 01067", { $0.zip == "01067" }),
      ("rate is null", { $0.permille == nil }),
      ("at is not null", { $0.minute != nil }),
    ]
    return dice.pick(tests)
  }

  /// Keys are shown as each file spells them, so only the figures are compared, in the keys' order.
  func pivot(_ dice: inout Dice, figures: [String]) -> [String] {
    var keys = ["amount", "rate", "day", "at", "ok", "city", "zip", "bin(at, 'hour')", "month(day)", "amount > 5"]
    if hasZone { keys += ["bin(at, 'day')", "hour(at)"] }
    let named = figures.enumerated().map { "f\($0) = \($1)" }
    return flags + [
      "--pivot", dice.pick(keys), "--aggregate", named.joined(separator: ","),
      "--columns", figures.indices.map { "f\($0)" }.joined(separator: ","),
    ]
  }
}

private func answer(_ arguments: [String]) -> [String] {
  let outcome = sheetview(arguments + ["--to", "csv"])
  #expect(outcome.status == 0, "\(arguments): \(outcome.errors)")
  return Array(outcome.lines.dropFirst())
}

@Test(arguments: 1...12) func oneTableGivesTheSameAnswersInEveryFormat(seed: Int) {
  var dice = Dice(seed: seed)
  let folder = Scratch()
  let table = TypedTable(&dice)
  let paths = table.save(in: folder, &dice)
  // Five copies of each row change none of these.
  let proportional = [
    "mean(amount)", "median(rate)", "min(amount)", "max(day)", "distinct(at)", "distinct(amount)", "mean(ok)",
    "mean(rate > 10%)", "min(zip)", "max(at - 2025-03-01T00:00Z)", "mean(amount * rate)",
  ]
  let additive = ["count", "sum(amount)", "sum(rate)", "count(day)", "count(amount > 0)"]
  for _ in 0..<4 {
    let question = Question(&dice)
    let kept = table.records.filter(question.keeps)
    let ids = question.flags + ["--columns", "id"]
    let sorted = ids + ["--sort", dice.pick(["amount", "rate:desc", "day", "at:desc", "ok,zip", "city,amount"])]
    let pivot = question.pivot(&dice, figures: proportional + additive)
    let cents = kept.compactMap(\.cents)
    let sum = cents.isEmpty ? "\"\"" : TypedTable.decimal(cents.reduce(0, +), places: 2)
    let wanted = [sorted, pivot].map { answer([paths[0]] + $0) }
    for path in paths {
      #expect(answer([path] + ids) == kept.map { String($0.id) }, "\(path) \(ids)")
      #expect(answer([path, "--aggregate", "sum(amount)"] + question.flags) == [sum], "\(path) \(question.flags)")
      #expect(answer([path] + sorted) == wanted[0], "\(path) \(sorted)")
      #expect(answer([path] + pivot) == wanted[1], "\(path) \(pivot)")
    }
    let joined = ["--concat"] + paths
    let scaled = question.pivot(&dice, figures: proportional)
    #expect(answer(joined + ids).count == 5 * kept.count, "\(paths) \(ids)")
    #expect(answer(joined + scaled) == answer([paths[0]] + scaled), "\(paths) \(scaled)")
  }
}

@Test func joinedDatesKeepTheirOwnOrderAndSpelling() {
  let folder = Scratch()
  let paths = [
    folder.write("k,d\nx,2025-03-01\n", to: "a.csv"), folder.write("k,d\nx,25/03/2025\ny,07/05/2025\n", to: "b.csv"),
  ]
  #expect(answer(["--concat"] + paths + ["--where", "k = y", "--aggregate", "max(d)"]) == ["2025-05-07"])
  #expect(
    answer(["--concat"] + paths + ["--sort", "d", "--columns", "d"]) == ["2025-03-01", "25/03/2025", "07/05/2025"])
}
