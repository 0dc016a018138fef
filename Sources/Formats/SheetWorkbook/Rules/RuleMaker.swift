import SheetBase
import SheetFormula
import SheetTable
import SheetWork

/// A conditional format that is ready to be asked about one cell.
struct Rule {
  enum Test {
    case formula(Formula)
    case number((Double) -> Bool)
    /// The hashes of the values that occur more than once.
    case repeats(Set<Int>, isWanted: Bool)
    case scale([(number: Double, colour: RGB)])
    /// The numbers that the cell's width spans.
    case bar(ClosedRange<Double>, RGB)
    /// Each with the least number that has it.
    case icons([(least: Double, icon: CellDetail.Icon?)])
  }

  let format: ConditionalFormat
  let test: Test
}

/// Turns conditional formats into rules, which for some takes a pass over their ranges.
final class RuleMaker {
  private typealias TooMuchWork = CellValues.TooMuchWork

  private let evaluator: Evaluator
  private let cells: CellValues
  private let sheet: Int
  private let work: WorkHandle
  /// Of the rows and cells that all rules together may look at.
  private var stepsLeft: Int = 32_000_000

  /// Of one rule, whose values are all held at once.
  private static let mostValues: Int = 4_000_000
  /// What finding and reading the first row of a range costs.
  private static let stepsPerRange: Int = 200

  init(_ evaluator: Evaluator, cells: CellValues, sheet: Int, work: WorkHandle) {
    self.evaluator = evaluator
    self.cells = cells
    self.sheet = sheet
    self.work = work
  }

  /// Nil where it cannot be shown.
  func rule(for format: ConditionalFormat) -> Rule? { (try? test(of: format)).map { Rule(format: format, test: $0) } }

  private func test(of format: ConditionalFormat) throws -> Rule.Test? {
    switch format.test {
    case .other: return nil
    case .formula(let text): return formula(text, of: format).map { .formula($0) }
    case .rank(let count, let isPercent, let isBottom):
      let numbers = try collect(format, \.number).sorted()
      let wanted = isPercent ? numbers.count * count.clamped(0, 100) / 100 : count
      let rank = wanted.clamped(1, numbers.count)
      let bound = numbers[ifPresent: isBottom ? rank - 1 : numbers.count - rank] ?? 0
      return .number { isBottom ? $0 <= bound : $0 >= bound }
    case .average(let isAbove, let takesEqual, let deviations):
      let numbers = try collect(format, \.number)
      let distance = ((try? numbers.variance(ofSample: false)) ?? 0).squareRoot() * Double(deviations)
      let bound = FormulaValue(numbers.mean + (isAbove ? distance : -distance))
      return .number { number in
        guard bound.number != nil else { return false }
        let order = FormulaValue.number(number).order(against: bound)
        return order == 0 ? takesEqual || deviations > 0 : (order > 0) == isAbove
      }
    case .duplicate: return .repeats(try repeatedHashes(in: format), isWanted: true)
    case .unique: return .repeats(try repeatedHashes(in: format), isWanted: false)
    case .scale(let stops, let colours):
      guard let points = try numbers(of: stops, in: format), colours.count == points.count else { return nil }
      return .scale(Array(zip(points, colours)))
    case .bar(let stops, let colour):
      guard let ends = try numbers(of: stops, in: format) else { return nil }
      // Bars start from zero, so that their lengths compare as their numbers do.
      let low = stops[0].kind == .lowest ? min(0, ends[0]) : ends[0]
      let high = stops[1].kind == .highest ? max(0, ends[1]) : ends[1]
      return .bar(low...max(low, high), colour)
    case .icons(let stops, let icons):
      guard let bounds = try numbers(of: stops, in: format), icons.count == bounds.count else { return nil }
      let least = zip(stops, bounds).map { $0.isExclusive ? $1.nextUp : $1 }
      return .icons(Array(zip([-.infinity] + least.dropFirst(), icons)))
    }
  }

  /// Nil unless there are several stops, and each has a number.
  private func numbers(of stops: [ConditionalFormat.Stop], in format: ConditionalFormat) throws -> [Double]? {
    guard stops.count > 1 else { return nil }
    var values = try collect(format, \.number)
    if stops.contains(where: { $0.kind == .percentile }) { values.sort() }
    let numbers = stops.compactMap { number(of: $0, among: values, in: format) }.filter(\.isFinite)
    return numbers.count == stops.count ? numbers : nil
  }

  private func number(of stop: ConditionalFormat.Stop, among numbers: [Double], in format: ConditionalFormat) -> Double?
  {
    let lowest = numbers.min() ?? 0
    let highest = numbers.max() ?? 0
    cells.renewBudget()
    let stated = formula(stop.value, of: format).flatMap {
      try? evaluator.value(of: $0, in: Cell(sheet: sheet, format.anchor)).number
    }
    switch stop.kind {
    case .lowest: return lowest
    case .highest: return highest
    case .number: return stated
    case .percent: return stated.map { lowest + (highest - lowest) * $0 / 100 }
    case .percentile: return stated.map { (try? numbers.percentile(($0 / 100).clamped(0, 1))) ?? 0 }
    }
  }

  /// Nil where it needs another sheet, or what is not known.
  private func formula(_ text: String, of format: ConditionalFormat) -> Formula? {
    let formula = Formula(FormulaText(text.utf8), in: format.anchor, definitions: evaluator.definitions)
    return formula.keeps(to: sheet, definitions: evaluator.definitions) ? formula : nil
  }

  private func repeatedHashes(in format: ConditionalFormat) throws -> Set<Int> {
    let hashes = try collect(format, \.hashForRepeats).sorted()
    return Set(zip(hashes, hashes.dropFirst()).lazy.filter { $0 == $1 }.map(\.0))
  }

  private func collect<Item>(_ format: ConditionalFormat, _ item: (FormulaValue) -> Item?) throws -> [Item] {
    var items: [Item] = []
    for range in format.ranges {
      try spend(Self.stepsPerRange)
      let countRow = { try self.spend(1) }
      try cells.forEach(in: range, eachRow: countRow) { value, place in
        let count = place.numbers.count * place.columns.count
        stepsLeft -= count
        guard let item = item(value) else { return }
        guard items.count + count <= Self.mostValues else { throw TooMuchWork() }
        items += repeatElement(item, count: count)
      }
    }
    return items
  }

  private func spend(_ steps: Int) throws {
    try work.check()
    stepsLeft -= steps
    guard stepsLeft >= 0 else { throw TooMuchWork() }
  }
}

extension FormulaValue {
  /// Equal for values that count as duplicates; nil for those that never do.
  var hashForRepeats: Int? {
    isBlank || error != nil || self == .text("") ? nil : folded.hashValue
  }
}
