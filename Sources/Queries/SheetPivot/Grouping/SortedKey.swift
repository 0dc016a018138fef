import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The values of one key in sort order, which their *ranks* count. All that stand for nothing are one, and last.
final class SortedKey: Sendable {
  let type: ValueType
  let values: KeyValues

  /// By rank, the number of the spelling that stands for each filled value.
  private let labels: [UInt32]
  /// By the number of a spelling; all ones for the empty value.
  private let ranks: [UInt32]

  init(_ values: KeyValues, type: ValueType, _ work: WorkHandle) throws {
    self.values = values
    self.type = type
    var labels: [UInt32] = []
    var ranks = [UInt32](repeating: .max, count: values.count)
    let filled = (0..<UInt32(values.count)).filter { type.isFilled(values[Int($0)].value) }
    let keys = try ByteKeys(count: filled.count, budget: MemoryBudget(), work) { index, writer, key in
      _ = writer.appendDistinct(values[Int(filled[index])], type: type, isDescending: false, to: key)
    }
    let order = try keys.order(work)
    labels.reserveCapacity(order.count)
    for position in 0..<order.count {
      let number = filled[Int(order[position])]
      if position == 0 || !keys.key(Int(order[position])).equals(keys.key(Int(order[position - 1]))) {
        labels.append(number)
      } else if values[Int(number)].isPlainer(than: values[Int(labels[labels.count - 1])]) {
        labels[labels.count - 1] = number
      }
      ranks[Int(number)] = UInt32(labels.count - 1)
    }
    self.labels = labels
    self.ranks = ranks
  }

  /// How many ranks there are, with that of the empty value if a spelling has it.
  var count: Int { labels.count + (ranks.contains(.max) ? 1 : 0) }

  /// The rank of each thread's groups, one thread after another.
  func ranksOfGroups() -> [UInt32] { values.numbersOfGroups.contents.map { min(ranks[Int($0)], UInt32(labels.count)) } }

  /// Visits each spelling that does not stand for its value, with the one that does.
  func forEachOtherSpelling(_ visit: (SpelledValue, SpelledValue) -> Void) {
    for (number, rank) in ranks.enumerated() where rank != .max && labels[Int(rank)] != number {
      visit(values[number], cell(rank))
    }
  }

  func cell(_ rank: UInt32) -> SpelledValue {
    labels[ifPresent: Int(rank)].map { values[Int($0)] } ?? SpelledValue(.none)
  }
}
