import SheetBase
import SheetTable
import SheetValues

/// What a comparison gives for each order of its sides, and for a value that has none.
struct Outcomes {
  let less: Bool
  let equal: Bool
  let greater: Bool
  let unordered: Bool

  init(_ comparison: Expression.Operator) {
    less = [.less, .atMost, .unequal].contains(comparison)
    equal = [.equal, .atMost, .atLeast].contains(comparison)
    greater = [.greater, .atLeast, .unequal].contains(comparison)
    unordered = comparison == .unequal
  }

  /// Whether it is `=` or `!=`.
  var isEquality: Bool { less == greater }

  /// What a column has to lie within to pass, where the keys of all that equals the other side are among `equal`.
  func bounds(of column: ColumnID, around equal: ClosedRange<UInt64>) -> [ScanRequest.Bounds] {
    guard !unordered else { return [] }
    let lowest = less ? UInt64.min : equal.lowerBound
    let highest = greater ? UInt64.max : equal.upperBound
    return [ScanRequest.Bounds(column: column, keys: lowest...highest)]
  }

  @inline(__always) subscript(order: Int) -> Bool {
    guard order != 0 else { return equal }
    return order < 0 ? less : greater
  }
}

/// Compares a column of numbers, moments or booleans with a literal.
final class ValueTest: RowTest {
  private let operand: Operand
  private let outcomes: Outcomes
  private let bound: TypedLiteral.Value
  /// The digits that equal the bound at so many places, as last asked for.
  private var scaledBound: (places: Int, digits: Range<Int>?)?

  init(_ operand: Operand, _ outcomes: Outcomes, bound: TypedLiteral.Value) {
    self.operand = operand
    self.outcomes = outcomes
    self.bound = bound
  }

  var bounds: [ScanRequest.Bounds] { outcomes.bounds(of: operand.column, around: bound.key.bits...bound.key.bits) }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    operand.read(block, misfits: &misfits) { values in
      var results = compare(values)
      guard bound.currency != .none else { return results }
      let currencies = values.currencies()
      for row in results.indices where !bound.isComparable(with: currencies?[row] ?? .none, in: operand.type) {
        results[row] = outcomes.unordered
      }
      return results
    }
  }

  private func compare(_ values: ValueVector) -> [Bool] {
    guard let (digits, places) = values.decimals, let equal = digitsOfBound(places: places) else {
      return compareKeys(of: values)
    }
    // Each comparison asks whether the digits lie in one range, or outside it.
    let lowest = outcomes.less == outcomes.equal ? Int.min : equal.lowerBound
    let highest = outcomes.greater == outcomes.equal ? Int.max : equal.upperBound - 1
    let isEqualPassed = outcomes.equal
    guard lowest <= highest else { return [Bool](repeating: !isEqualPassed, count: digits.count) }
    let width = UInt(bitPattern: highest &- lowest)
    return [Bool](count: digits.count) { (UInt(bitPattern: Int(digits[$0]) &- lowest) <= width) == isEqualPassed }
  }

  /// Empty where the bound has more places. Nil where it is too long for its key to tell.
  private func digitsOfBound(places: Int) -> Range<Int>? {
    if let scaledBound, scaledBound.places == places { return scaledBound.digits }
    func key(_ digits: Int) -> UInt64 { Numeral(digits: Int64(digits), exponent: -places).key.bits }
    let exactLimit = 1_000_000_000_000_000
    let exact = -exactLimit..<exactLimit
    let equal = exact.firstIndex { key($0) >= bound.key.bits }..<exact.firstIndex { key($0) > bound.key.bits }
    let isTold = bound.key.isExact && equal.lowerBound > exact.lowerBound && equal.upperBound < exact.upperBound
    scaledBound = (places, isTold ? equal : nil)
    return scaledBound?.digits
  }

  private func compareKeys(of values: ValueVector) -> [Bool] {
    let keys = values.keys
    let bits = bound.key.bits
    let outcomes = outcomes
    // One comparison and no choice, which would be compiled to a branch that cannot be predicted.
    let changesBelow = outcomes.isEquality ? 0 : bits
    // It ends as zero if some key is zero or the bound's.
    var nearest = UInt64.max
    var results = [Bool](count: keys.count) { row in
      nearest = min(nearest, min(keys[row], keys[row] ^ bits))
      return (keys[row] < changesBelow) != outcomes.greater
    }
    guard nearest == 0 else { return results }
    let areTiesEqual = bound.key.isExact && !values.hasInexactKeys
    for (row, key) in keys.enumerated() where key == 0 || key == bits {
      guard key != 0 else {
        results[row] = outcomes.unordered
        continue
      }
      let order =
        areTiesEqual ? 0 : bound.exact.withUnsafeBufferPointer { operand.sortKey(of: values.cells[row])?.compare($0) }
      results[row] = outcomes[order ?? 0]
    }
    return results
  }
}

/// Compares a column of dates with a whole day or month.
final class DayTest: RowTest {
  private let operand: Operand
  private let outcomes: Outcomes
  private let days: ClosedRange<Int>

  init(_ operand: Operand, _ outcomes: Outcomes, days: ClosedRange<Int>) {
    self.operand = operand
    self.outcomes = outcomes
    self.days = days
  }

  var bounds: [ScanRequest.Bounds] { outcomes.bounds(of: operand.column, around: Moment.keys(around: days)) }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    operand.read(block, misfits: &misfits) { values in
      values.moments.map { moment in
        guard let day = moment?.day else { return outcomes.unordered }
        return outcomes[day - day.clamped(days.lowerBound, days.upperBound)]
      }
    }
  }
}

/// Compares two columns of the same kind.
final class ColumnPairTest: RowTest {
  private let left: Operand
  private let right: Operand
  private let outcomes: Outcomes
  private let ignoresCase: Bool

  init(_ left: Operand, _ outcomes: Outcomes, _ right: Operand, ignoresCase: Bool) {
    self.ignoresCase = ignoresCase
    self.left = left
    self.right = right
    self.outcomes = outcomes
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    var rightMisfits = Misfits()
    defer { misfits.add(rightMisfits) }
    return left.read(block, misfits: &misfits) { lefts in
      right.read(block, misfits: &rightMisfits) { compare(lefts, $0) }
    }
  }

  private func compare(_ lefts: ValueVector, _ rights: ValueVector) -> [Bool] {
    guard left.type.kind != .text else { return zip(lefts.cells, rights.cells).map(compareTexts) }
    let leftKeys = lefts.keys
    let rightKeys = rights.keys
    let areTiesEqual = !lefts.hasInexactKeys && !rights.hasInexactKeys
    let (leftCurrencies, rightCurrencies) = (lefts.currencies(readAsKeys: true), rights.currencies(readAsKeys: true))
    let units = (left: left.type.unit.currency, right: right.type.unit.currency)
    let mayMix =
      leftCurrencies != nil || rightCurrencies != nil || units.left.or(units.right) != units.right.or(units.left)
    // An amount is neither more nor less than one of another currency.
    func mixesCurrencies(_ row: Int) -> Bool {
      let own = (leftCurrencies?[row] ?? .none).or(units.left)
      let other = (rightCurrencies?[row] ?? .none).or(units.right)
      return own.or(other) != other.or(own)
    }
    return Array(count: leftKeys.count) { row in
      guard !mayMix || !mixesCurrencies(row), leftKeys[row] != 0, rightKeys[row] != 0 else { return outcomes.unordered }
      guard leftKeys[row] == rightKeys[row] else {
        return leftKeys[row] < rightKeys[row] ? outcomes.less : outcomes.greater
      }
      return areTiesEqual ? outcomes.equal : compareTexts(lefts.cells[row], rights.cells[row])
    }
  }

  private func compareTexts(_ leftCell: Bytes, _ rightCell: Bytes) -> Bool {
    guard let leftKey = left.sortKey(of: leftCell), let rightKey = right.sortKey(of: rightCell) else {
      return outcomes.unordered
    }
    let order = leftKey.compare(rightKey)
    // Texts that sort alike may still differ in case or accents.
    guard order == 0, left.type.kind == .text, outcomes.isEquality else { return outcomes[order] }
    let texts = [leftCell, rightCell].map { ignoresCase ? $0.trimmed.string.lowercased() : $0.trimmed.string }
    return texts[0] == texts[1] ? outcomes.equal : outcomes.greater
  }
}
