import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// The rows of a pivot, or its columns: the combinations of some keys that occur, in order. Each is a *line*.
struct PivotAxis: Sendable {
  let keys: [SortedKey]
  let count: Int
  /// For each key, each line's rank in it.
  private let ranks: [[UInt32]]

  /// Also returns the line of each of the threads' `groupCount` groups. With no keys there is one line.
  static func make(keys: [SortedKey], groupCount: Int, _ work: WorkHandle) throws -> (axis: PivotAxis, lines: [UInt32])
  {
    let ranksOfGroups = keys.map { $0.ranksOfGroups() }
    var lines = ranksOfGroups.first ?? [UInt32](repeating: 0, count: groupCount)
    var count = keys.first?.count ?? 1
    for ranks in ranksOfGroups.dropFirst() {
      let pairs = try RankedPairs(firsts: lines, seconds: ranks, work)
      lines = pairs.ranks
      count = pairs.distinct.count
    }
    let ranks = ranksOfGroups.map { ranksOfGroups in
      var ranks = [UInt32](repeating: 0, count: count)
      for (line, rank) in zip(lines, ranksOfGroups) { ranks[Int(line)] = rank }
      return ranks
    }
    return (PivotAxis(keys: keys, count: count, ranks: ranks), lines)
  }

  /// The same for that line in any axis of these keys.
  func identity(ofLine line: Int, by writer: KeyWriter) -> [UInt8] {
    let identity = Buffer<UInt8>()
    for (index, key) in keys.enumerated() {
      writer.appendGroup(cell(line: line, key: index), type: key.type, to: identity)
    }
    return withExtendedLifetime(identity) { Array(identity.contents) }
  }

  func cell(line: Int, key: Int) -> SpelledValue { keys[key].cell(ranks[key][line]) }
}

/// Pairs of numbers, sorted.
struct RankedPairs {
  /// Each pair once, in order.
  private(set) var distinct: [UInt64] = []
  /// Where each given pair is among those.
  private(set) var ranks: [UInt32]

  init(firsts: [UInt32], seconds: [UInt32], _ work: WorkHandle) throws {
    ranks = firsts
    let pairs = Buffer<UInt64>(capacity: firsts.count)
    for (first, second) in zip(firsts, seconds) { pairs.append(UInt64(first: first, second: second)) }
    let order = try RadixSort.order(of: pairs, work)
    for position in 0..<order.count {
      let index = Int(order[position])
      if distinct.last != pairs[index] { distinct.append(pairs[index]) }
      ranks[index] = UInt32(distinct.count - 1)
    }
  }
}
