import SheetBase
import SheetTable
import SheetValues

/// Compares the time of day of each moment, as it is spelled, whatever its date.
final class TimeOfDayTest: RowTest {
  private let operand: Operand
  private let unordered: Bool
  private let passes: (Int) -> Bool

  init(_ operand: Operand, _ outcomes: Outcomes, time: Int) {
    self.operand = operand
    unordered = outcomes.unordered
    passes = { outcomes[$0 - time] }
  }

  init(_ operand: Operand, among times: Set<Int>) {
    self.operand = operand
    unordered = false
    passes = times.contains
  }

  /// Nil unless `operand` has dates, and `literal` is a time without one.
  static func time(_ literal: String, for operand: Operand) -> Int? {
    guard operand.type.kind == .date, let moment = Moment(literal: literal), !moment.hasDate else { return nil }
    return moment.timeOfDay
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    operand.read(block, misfits: &misfits) { values in
      values.moments.map { $0.flatMap { $0.isInfinite ? nil : passes($0.timeOfDay) } ?? unordered }
    }
  }
}
