import SheetBase
import SheetQuery
import SheetTable
import SheetText
import SheetValues

/// The different spellings of one key over all threads, each with a number. Outer spaces make no difference, nor does
/// the way in which accents are stored.
final class KeyValues: @unchecked Sendable {
  /// The spelling of each thread's groups, one thread after another.
  let numbersOfGroups: Buffer<UInt32> = Buffer()

  private let spellings: TextIndex
  private let nulls: NullSpellings?
  private let rowCounts: Buffer<Int> = Buffer()

  /// `key` counts among those of the tallies' groupers.
  /// A tally that `isFinished` will gain no more rows.
  init(key: Int, of tallies: [Tally], isFinished: Bool = false, nulls: NullSpellings?) {
    self.nulls = nulls
    let normalizer = TextNormalizer()
    func canonical(_ spelling: Bytes) -> Bytes { normalizer.canonical(spelling: spelling) }
    // Most spellings are canonical already, and then one tally's own index serves.
    let sole = isFinished && tallies.count == 1 ? tallies[0].grouper.keys[key].spellings : nil
    let reused = sole.flatMap { own in (0..<own.count).allSatisfy { canonical(own[$0]).equals(own[$0]) } ? own : nil }
    spellings = reused ?? TextIndex()
    for tally in tallies {
      let own = tally.grouper.keys[key].spellings
      let numbers = (0..<own.count).map { reused == nil ? spellings.number(of: canonical(own[$0])) : UInt32($0) }
      rowCounts.append(0, times: spellings.count - rowCounts.count)
      for (group, count) in tally.rowCounts.enumerated() {
        let number = numbers[tally.grouper.code(ofGroup: group, inKey: key)]
        numbersOfGroups.append(number)
        rowCounts[Int(number)] += count
      }
    }
  }

  /// It knows nothing of groups or rows.
  init(spellings indexes: [TextIndex], nulls: NullSpellings?) {
    self.nulls = nulls
    spellings = TextIndex()
    let normalizer = TextNormalizer()
    for own in indexes {
      for code in 0..<own.count { _ = spellings.number(of: normalizer.canonical(spelling: own[code])) }
    }
  }

  var count: Int { spellings.count }

  @inline(__always) subscript(number: Int) -> SpelledValue { SpelledValue(spellings[number], nulls: nulls) }

  /// What the values say of their column's type. They are looked at only until they are sure to be text.
  var evidence: TypeEvidence {
    var evidence = TypeEvidence()
    let total = rowCounts.contents.reduce(0, +)
    for number in 0..<count where !TypeEvidence.isText(words: evidence.words, of: total) {
      evidence.add(self[number], times: rowCounts[number])
    }
    return evidence
  }

  /// That of all rows, from the `evidence` of some parts of them. Nil where some are text, but the whole need not be.
  static func evidence(ofParts parts: [TypeEvidence], rowCount: Int) -> TypeEvidence? {
    let whole = parts.reduce(into: TypeEvidence()) { $0.add($1) }
    let isComplete = !parts.contains { TypeEvidence.isText(words: $0.words, of: $0.values) }
    return isComplete || TypeEvidence.isText(words: whole.words, of: rowCount) ? whole : nil
  }

  func noteMisfits(of column: ColumnID, type: ValueType, in misfits: inout Misfits) {
    guard type.kind != .text else { return }
    for number in 0..<count where type.key(self[number].value) == nil {
      misfits.note(self[number].value, in: column, times: rowCounts[number])
    }
  }
}
