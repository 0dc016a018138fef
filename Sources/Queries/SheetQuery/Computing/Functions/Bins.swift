import SheetBase
import SheetValues

extension Function {
  /// The start of the stretch of numbers, or of time, that a value lies in.
  static let bin: Function = Function(
    name: "bin", parameters: "value, width or 'month' or '5 minutes'",
    summary: "the start of the bin that a number or a date is in", argumentCounts: 2...2,
    type: typeOfBin, build: buildBin)

  private static func typeOfBin(_ call: Call, _ checker: TypeChecker) throws -> ValueType? {
    let user = "bin by \(call[1].excerpt)"
    guard let period = try period(namedBy: call[1]) else {
      try checker.require(call[1], toBe: .number, by: user)
      return try checker.require(call[0], toBe: .number, by: user).plain
    }
    let isOfDurations = try checker.type(of: call[0])?.unit == .seconds && period.seconds != nil
    return try checker.require(call[0], toBe: isOfDurations ? .number : .date, by: user).plain
  }

  private static func buildBin(_ call: Call, _ kind: ValueType.Kind, _ builder: EvaluatorBuilder) throws -> Evaluation {
    let period = try period(namedBy: call[1])
    guard let period, kind == .date else {
      let widths = try period?.seconds.map(builder.constant) ?? builder.numbers(of: call[1])
      return .numbers(
        builder.combine(try builder.numbers(of: call[0]), widths) {
          try builder.calculator.multiple(of: $1, atOrBelow: $0)
        })
    }
    let types = builder.checker.types
    let clockOffset = period.startsAtInstants ? types.clockOffset(of: call[0]) : nil
    let zone = period.startsAtInstants ? nil : types.zone
    return .dates(
      builder.map(try builder.dates(of: call[0])) { moment in
        moment?.start(of: period, clockOffset: clockOffset).map { zone?.instant(meantBy: $0) ?? $0 }
      })
  }

  /// Nil where the width is no text.
  private static func period(namedBy width: Expression) throws -> Period? {
    guard case .literal(let name, .text) = width.form else { return nil }
    if let period = Period(name) { return period }
    throw width.fault(
      "expected a number, or one of 'year' 'quarter' 'month' 'week' 'day' 'hour' 'minute' 'second', or a length such as '5 minutes'"
    )
  }
}
