import SheetBase

/// A section that shows a fraction: `# ?/?`, `# ??/16`, or `?/?` with no whole part.
struct FractionPattern {
  private let prefix: [UInt8]
  private let whole: DigitRun?
  private let groups: Bool
  private let separator: [UInt8]
  private let numerator: DigitRun
  /// The slash and any text around it.
  private let bar: [UInt8]
  private let denominator: DigitRun
  private let fixedDenominator: Int?
  private let suffix: [UInt8]
  private let scale: Int

  init?(_ tokens: [FormatToken]) {
    func isFigure(_ token: FormatToken) -> Bool { token.isDigit || token.byte?.isDigit == true }
    guard let slash = tokens.firstIndex(of: .slash), !tokens[..<slash].contains(.point),
      let first = tokens.firstIndex(where: \.isDigit), let last = tokens[..<slash].lastIndex(where: \.isDigit),
      let below = tokens[slash...].firstIndex(where: isFigure)
    else { return nil }
    let above = (tokens[..<last].lastIndex { !$0.isDigit } ?? -1) + 1
    let wholeEnd = tokens[..<above].lastIndex(where: \.isDigit).map { $0 + 1 }
    let end = tokens[below...].firstIndex { !isFigure($0) } ?? tokens.count
    prefix = tokens[..<first].compactMap(\.byte)
    whole = wholeEnd.map { DigitRun(tokens[first..<$0].filter { $0 != .comma }) }
    groups = tokens[first..<above].contains(.comma)
    separator = tokens[(wholeEnd ?? above)..<above].compactMap(\.byte)
    numerator = DigitRun(tokens[above...last])
    bar = tokens[(last + 1)..<below].compactMap(\.byte)
    denominator = DigitRun(tokens[below..<end])
    let stated = tokens[below..<end].compactMap(\.byte).withUnsafeBufferPointer(\.wholeNumber)
    fixedDenominator = stated == 0 ? nil : stated
    suffix = tokens[end...].compactMap(\.byte)
    scale = tokens.contains(.percent) ? 2 : 0
  }

  func write(_ number: DecimalDigits, to out: Buffer<UInt8>) {
    let value = min(abs(number.scaled(by: scale).double), 1e290)
    var units = value.rounded(.down)
    var (above, below) = nearestFraction(to: value - units)
    if whole == nil {
      (units, above) = (0, above + units * below)
    } else if above == below {
      (units, above) = (units + 1, 0)
    }
    if number.isNegative, units + above > 0 { out.append(ascii: "-") }
    prefix.forEach(out.append)
    defer { suffix.forEach(out.append) }
    if let whole {
      let showsFraction = above > 0 || numerator.padsWithZeros
      let showsZero = !showsFraction || (above == 0 && whole.padsWithSpaces)
      whole.writeWhole(Self.digits(units), showsZero: showsZero, groups: groups, to: out)
      let keepsRoom = whole.padsWithSpaces || numerator.padsWithSpaces
      guard showsFraction else {
        let room = separator.count + numerator.places + bar.count + denominator.tokens.count
        return out.append(.space, times: keepsRoom || denominator.padsWithSpaces ? room : 0)
      }
      if units > 0 || showsZero || whole.padsWithZeros {
        separator.forEach(out.append)
      } else if keepsRoom {
        out.append(.space, times: separator.count)
      }
    }
    numerator.writeWhole(Self.digits(above), showsZero: true, to: out)
    bar.forEach(out.append)
    let start = out.count
    out.append(
      decimal: Int(below), digits: fixedDenominator == nil && denominator.padsWithZeros ? denominator.places : 1)
    if denominator.padsWithSpaces { out.append(.space, times: denominator.places - (out.count - start)) }
  }

  private static func digits(_ whole: Double) -> DecimalDigits {
    whole < 1e15 ? DecimalDigits(UInt64(whole)) : DecimalDigits(whole)?.significant ?? DecimalDigits(0)
  }

  /// The last convergent of the continued fraction whose denominator fits the places. `value` is below 1.
  private func nearestFraction(to value: Double) -> (Double, Double) {
    if let fixed = fixedDenominator.map(Double.init) { return ((value * fixed).rounded(), fixed) }
    let bound = (0..<denominator.places.clamped(1, 7)).reduce(1.0) { bound, _ in bound * 10 }
    var (previous, current) = ((1.0, 0.0), (0.0, 1.0))
    var rest = value
    while rest > 1e-9 {
      let term = (1 / rest + 1e-9).rounded(.down)
      let next = (term * current.0 + previous.0, term * current.1 + previous.1)
      guard next.1 < bound else { break }
      (previous, current, rest) = (current, next, 1 / rest - term)
    }
    return current
  }
}
