import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The values of one key in sort order, which their *ranks* count. All that stand for nothing are one, and last.
struct SortedKey: Sendable {
  let type: ValueType
  private let values: KeyValues
  /// By rank, the number of each filled value.
  private let order: [Int]

  init(_ values: KeyValues, type: ValueType, budget: MemoryBudget, _ work: WorkHandle) throws {
    self.values = values
    self.type = type
    let filled = (0..<values.count).filter { number in
      values.withValue(number) { type.isFilled($0) }
    }
    let sorted = try ByteKeys.order(count: filled.count, budget: budget, work) { index, writer, key in
      values.withValue(filled[index]) { value in
        _ = writer.appendDistinct(
          values.spelling(filled[index]), value: value, type: type, isDescending: false, to: key)
      }
    }
    order = (0..<sorted.count).map { filled[Int(sorted[$0])] }
  }

  /// The rank of each thread's groups, one thread after another.
  func ranksOfGroups() -> [UInt32] {
    let rankOfEmpty = UInt32(order.count)
    var ranks = [UInt32](repeating: rankOfEmpty, count: values.count)
    for (rank, number) in order.enumerated() { ranks[number] = UInt32(rank) }
    return values.numbersOfGroups.contents.map { ranks[Int($0)] }
  }

  func text(_ rank: UInt32) -> Bytes { order[ifPresent: Int(rank)].map(values.spelling) ?? .none }

  /// Nil where the text is the value.
  func storedValue(_ rank: UInt32) -> String? {
    guard let number = order[ifPresent: Int(rank)] else { return nil }
    return values.withValue(number) { $0.equals(text(rank)) ? nil : $0.string }
  }
}

extension ValueType {
  /// Whether trimmed `text` counts as a value. A word such as `n/a` does only in a column of text.
  func isFilled(_ text: Bytes) -> Bool { kind == .text ? !text.isEmpty : !Word.isMissing(text) }
}
