import SheetBase
import SheetQuery
import SheetSQLite
import SheetValues
import SheetWork

/// One group or window of a figure that SQLite lacks, such as the median.
final class HeldFigure: GroupState {
  private var function: Aggregate.Function
  private let longNumbers: LongNumbers
  private let values: HeldValues = HeldValues(budget: MemoryBudget(for: "this query"))
  private var hasPercent: Bool = false
  private var hasText: Bool = false
  /// Kept, since a window asks for each of its rows.
  private var result: String?

  init(_ function: Aggregate.Function, longNumbers: LongNumbers) {
    self.function = function
    self.longNumbers = longNumbers
  }

  func add(_ call: FunctionCall, times: Int) throws {
    result = nil
    guard times > 0 else { return values.dropFirst() }
    if function.isPercentile, !hasPercent {
      function = try Aggregate.Function(percent: call[1].text.string)
      hasPercent = true
    }
    if [.text, .blob].contains(call[0].storageClass), function.picksValue { hasText = true }
    try values.append { $0.append(call[0], longNumbers: longNumbers) }
  }

  func giveResult(to call: FunctionCall) throws {
    let text = try result ?? values.figure(function, of: hasText ? .text : .number)
    result = text
    guard !text.isEmpty else { return }
    text.withBytes { hasText ? call.give(text: $0) : call.give(plainNumber: $0, longNumbers: longNumbers) }
  }
}
