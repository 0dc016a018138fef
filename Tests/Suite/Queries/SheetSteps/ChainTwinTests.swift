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

  /// Does a random step, and returns its flags. A table to join is written into `folder`.
  mutating func step(_ dice: inout Dice, in folder: Scratch) -> [String] {
    dice.oneIn(2) ? plainStep(&dice) : loneStep(&dice, in: folder)
  }

  private mutating func loneStep(_ dice: inout Dice, in folder: Scratch) -> [String] {
    let any = dice.roll(0...names.count - 1)
    let numeric = dice.pick(names.indices.filter(isNumeric))
    switch dice.roll(0...7) {
    case 0:
      keepFirst(1, per: [any, numeric])
      return ["--unique=" + [any, numeric].withoutRepeats().map { names[$0] }.joined(separator: ",")]
    case 1:
      let count = dice.roll(1...9)
      keepFirst(count, per: [any])
      return ["--top", "\(count)", "--per", names[any]]
    case 2:
      var sums: [String: Int] = [:]
      rows = rows.map { row in
        sums[row[any], default: 0] += Int(row[numeric]) ?? 0
        return row + ["\(sums[row[any]] ?? 0)"]
      }
      names.append(newName())
      return ["--add", "\(names[names.count - 1]) = running(\(names[numeric])) per \(names[any])"]
    case 3 where rows.count < 6000:
      let melted = names.indices.filter { $0 == numeric || (isNumeric($0) && dice.oneIn(2)) }
      let kept = names.indices.filter { !melted.contains($0) }
      let flags = ["--unpivot", melted.map { names[$0] }.joined(separator: ",")]
      rows = rows.flatMap { row in melted.map { kept.map { row[$0] } + [names[$0], row[$0]] } }
      let (name, value) = (newName("k"), newName())
      names = kept.map { names[$0] } + [name, value]
      return flags + ["--rename", "name=" + name, "--rename", "value=" + value]
    case 4 where rows.count < 6000:
      rows = rows.flatMap { row in Int(row[numeric]) ?? 0 > 20 ? [row + ["p"], row + ["q"]] : [row + ["r"]] }
      names.append(newName("k"))
      let name = names[names.count - 1]
      return ["--add", "\(name) = if(\(names[numeric]) > 20, 'p; q', 'r')", "--explode", name + "=;"]
    default:
      return join(on: any, &dice, in: folder)
    }
  }

  /// The first row always has a partner, so a cell that gets none can be filled down.
  private mutating func join(on key: Int, _ dice: inout Dice, in folder: Scratch) -> [String] {
    let isMany = rows.count < 3000 && dice.oneIn(3)
    let values = rows.map { $0[key] }.withoutRepeats().enumerated().filter { $0.offset == 0 || !dice.oneIn(3) }
    let theirs = values.flatMap { value in
      (0..<(isMany ? dice.roll(1...2) : 1)).map { _ in [value.1, "\(dice.roll(0...40))"] }
    }
    let name = newName()
    let path = folder.write(
      ([[names[key], name]] + theirs).map { $0.joined(separator: ",") + "\n" }.joined(), to: name)
    let partners = Dictionary(grouping: theirs) { $0[0] }
    let flags = ["--join", path, "--on", names[key]] + (isMany ? ["--many"] : [])
    if dice.oneIn(4), rows.contains(where: { partners[$0[key]] == nil }) {
      rows.removeAll { partners[$0[key]] != nil }
      return flags + ["--keep", "unmatched"]
    }
    names.append(name)
    let keepsAll = dice.oneIn(2)
    var above: String?
    rows = rows.flatMap { row in
      guard let found = partners[row[key]] else { return keepsAll ? above.map { [row + [$0]] } ?? [] : [] }
      above = found[found.count - 1][1]
      return found.map { row + [$0[1]] }
    }
    return flags + (keepsAll ? ["--fill", name] : ["--keep", "matched"])
  }

  private mutating func keepFirst(_ count: Int, per columns: [Int]) {
    var seen: [[String]: Int] = [:]
    rows = rows.filter { row in
      seen[columns.map { row[$0] }, default: 0] += 1
      return seen[columns.map { row[$0] }] ?? 0 <= count
    }
  }

  private mutating func plainStep(_ dice: inout Dice) -> [String] {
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

  private func isNumeric(_ column: Int) -> Bool { !["k", "g"].contains(names[column].prefix(1)) }

  private mutating func newName(_ letter: String = "c") -> String {
    madeCount += 1
    return "\(letter)_\(madeCount)"
  }

  private mutating func sort(by column: Int, isDescending: Bool) {
    let isNumeric = isNumeric(column)
    func key(_ row: [String]) -> (Int, String) { (isNumeric ? Int(row[column]) ?? 0 : 0, row[column]) }
    rows.sort { isDescending ? key($0) > key($1) : key($0) < key($1) }
  }
}

@Test(arguments: 0..<120) func aRandomChainGivesWhatItsSlowTwinDoes(seed: Int) {
  var dice = Dice(seed: seed)
  var twin = Twin(rowCount: seed % 10 < 2 ? 2500 : dice.roll(8...80), &dice)
  let file = (seed % 2 == 0 ? twin.csv : twin.jsonLines).joined(separator: "\n") + "\n"
  let folder = Scratch()
  let flags = (0..<dice.roll(2...6)).flatMap { _ in ["--then"] + twin.step(&dice, in: folder) }
  let outcome = sheetview([folder.write(file)] + flags + ["--to", "csv"])
  withExtendedLifetime(folder) {}
  #expect(outcome.lines == twin.csv, "\(flags) \(outcome.errors)")
}
