import SheetBase
import SheetPlatform
import SheetValues

/// What the user has said about a comparison.
package struct ComparisonRules: Equatable, Sendable {
  /// What tells rows apart. Without it, one is guessed.
  package var key: [String] = []
  package var tolerance: Tolerance?
  package var ignoresOrder: Bool = false

  package init(key: [String] = []) { self.key = key }
}

/// Numbers that differ by less count as equal. A percent is one of the old number.
package struct Tolerance: Equatable, Sendable, CustomStringConvertible {
  package let description: String
  private let size: BigDecimal
  private let approximateSize: Double
  private let isRelative: Bool

  package init(_ typed: String) throws {
    description = typed.trimmed
    isRelative = description.hasSuffix("%")
    let digits = String(description.dropLast(isRelative ? 1 : 0)).trimmed
    let number = digits.withBytes { text in text.contains(UInt8(ascii: ",")) ? nil : Numeral(text, decimal: .point) }
    guard let number, !number.isNegative, number.unit == 0, !number.isPercent, number.currency == .none else {
      throw Failure("expected a number such as 0.01, or a percent such as 0.5%, not '\(typed.abridged)'")
    }
    size = digits.withBytes(number.exact).shifted(by: isRelative ? -2 : 0)
    approximateSize = size.approximate
  }

  package static func == (left: Tolerance, right: Tolerance) -> Bool { left.description == right.description }

  /// `exactly` gives all their digits, which are needed only close to the limit.
  func covers(old: Double, new: Double, exactly: () -> Sides<BigDecimal>) -> Bool {
    guard old.isFinite, new.isFinite else { return false }
    let margin = abs(new - old) - limit(around: old)
    let roundingError = (abs(old) + abs(new)) * 1e-14
    guard abs(margin) <= roundingError else { return margin < 0 }
    func magnitude(_ number: BigDecimal) -> BigDecimal { number < .zero ? .zero - number : number }
    let exact = exactly()
    let difference = magnitude(exact.new - exact.old)
    return !(.zero < difference) || difference < (isRelative ? size * magnitude(exact.old) : size)
  }

  func limit(around old: Double) -> Double { isRelative ? approximateSize * abs(old) : approximateSize }
}
