/// What the simple aggregates need to know of some values.
package struct Summary: Sendable {
  private(set) var sum: Double = 0
  private(set) var least: Double = .infinity
  private(set) var greatest: Double = -.infinity
  private(set) var numberCount: Int = 0
  /// Of all that are not blank.
  private(set) var filledCount: Int = 0
  /// The first.
  private(set) var error: ErrorValue?

  package init() {}

  package mutating func add(_ value: FormulaValue, times: Int = 1) {
    switch value {
    case .blank: return
    case .number(let number):
      sum += number * Double(times)
      least = min(least, number)
      greatest = max(greatest, number)
      numberCount += times
    case .error(let own): error = error ?? own
    case .text, .boolean: break
    }
    filledCount += times
  }

  mutating func add(_ later: Summary) {
    sum += later.sum
    least = min(least, later.least)
    greatest = max(greatest, later.greatest)
    numberCount += later.numberCount
    filledCount += later.filledCount
    error = error ?? later.error
  }

  func total() throws -> Double { try sound(numberCount > 0 ? sum.withoutNoise(beside: max(-least, greatest)) : 0) }
  func mean() throws -> Double { try total().over(Double(numberCount)) }
  func minimum() throws -> Double { try sound(numberCount > 0 ? least : 0) }
  func maximum() throws -> Double { try sound(numberCount > 0 ? greatest : 0) }

  private func sound(_ figure: Double) throws -> Double {
    if let error { throw error }
    return figure
  }
}
