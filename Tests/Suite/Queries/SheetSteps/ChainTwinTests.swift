import SheetBase
import Testing

@testable import TestSupport

/// A table of words and whole numbers, on which each step is done in the most obvious way.
private struct Twin {
  var names: [String] = ["k", "g", "n", "m"]
  var rows: [[String]]
  private var madeCount: Int = 0

  init(rowCount: Int, _ dice: inout Dice) {
    rows = (0..<rowCount).map { _ in
      [
        dice.pick(["ash", "elm", "fir", "oak", "yew"]), dice.pick(["x", "y", "z"]), "\(dice.roll(0...40))",
        "\(dice.roll(1...5))",
      ]
    }
  }

  var csv: [String] { ([names] + rows).map { $0.joined(separator: ",") } }

  var jsonLines: [String] {
    rows.map { row in
      let members = names.indices.map { "\"\(names[$0])\":" + (isNumeric($0) ? row[$0] : "\"\(row[$0])\"") }
      return "{" + members.joined(separator: ",") + "}"
    }
  }

  /// Does a random step, and returns its flags.
  mutating func step(_ dice: inout Dice) -> [String] {
    let any = dice.roll(0...names.count - 1)
    let numeric = dice.pick(names.indices.filter(isNumeric))
    let number = { (row: [String]) in Int(row[numeric]) ?? 0 }
    switch dice.roll(0...7) {
    case 0:
      let bound = rows.isEmpty ? 0 : number(dice.pick(rows))
      rows = rows.filter { number($0) >= bound }
      return ["--where", "\(names[numeric]) >= \(bound)"]
    case 1:
      let text = rows.isEmpty ? "1" : String(dice.pick(rows)[any].prefix(1))
      rows = rows.filter { $0.contains { $0.contains(text) } }
      return ["--filter", text]
    case 2:
      rows = rows.map { $0 + ["\(number($0) * 2 + 1)"] }
      names.append(newName())
      return ["--add", "\(names[names.count - 1]) = \(names[numeric]) * 2 + 1"]
    case 3, 4:
      let isDescending = dice.oneIn(2)
      sort(by: any, isDescending: isDescending)
      return ["--sort", names[any] + (isDescending ? ":desc" : "")]
    case 5:
      sort(by: any, isDescending: false)
      let flags = ["--pivot", names[any], "--aggregate"]
      let (sum, count) = (newName(), newName())
      let figures = "\(sum) = sum(\(names[numeric])),\(count) = count"
      rows = rows.map { $0[any] }.withoutRepeats().map { key in
        let group = rows.filter { $0[any] == key }
        return [key, "\(group.map(number).reduce(0, +))", "\(group.count)"]
      }
      names = [names[any], sum, count]
      return flags + [figures]
    case 6:
      let kept = names.indices.filter { $0 == numeric || !dice.oneIn(3) }.shuffled(using: &dice)
      rows = rows.map { row in kept.map { row[$0] } }
      names = kept.map { names[$0] }
      return ["--columns", names.joined(separator: ",")]
    default:
      let limit = dice.roll(1...max(1, rows.count))
      rows = Array(rows.prefix(limit))
      return ["--sql", "select * from t limit \(limit)"]
    }
  }

  private func isNumeric(_ column: Int) -> Bool { !["k", "g"].contains(names[column]) }

  private mutating func newName() -> String {
    madeCount += 1
    return "c_\(madeCount)"
  }

  private mutating func sort(by column: Int, isDescending: Bool) {
    let isNumeric = isNumeric(column)
    func key(_ row: [String]) -> (Int, String) { (isNumeric ? Int(row[column]) ?? 0 : 0, row[column]) }
    rows.sort { isDescending ? key($0) > key($1) : key($0) < key($1) }
  }
}

@Test(arguments: 0..<60) func aRandomChainGivesWhatItsSlowTwinDoes(seed: Int) {
  var dice = Dice(seed: seed)
  var twin = Twin(rowCount: seed % 10 < 2 ? 2500 : dice.roll(8...80), &dice)
  let file = (seed % 2 == 0 ? twin.csv : twin.jsonLines).joined(separator: "\n") + "\n"
  let flags = (0..<dice.roll(2...6)).flatMap { _ in ["--then"] + twin.step(&dice) }
  let outcome = run(Array(file.utf8), flags + ["--to", "csv"])
  #expect(outcome.lines == twin.csv, "\(flags) \(outcome.errors)")
}
