import SheetBase

/// A section that shows a fraction: `# ?/?`, `# ??/16`, or `?/?` with no whole part.
struct FractionPattern {
  private typealias Fraction = (numerator: Double, denominator: Double)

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
  /// The power of ten that a percent sign applies.
  private let scale: Int

  /// Leaves room to multiply by any denominator.
  private static var largestValue: Double { 1e290 }
  private static var mostDenominatorDigits: Int { 7 }
  /// The relative error of a number that is cut to 15 digits.
  private static var precision: Double { 5e-15 }
  /// What is taken for an error of rounding.
  private static var tolerance: Double { 1e-9 }

  init?(_ tokens: [FormatToken]) {
    guard let slash = tokens.firstIndex(of: .slash), !tokens[..<slash].contains(.point),
      let firstDigit = tokens.firstIndex(where: \.isDigit),
      let numeratorLast = tokens[..<slash].lastIndex(where: \.isDigit),
      let denominatorStart = tokens[slash...].firstIndex(where: Self.isPartOfDenominator)
    else { return nil }
    let beforeNumerator = tokens[..<numeratorLast].lastIndex { !$0.isDigit }
    let numeratorStart = beforeNumerator.map { $0 + 1 } ?? 0
    let wholeEnd = tokens[..<numeratorStart].lastIndex(where: \.isDigit).map { $0 + 1 }
    let denominatorTokens = tokens[denominatorStart...].prefix(while: Self.isPartOfDenominator)
    prefix = tokens[..<firstDigit].compactMap(\.byte)
    whole = wholeEnd.map { end in DigitRun(tokens[firstDigit..<end].filter { $0 != .comma }) }
    groups = tokens[firstDigit..<numeratorStart].contains(.comma)
    separator = tokens[(wholeEnd ?? numeratorStart)..<numeratorStart].compactMap(\.byte)
    numerator = DigitRun(tokens[numeratorStart...numeratorLast])
    bar = tokens[(numeratorLast + 1)..<denominatorStart].compactMap(\.byte)
    denominator = DigitRun(denominatorTokens)
    let stated = denominatorTokens.compactMap(\.byte).withUnsafeBufferPointer(\.wholeNumber)
    fixedDenominator = stated == 0 ? nil : stated
    suffix = tokens[denominatorTokens.endIndex...].compactMap(\.byte)
    scale = tokens.contains(.percent) ? 2 : 0
  }

  private static func isPartOfDenominator(_ token: FormatToken) -> Bool {
    token.isDigit || (token.byte?.isDigit ?? false)
  }

  /// Returns whether the fraction is the number, as far as a spreadsheet's digits go.
  func write(_ number: DecimalDigits, to out: Buffer<UInt8>) -> Bool {
    let value = min(abs(number.scaled(by: scale).double), Self.largestValue)
    var units = value.rounded(.down)
    var fraction = nearestFraction(to: value - units)
    if whole == nil {
      fraction.numerator += units * fraction.denominator
      units = 0
    } else if fraction.numerator == fraction.denominator {
      fraction.numerator = 0
      units += 1
    }
    if number.isNegative, units + fraction.numerator > 0 { out.append(ascii: "-") }
    for byte in prefix { out.append(byte) }
    if let whole {
      write(units, in: whole, and: fraction, to: out)
    } else {
      write(fraction, to: out)
    }
    for byte in suffix { out.append(byte) }
    return abs(units + fraction.numerator / fraction.denominator - value) <= value * Self.precision
  }

  /// Where the format pads with spaces, what is left out keeps its room, so that a column lines up.
  private func write(_ units: Double, in whole: DigitRun, and fraction: Fraction, to out: Buffer<UInt8>) {
    let showsFraction = fraction.numerator > 0 || numerator.padsWithZeros
    let showsZero = !showsFraction || (fraction.numerator == 0 && whole.padsWithSpaces)
    whole.writeWhole(Self.digits(units), showsZero: showsZero, groups: groups, to: out)
    let keepsRoom = whole.padsWithSpaces || numerator.padsWithSpaces
    guard showsFraction else {
      let room = separator.count + numerator.placeholders + bar.count + denominator.tokens.count
      if keepsRoom || denominator.padsWithSpaces { out.append(.space, times: room) }
      return
    }
    let showsUnits = units > 0 || showsZero || whole.padsWithZeros
    if showsUnits {
      for byte in separator { out.append(byte) }
    } else if keepsRoom {
      out.append(.space, times: separator.count)
    }
    write(fraction, to: out)
  }

  private func write(_ fraction: Fraction, to out: Buffer<UInt8>) {
    numerator.writeWhole(Self.digits(fraction.numerator), showsZero: true, to: out)
    for byte in bar { out.append(byte) }
    let start = out.count
    let padsWithZeros = fixedDenominator == nil && denominator.padsWithZeros
    out.append(decimal: Int(fraction.denominator), digits: padsWithZeros ? denominator.placeholders : 1)
    let written = out.count - start
    if denominator.padsWithSpaces { out.append(.space, times: denominator.placeholders - written) }
  }

  private static func digits(_ whole: Double) -> DecimalDigits {
    let isExact = whole < 1e15
    if isExact { return DecimalDigits(UInt64(whole)) }
    return DecimalDigits(whole)?.significant ?? DecimalDigits(0)
  }

  /// The last convergent of the continued fraction whose denominator fits the placeholders. `value` is below 1.
  private func nearestFraction(to value: Double) -> Fraction {
    if let fixed = fixedDenominator.map(Double.init) { return ((value * fixed).rounded(), fixed) }
    let digits = denominator.placeholders.clamped(1, Self.mostDenominatorDigits)
    let bound = (0..<digits).reduce(1.0) { bound, _ in bound * 10 }
    var previous: Fraction = (numerator: 1, denominator: 0)
    var current: Fraction = (numerator: 0, denominator: 1)
    var rest = value
    while rest > Self.tolerance {
      let term = (1 / rest + Self.tolerance).rounded(.down)
      let next: Fraction = (
        numerator: term * current.numerator + previous.numerator,
        denominator: term * current.denominator + previous.denominator
      )
      guard next.denominator < bound else { break }
      previous = current
      current = next
      rest = 1 / rest - term
    }
    return current
  }
}
