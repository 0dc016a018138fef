extension Calculator {
  /// With a fraction, where they have times of day.
  package func days(from start: Moment, to end: Moment) throws -> Number {
    guard end.hasDate == start.hasDate else { return .empty }
    guard !end.isInfinite, !start.isInfinite else {
      return end == start ? .empty : try number(.infinity(isNegative: end.seconds < start.seconds))
    }
    guard end.hasTime || start.hasTime else { return Number(whole: end.day - start.day) }
    let fraction = Number(Int128(end.nanoseconds - start.nanoseconds), exponent: -Moment.fractionDigits)
    let seconds = try sum(Number(whole: end.seconds - start.seconds), fraction)
    return try quotient(seconds, Number(whole: Moment.secondsPerDay))
  }

  /// By days, unless the amount `isInSeconds`. It goes to the nearest millisecond, so that a difference of 15 digits
  /// leads back to where it came from.
  package func shift(_ moment: Moment, by amount: Number, isInSeconds: Bool, isBackwards: Bool) throws -> Moment? {
    let milliseconds = 1000 * (isInSeconds ? 1 : Moment.secondsPerDay)
    let unit = Number(whole: isBackwards ? -milliseconds : milliseconds)
    return try integer(rounded(product(amount, unit), places: .zero)).flatMap(moment.adding)
  }
}
