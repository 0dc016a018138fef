import SheetBase
import SheetTable
import SheetText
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

  @inline(__always) subscript(order: Int) -> Bool {
    guard order != 0 else { return equal }
    return order < 0 ? less : greater
  }
}

/// A column that a test reads by its type.
final class Operand {
  let column: ColumnID
  let type: ColumnType
  /// A column that is tested twice has its misfits counted once.
  private let countsMisfits: Bool
  private let normalizer: TextNormalizer = TextNormalizer()
  private let key: Buffer<UInt8> = Buffer()

  init(_ column: ColumnID, type: ColumnType, countsMisfits: Bool) {
    self.column = column
    self.type = type
    self.countsMisfits = countsMisfits
  }

  /// Bytes that order as trimmed `text` does, until the next call. Nil for a value that is empty or unreadable.
  func sortKey(of text: Bytes) -> Bytes? {
    key.count = 0
    if type.kind == .text {
      guard !text.isEmpty else { return nil }
      normalizer.appendSortKey(text, to: key)
    } else {
      guard type.key(text) != nil else { return nil }
      type.appendExactKey(text, to: key)
    }
    return key.contents
  }

  @inline(__always) func noteMisfit(_ text: Bytes, in misfits: inout Misfits) {
    if countsMisfits { misfits.note(text, in: column) }
  }
}

/// Compares a column of numbers, moments or booleans with a literal.
final class ValueTest: RowTest {
  private let operand: Operand
  private let outcomes: Outcomes
  private let bound: ValueKey
  /// For a value whose key ties with the bound's, where one of them is not exact.
  private let exactBound: [UInt8]
  private let plainKeys: Buffer<UInt64> = Buffer()

  init(_ operand: Operand, _ outcomes: Outcomes, bound: ValueKey, exactBound: [UInt8]) {
    self.operand = operand
    self.outcomes = outcomes
    self.bound = bound
    self.exactBound = exactBound
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    block.plainKeys(of: operand.column, as: operand.type, into: plainKeys)
    let keys = plainKeys.contents
    let bits = bound.bits
    let outcomes = outcomes
    var results = keys.map { $0 < bits ? outcomes.less : outcomes.greater }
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

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    var results = [Bool](repeating: outcomes.unordered, count: block.count)
    let order = operand.type.dateOrder
    block.forEachCell(in: operand.column.index, usesValues: true) { row, cell in
      guard let moment = Moment(cell.trimmed, order: order) else {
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

  init(_ left: Operand, _ outcomes: Outcomes, _ right: Operand) {
    self.left = left
    self.right = right
    self.outcomes = outcomes
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    (0..<block.count).map { row in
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
}
