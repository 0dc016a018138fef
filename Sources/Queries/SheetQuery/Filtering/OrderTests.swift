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
  private let bound: ValueKey
  /// For a value whose key ties with the bound's, where one of them is not exact.
  private let exactBound: [UInt8]
  private let plainNumbers: PlainNumbers = PlainNumbers()

  init(_ operand: Operand, _ outcomes: Outcomes, bound: ValueKey, exactBound: [UInt8]) {
    self.operand = operand
    self.outcomes = outcomes
    self.bound = bound
    self.exactBound = exactBound
  }

  var bounds: [ScanRequest.Bounds] { outcomes.bounds(of: operand.column, around: bound.bits...bound.bits) }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    let keys = plainNumbers.keys(of: operand.column, in: block, as: operand.type)
    let bits = bound.bits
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
    let column = operand.column.index
    for (row, key) in keys.enumerated() where key == 0 || key == bits {
      let text = block.value(row, column).trimmed
      guard let order = order(of: text) else {
        operand.noteMisfit(text, in: &misfits)
        results[row] = outcomes.unordered
        continue
      }
      results[row] = outcomes[order]
    }
    return results
  }

  /// Nil for a value that is empty or unreadable.
  private func order(of text: Bytes) -> Int? {
    guard let key = operand.type.key(text) else { return nil }
    guard key.bits == bound.bits else { return key.bits < bound.bits ? -1 : 1 }
    if key.isExact, bound.isExact { return 0 }
    return exactBound.withUnsafeBufferPointer { operand.sortKey(of: text)?.compare($0) }
  }
}

/// Compares a column of dates with a whole day.
final class DayTest: RowTest {
  private let operand: Operand
  private let outcomes: Outcomes
  private let day: Int

  init(_ operand: Operand, _ outcomes: Outcomes, day: Int) {
    self.operand = operand
    self.outcomes = outcomes
    self.day = day
  }

  var bounds: [ScanRequest.Bounds] { outcomes.bounds(of: operand.column, around: Moment.keys(aroundDay: day)) }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    var results = [Bool](repeating: outcomes.unordered, count: block.count)
    let type = operand.type
    block.forEachCell(in: operand.column.index, usesValues: true) { row, cell in
      guard let moment = type.moment(cell.trimmed) else {
        return operand.noteMisfit(cell.trimmed, in: &misfits)
      }
      results[row] = outcomes[moment.day - day]
    }
    return results
  }
}

/// Compares two columns of the same type.
final class ColumnPairTest: RowTest {
  private let left: Operand
  private let right: Operand
  private let outcomes: Outcomes
  private let leftNumbers: PlainNumbers = PlainNumbers()
  private let rightNumbers: PlainNumbers = PlainNumbers()

  init(_ left: Operand, _ outcomes: Outcomes, _ right: Operand) {
    self.left = left
    self.right = right
    self.outcomes = outcomes
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    let lefts = leftNumbers.keys(of: left.column, in: block, as: left.type)
    let rights = rightNumbers.keys(of: right.column, in: block, as: right.type)
    return Array(count: block.count) { row in
      guard lefts[row] != 0, rights[row] != 0 else { return compareTexts(of: row, in: block, misfits: &misfits) }
      guard lefts[row] != rights[row] else { return outcomes.equal }
      return lefts[row] < rights[row] ? outcomes.less : outcomes.greater
    }
  }

  private func compareTexts(of row: Int, in block: Block, misfits: inout Misfits) -> Bool {
    let leftText = block.value(row, left.column.index).trimmed
    let rightText = block.value(row, right.column.index).trimmed
    guard let leftKey = left.sortKey(of: leftText) else {
      left.noteMisfit(leftText, in: &misfits)
      return outcomes.unordered
    }
    guard let rightKey = right.sortKey(of: rightText) else {
      right.noteMisfit(rightText, in: &misfits)
      return outcomes.unordered
    }
    let order = leftKey.compare(rightKey)
    // Texts that sort alike may still differ in case or accents.
    guard order == 0, left.type.kind == .text, outcomes.isEquality else { return outcomes[order] }
    return leftText.string == rightText.string ? outcomes.equal : outcomes.greater
  }
}
