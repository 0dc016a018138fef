import SheetBase

/// What expressions need beyond sums.
extension BigDecimal {
  @usableFromInline package static func - (left: BigDecimal, right: BigDecimal) -> BigDecimal {
    left + BigDecimal(isNegative: !right.isNegative, digits: right.digits, exponent: right.exponent)
  }

  @usableFromInline package static func * (left: BigDecimal, right: BigDecimal) -> BigDecimal {
    var totals = [Int](repeating: 0, count: left.digits.count + right.digits.count)
    for (leftPlace, leftDigit) in left.digits.enumerated() {
      for (rightPlace, rightDigit) in right.digits.enumerated() {
        totals[leftPlace + rightPlace] += Int(leftDigit * rightDigit)
      }
    }
    var carry = 0
    let digits = totals.map { total in
      defer { carry = (total + carry) / 10 }
      return UInt8((total + carry) % 10)
    }
    let isNegative = left.isNegative != right.isNegative
    return BigDecimal(isNegative: isNegative, digits: digits, exponent: left.exponent + right.exponent)
  }

  /// Halves go away from zero. `divisor` is not zero.
  package func divided(by divisor: BigDecimal, significantDigits: Int) -> BigDecimal {
    let scale = (exponent + digits.count) - (divisor.exponent + divisor.digits.count)
    return divided(by: divisor, cutAt: scale - significantDigits - 1).rounded(significantDigits: significantDigits)
  }

  /// With the sign of this number. `divisor` is not zero.
  package func remainder(dividingBy divisor: BigDecimal) -> BigDecimal {
    self - divided(by: divisor, cutAt: 0) * divisor
  }

  /// Times ten to the power of `places`.
  package func shifted(by places: Int) -> BigDecimal {
    isInfinite ? self : BigDecimal(isNegative: isNegative, digits: digits, exponent: exponent + places)
  }

  /// The number that lies `part / whole` of the way to `upper`, as a spreadsheet's quartiles do.
  /// `whole` divides a million. Nil between the two infinities.
  package func interpolated(to upper: BigDecimal, part: Int, of whole: Int) -> BigDecimal? {
    guard part > 0 else { return self }
    guard !isInfinite, !upper.isInfinite else {
      if isInfinite, upper.isInfinite, isNegative != upper.isNegative { return nil }
      return isInfinite ? self : upper
    }
    return (multiplied(by: whole - part) + upper.multiplied(by: part)).divided(by: whole, extraPlaces: 6)
      .withoutTrailingZeros
  }

  package var withoutTrailingZeros: BigDecimal {
    guard !isInfinite else { return self }
    guard let zeros = digits.firstIndex(where: { $0 != 0 }) else { return .zero }
    return BigDecimal(isNegative: isNegative, digits: Array(digits[zeros...]), exponent: exponent + zeros)
  }

  /// How many it has before and after the point.
  package var writtenDigits: Int { max(0, digits.count + exponent) + places }

  /// Nil where its digits might not fit.
  package var fixedPoint: (digits: Int128, exponent: Int)? {
    let mostDigits = 38
    guard digits.count <= mostDigits else { return nil }
    let size = digits.reversed().reduce(Int128.zero) { $0 * 10 + Int128($1) }
    return (isNegative ? -size : size, exponent)
  }

  /// Long division, down to the digit for ten to the power of `lowest`.
  private func divided(by divisor: BigDecimal, cutAt lowest: Int) -> BigDecimal {
    let shift = exponent - divisor.exponent - lowest
    var quotient = repeatElement(0, count: max(0, shift)) + digits.dropFirst(max(0, -shift))
    let step = BigDecimal(isNegative: false, digits: divisor.digits, exponent: 0)
    var rest = BigDecimal.zero
    for place in quotient.indices.reversed() {
      rest = BigDecimal(isNegative: false, digits: [quotient[place]] + rest.digits, exponent: 0)
      quotient[place] = 0
      while !rest.isNearerToZero(than: step) {
        rest = rest - step
        quotient[place] += 1
      }
    }
    return BigDecimal(isNegative: isNegative != divisor.isNegative, digits: Array(quotient), exponent: lowest)
  }
}

extension Buffer where Element == UInt8 {
  /// As `append(decimal:places:)`, but spelled as a `BigDecimal` is: with no zeros at the end of its fraction.
  package func append(plainDecimal value: Int64, places: Int) {
    append(decimal: value, places: places)
    guard places > 0 else { return }
    while self[count - 1] == "0" { count -= 1 }
    if self[count - 1] == "." { count -= 1 }
  }
}
