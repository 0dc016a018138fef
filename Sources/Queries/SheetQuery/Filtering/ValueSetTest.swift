import SheetBase
import SheetTable
import SheetValues

/// Whether a number, a moment or a boolean is among some literals.
final class ValueSetTest: RowTest {
  let bounds: [ScanRequest.Bounds]
  private let operand: Operand
  private var days: Set<Int> = []
  /// The bits of the keys that are exact.
  private var keys: Set<UInt64> = []
  private let exactKeys: ByteSet
  private let plainNumbers: PlainNumbers = PlainNumbers()
  private var testedDictionary: TextDictionary?
  /// Nil for an entry that is empty or unreadable.
  private var entryResults: [Bool?] = []

  init(_ operand: Operand, among literals: [TypedLiteral]) {
    self.operand = operand
    var longKeys: [[UInt8]] = []
    for literal in literals {
      switch literal {
      case .day(let day): days.insert(day)
      case .value(let key, let exact):
        if key.isExact { keys.insert(key.bits) }
        longKeys.append(exact)
      }
    }
    exactKeys = ByteSet(longKeys)
    let first = literals.prefix(1).map { ScanRequest.Bounds(column: operand.column, keys: $0.keys) }
    bounds = first.map { literals.reduce($0) { $0.union($1.keys) } }
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    if block.nullSpellings == nil, let vector = block.vector(operand.column.index),
      case .dictionary(let dictionary) = vector.encoding
    {
      return evaluate(codesOf: vector, in: dictionary, misfits: &misfits)
    }
    let plain = plainNumbers.keys(of: operand.column, in: block, as: operand.type)
    return Array(count: block.count) { row in
      guard plain[row] == 0 else { return keys.contains(plain[row]) }
      let text = block.value(row, operand.column.index).trimmed
      if let isMember = isMember(text) { return isMember }
      operand.noteMisfit(text, in: &misfits)
      return false
    }
  }

  private func evaluate(codesOf vector: ColumnVector, in dictionary: TextDictionary, misfits: inout Misfits) -> [Bool] {
    let entries = dictionary.entries
    if testedDictionary !== dictionary {
      entryResults = entries.map { isMember($0.trimmed) }
      testedDictionary = dictionary
    }
    return Array(count: vector.codes.count) { row in
      guard !vector.isNull(row) else { return false }
      let code = Int(vector.codes[row])
      if entryResults[code] == nil { operand.noteMisfit(entries[code].trimmed, in: &misfits) }
      return entryResults[code] ?? false
    }
  }

  /// Nil for a value that is empty or unreadable.
  private func isMember(_ text: Bytes) -> Bool? {
    if !days.isEmpty {
      guard let moment = operand.type.moment(text) else { return nil }
      if days.contains(moment.day) { return true }
    }
    guard let key = operand.type.key(text) else { return nil }
    if key.isExact, keys.contains(key.bits) { return true }
    return operand.sortKey(of: text).map(exactKeys.contains)
  }
}
