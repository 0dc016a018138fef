import SheetBase
import SheetValues

/// Figures with no more digits than a reader can use.
extension BigDecimal {
  private static var fewestPlaces: Int { 2 }
  private static var mostMeasuredPlaces: Int { 6 }
  private static var fewestSignificantDigits: Int { 3 }

  /// From text that is plain, as in `-1234.5`.
  package init?(plain text: String) {
    guard let exact = text.withBytes({ Number($0, decimal: .point)?.exact(from: $0) }) else { return nil }
    self = exact
  }

  /// In a workbook's format. Nil where there is none, or where the number is too large for one to show its digits.
  package func formatted(by format: (@Sendable (Double) -> String)?) -> String? {
    let exactLimit = 1e15
    guard let format, let value = Double(description), value.magnitude < exactLimit else { return nil }
    return format(value)
  }

  /// A workbook's numbers add at 15 significant digits. The rest is the noise of binary fractions.
  package var asInSpreadsheet: BigDecimal { places == 0 ? self : rounded(significantDigits: 15) }

  /// So many come from floats, and not from anyone's measure.
  package var hasTooManyPlaces: Bool { places > Self.mostMeasuredPlaces }

  /// Two places, or as many as show three digits of a small number.
  package var readablePlaces: Int {
    let digits = description.drop { $0 == "-" }
    guard digits.hasPrefix("0.") else { return Self.fewestPlaces }
    let fraction = digits.dropFirst("0.".count)
    let leadingZeros = fraction.prefix { $0 == "0" }.count
    return min(fraction.count, leadingZeros + Self.fewestSignificantDigits).clamped(Self.fewestPlaces, .max)
  }
}
