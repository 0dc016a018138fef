import SheetBase
import SheetTable
import SheetValues

/// Whether a number, a moment or a boolean is among some literals.
final class ValueSetTest: RowTest {
  let bounds: [ScanRequest.Bounds]

  private let operand: Operand
  private var days: Set<Int> = []
  private let keys: WordIndex = WordIndex()
  /// By the number of their key.
  private var values: [[TypedLiteral.Value]] = []

  init(_ operand: Operand, among literals: [TypedLiteral]) {
    self.operand = operand
    for literal in literals {
      switch literal {
      case .days(let range): days.formUnion(range)
      case .value(let value):
        let number = Int(keys.number(of: value.key.bits))
        if number == values.count { values.append([]) }
        values[number].append(value)
      }
    }
    let first = literals.prefix(1).map { ScanRequest.Bounds(column: operand.column, keys: $0.keys) }
    bounds = first.map { literals.reduce($0) { $0.union($1.keys) } }
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    operand.read(block, misfits: &misfits) { vector in
      let own = vector.keys
      var results = [Bool](count: own.count) { keys.contains(own[$0]) && isAmongTies(vector, row: $0) }
      guard !days.isEmpty else { return results }
      for case (let row, let moment?) in vector.moments.enumerated() where days.contains(moment.day) {
        results[row] = true
      }
      return results
    }
  }

  private func isAmongTies(_ vector: ValueVector, row: Int) -> Bool {
    values[Int(keys.number(of: vector.keys[row]))].contains { value in
      guard value.currency == .none || value.isComparable(with: vector.currencies()?[row] ?? .none, in: operand.type)
      else {
        return false
      }
      guard vector.hasInexactKeys || !value.key.isExact else { return true }
      return operand.sortKey(of: vector.cells[row])?.elementsEqual(value.exact) ?? false
    }
  }
}
