import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// For `distinct(x)`: the different values among the filled cells.
final class DistinctCounts: Accumulator {
  /// The joined values and pairs take as much again.
  private static var copies: Int { 2 }

  private let type: ValueType
  private var coder: ColumnCoder?
  /// Of a group and a code.
  private let pairs: WordIndex = WordIndex()
  /// Only once it is joined.
  private let counts: Buffer<Int> = Buffer()

  init(type: ValueType) { self.type = type }

  var byteCount: Int { ((coder?.byteCount ?? 0) + pairs.byteCount) * Self.copies }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    let coder = coder ?? ColumnCoder(values.column)
    self.coder = coder
    coder.code(rows)
    let codes = coder.codes.base
    rows.forEachRow { row, group in
      _ = pairs.number(of: UInt64(first: UInt32(truncatingIfNeeded: group), second: codes[row]))
    }
    // Reading them finds those that do not fit the type.
    if type.kind != .text { _ = values.keys }
  }

  static func joined(_ parts: [Partial<DistinctCounts>], groupCount: Int, _ work: WorkHandle) throws -> DistinctCounts {
    let joined = DistinctCounts(type: parts[0].gathered.type)
    let identities = ValueIdentities(type: joined.type)
    let pairs = Buffer<UInt64>()
    for part in parts {
      try work.check()
      guard let coder = part.gathered.coder else { continue }
      let numbers = (0..<coder.spellings.count).map { code in
        let cell = coder.cell(code)
        return joined.type.isFilled(cell.value) ? identities.number(of: cell) : nil
      }
      for pair in part.gathered.pairs.words.contents {
        guard let number = numbers[Int(pair.second)] else { continue }
        pairs.append(UInt64(first: part.targets[Int(pair.first)], second: number))
      }
    }
    joined.counts.append(0, times: groupCount)
    let order = try RadixSort.order(of: pairs, work)
    var previous: UInt64?
    for position in 0..<order.count {
      let pair = pairs[Int(order[position])]
      if pair != previous { joined.counts[Int(pair.first)] += 1 }
      previous = pair
    }
    return joined
  }

  func text(of function: Aggregate.Function, group: Int) -> String { String(counts[group]) }
}
