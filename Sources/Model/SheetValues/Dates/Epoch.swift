import SheetBase

extension Moment {
  /// Of the seconds since 1970, from September 2001 to the year 2286.
  private static var digitsOfSeconds: Int { 10 }
  private static var digitsOfMilliseconds: Int { 13 }

  /// From the seconds since 1970, perhaps with a fraction, or the milliseconds. `text` is trimmed.
  @usableFromInline init?(epoch text: Bytes) {
    let wholeDigits = text.prefix(while: \.isDigit).count
    let isWhole = wholeDigits == text.count
    let isMilliseconds = isWhole && wholeDigits == Self.digitsOfMilliseconds
    let isSeconds = wholeDigits == Self.digitsOfSeconds && (isWhole || text[wholeDigits] == ".")
    guard isSeconds || isMilliseconds else { return nil }
    let fraction = text.dropFirst(isWhole ? Self.digitsOfSeconds : wholeDigits + 1)
    guard fraction.allSatisfy(\.isDigit) else { return nil }
    func value(of digits: Slice<Bytes>) -> Int { digits.reduce(0) { $0 * 10 + Int($1.digitValue) } }
    self.init(seconds: value(of: text.prefix(Self.digitsOfSeconds)), hasTime: true)
    hasOffset = true
    let kept = fraction.prefix(Self.fractionDigits)
    nanoseconds = value(of: kept) * Int(Numeral.powersOfTen[Self.fractionDigits - kept.count])
  }
}
