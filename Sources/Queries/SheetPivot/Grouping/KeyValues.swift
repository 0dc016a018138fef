import SheetBase
import SheetQuery
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// The different values of one key over all threads, each with a number. Outer spaces make no difference, nor does
/// the way in which accents are stored.
final class KeyValues: @unchecked Sendable {
  /// The value of each thread's groups, one thread after another.
  let numbersOfGroups: Buffer<UInt32> = Buffer()
  private let spellings: TextIndex = TextIndex()
  /// Empty unless the table has stored values.
  private var storedValues: [[UInt8]] = []
  private let rowCounts: Buffer<Int> = Buffer()

  /// `key` counts among those of the tallies' groupers.
  init(key: Int, of tallies: [Tally], nulls: NullSpellings?) {
    let normalizer = TextNormalizer()
    for tally in tallies {
      let coder = tally.grouper.keys[key]
      let numbers = (0..<coder.coder.spellings.count).map { code in
        let spelling = normalizer.canonical(coder.coder.spellings[code])
        let number = spellings.number(of: nulls?.value(of: spelling) ?? spelling)
        if let value = coder.storedValues[ifPresent: code] { storedValues.offer(value, at: Int(number)) }
        return number
      }
      rowCounts.append(0, times: spellings.count - rowCounts.count)
      for (group, count) in tally.rowCounts.contents.enumerated() {
        let number = numbers[tally.grouper.code(ofGroup: group, inKey: key)]
        numbersOfGroups.append(number)
        rowCounts[Int(number)] += count
      }
    }
  }

  var count: Int { spellings.count }

  /// What the values say of their column's type.
  var evidence: TypeEvidence {
    var evidence = TypeEvidence()
    let total = rowCounts.contents.reduce(0, +)
    for number in 0..<count where !TypeEvidence.isText(words: evidence.words, of: total) {
      withValue(number) { evidence.add($0, times: rowCounts[number]) }
    }
    return evidence
  }

  func spelling(_ number: Int) -> Bytes { spellings[number] }

  /// What a spelling stands for, trimmed.
  func withValue<Result>(_ number: Int, _ body: (Bytes) -> Result) -> Result {
    guard let stored = storedValues[ifPresent: number], !spellings[number].isEmpty else {
      return body(spellings[number])
    }
    return stored.withUnsafeBufferPointer { body($0.trimmed) }
  }

  func noteMisfits(of column: ColumnID, type: ValueType, in misfits: inout Misfits) {
    guard type.kind != .text else { return }
    for number in 0..<count {
      withValue(number) { value in
        if type.key(value) == nil { misfits.note(value, in: column, times: rowCounts[number]) }
      }
    }
  }
}
