import SheetBase

/// A section that shows a decimal number: `#,##0.00`, `0%`, `0.0,,"M"`, `##0.0E+0`.
struct DecimalPattern {
  private let whole: DigitRun
  private let decimals: DigitRun?
  private var power: (letter: UInt8, showsPlus: Bool, digits: DigitRun)?
  private var groups: Bool = false
  /// The power of ten that percent signs and trailing commas apply.
  private var scale: Int

  init(_ all: [FormatToken]) {
    let end = all.firstIndex(where: \.isExponent) ?? all.count
    if case .exponent(let letter, let showsPlus) = all[ifPresent: end] {
      power = (letter, showsPlus, DigitRun(all[(end + 1)...]))
    }
    scale = 2 * all.count { $0 == .percent }
    var tokens: [FormatToken] = []
    for (index, token) in all[..<end].enumerated() {
      let followsDigits = tokens.last.map { $0.isDigit || $0 == .point } ?? false
      guard token == .comma, followsDigits else {
        tokens.append(token)
        continue
      }
      // A comma among the digits groups them, and one after them divides by a thousand.
      let afterCommas = all[index..<end].first { $0 != .comma }
      let isAmongDigits = afterCommas?.isDigit ?? false
      if !isAmongDigits {
        scale -= 3
      } else if !tokens.contains(.point) {
        groups = true
      }
    }
    let point = tokens.firstIndex(of: .point)
    whole = DigitRun(tokens[..<(point ?? tokens.count)])
    decimals = point.map { DigitRun(tokens[($0 + 1)...]) }
  }

  /// Returns whether the text has all the digits. Thousands that are scaled away are lost even if they are zeros.
  func write(_ number: DecimalDigits, to out: Buffer<UInt8>) -> Bool {
    let exact = number.significant.scaled(by: scale)
    let decimalCount = decimals?.placeholders ?? 0
    var exponent = self.exponent(for: exact)
    // Rounding can carry into a new digit, as from 9.99 to 10.0.
    if power != nil { exponent = self.exponent(for: exact.rounded(decimals: decimalCount - exponent)) }
    let value = exact.scaled(by: -exponent).rounded(decimals: decimalCount)
    if value.isNegative { out.append(ascii: "-") }
    whole.writeWhole(value, groups: groups, to: out)
    if let decimals {
      out.append(ascii: ".")
      decimals.writeDecimals(value, to: out)
    }
    let hasAllDigits = number.isZero || (scale >= 0 && value.hasDigits(of: number.kept))
    guard let power else { return hasAllDigits }
    out.append(power.letter)
    if exponent < 0 || power.showsPlus { out.append(ascii: exponent < 0 ? "-" : "+") }
    power.digits.writeWhole(DecimalDigits(UInt64(abs(exponent))), showsZero: true, to: out)
    return hasAllDigits
  }

  /// A multiple of the placeholders before the point, which is how `##0.0E+0` gives engineering notation.
  private func exponent(for value: DecimalDigits) -> Int {
    guard power != nil, !value.isZero else { return 0 }
    guard whole.placeholders > 0 else { return value.magnitude }
    let leading = value.magnitude - 1
    let step = whole.placeholders
    let excess = (leading % step + step) % step
    return leading - excess
  }
}
