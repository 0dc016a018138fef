import SheetBase
import SheetPlatform

/// A number as the fewest decimal digits that give its `Double` back. Formats round these digits and not the binary
/// value, so that 1.005 shows as 1.01, as it does in a spreadsheet.
struct DecimalDigits {
  var isNegative: Bool = false
  /// Has no trailing zeros.
  private(set) var mantissa: UInt64 = 0
  private(set) var exponent: Int = 0
  /// How many digits the mantissa has; none for zero.
  private(set) var count: Int = 0

  /// The digits that a spreadsheet shows, and that any `Double` holds exactly.
  static let precision: Int = 15
  private static let powers: [UInt64] = (0..<19).reduce(into: [1]) { powers, index in powers.append(powers[index] * 10)
  }

  init(_ mantissa: UInt64, exponent: Int = 0, isNegative: Bool = false) {
    guard mantissa > 0 else { return }
    (self.mantissa, self.exponent, self.isNegative) = (mantissa, exponent, isNegative)
    while self.mantissa % 10 == 0 { (self.mantissa, self.exponent) = (self.mantissa / 10, self.exponent + 1) }
    var rest = self.mantissa
    while rest > 0 { (rest, count) = (rest / 10, count &+ 1) }
  }

  /// Nil for infinity and NaN.
  init?(_ value: Double) {
    guard value.isFinite, let digits = value.description.withBytes(Self.read) else { return nil }
    self = digits
  }

  /// From a number as XML spells it.
  init?(_ text: Bytes) {
    guard let digits = Self.read(text) else { return nil }
    self = digits
    guard count > Self.precision || abs(exponent) > 290 else { return }
    // Writers pad to 17 digits, as in 0.14000000000000001.
    let (value, short) = (double, significant)
    guard let shortest = abs(exponent) <= 290 && short.double == value ? short : DecimalDigits(value) else {
      return nil
    }
    self = shortest
  }

  var isZero: Bool { mantissa == 0 }

  /// How many digits stand before the point; negative where zeros follow it.
  var magnitude: Int { count + exponent }

  var significant: DecimalDigits { rounded(places: Self.precision - magnitude) }

  var double: Double {
    let sign: Double = isNegative ? -1 : 1
    if mantissa < 1 << 53, abs(exponent) < 20 {
      let power = Double(Self.powers[abs(exponent)])
      return sign * (exponent < 0 ? Double(mantissa) / power : Double(mantissa) * power)
    }
    // Spelled without a point, which `strtod` would take from the locale.
    return withUnsafeTemporaryAllocation(of: CChar.self, capacity: 32) { text in
      guard let start = text.baseAddress else { return 0 }
      for index in 0..<count { text[index] = CChar(digit(at: magnitude - 1 - index)) }
      (text[count], text[count + 1], text[count + 8]) = (101, exponent < 0 ? 45 : 43, 0)
      for place in 0..<6 { text[count + 7 - place] = CChar(48 + UInt64(abs(exponent)) / Self.powers[place] % 10) }
      return sign * Numerics.nearestDouble(to: start)
    }
  }

  /// The ASCII digit that counts ten to the power of `place`.
  func digit(at place: Int) -> UInt8 {
    place >= exponent && place < magnitude ? 48 + UInt8(mantissa / Self.powers[place - exponent] % 10) : 48
  }

  func scaled(by power: Int) -> DecimalDigits {
    var result = self
    if !isZero { result.exponent += power }
    return result
  }

  /// Halves go away from zero.
  func rounded(places: Int) -> DecimalDigits {
    let dropped = -places - exponent
    guard dropped > 0 else { return self }
    guard dropped <= count, dropped < 20 else { return DecimalDigits(0) }
    let unit = Self.powers[dropped]
    let kept = mantissa / unit + (mantissa % unit >= unit / 2 ? 1 : 0)
    return DecimalDigits(kept, exponent: -places, isNegative: isNegative)
  }

  /// Every digit, with an exponent only where the zeros would be many.
  func writeExact(to out: Buffer<UInt8>) {
    if isNegative { out.append(ascii: "-") }
    if (-8...21).contains(magnitude) { writeUnsigned(to: out) } else { writeScientific(to: out) }
  }

  /// As the General format does, in at most 11 characters, and without the sign.
  func writeGeneral(to out: Buffer<UInt8>) {
    let value = significant
    let fixed = value.rounded(places: max(0, 10 - max(1, value.magnitude)))
    if fixed.magnitude <= 11, value.magnitude > -4 || value.exponent >= -9 { return fixed.writeUnsigned(to: out) }
    value.rounded(places: 6 - value.magnitude).writeScientific(to: out)
  }

  private func writeUnsigned(to out: Buffer<UInt8>) {
    let places = max(0, -exponent)
    let length = max(1, magnitude) + (places > 0 ? places + 1 : 0)
    out.reserve(out.count + length)
    var rest = mantissa
    for index in 0..<length {
      let isPoint = places > 0 && index == places
      let isDigit = !isPoint && index >= exponent
      out.base[out.count + length - 1 - index] = isPoint ? 46 : isDigit ? 48 &+ UInt8(rest % 10) : 48
      if isDigit { rest /= 10 }
    }
    out.count += length
  }

  private func writeScientific(to out: Buffer<UInt8>) {
    scaled(by: 1 - magnitude).writeUnsigned(to: out)
    out.append(magnitude > 0 ? "E+" : "E-")
    out.append(decimal: abs(magnitude - 1), digits: 2)
  }

  private static func read(_ text: Bytes) -> DecimalDigits? {
    var (mantissa, exponent, digits, hasPoint) = (UInt64(0), 0, 0, false)
    var index = text.first == 45 || text.first == 43 ? 1 : 0
    while index < text.count, text[index].isDigit || (text[index] == "." && !hasPoint) {
      defer { index += 1 }
      guard text[index].isDigit else {
        hasPoint = true
        continue
      }
      digits += 1
      if mantissa < 1_000_000_000_000_000_000 {
        mantissa = mantissa * 10 + UInt64(text[index] - 48)
      } else {
        exponent += 1
      }
      if hasPoint { exponent -= 1 }
    }
    if index < text.count {
      let signed = text.part(from: index + 1)
      let unsigned = signed.part(from: signed.first == 45 || signed.first == 43 ? 1 : 0)
      guard text[index].lowercased == "e", let power = unsigned.wholeNumber else { return nil }
      exponent += signed.first == 45 ? -power : power
    }
    guard digits > 0, abs(exponent) < 100_000 else { return nil }
    return DecimalDigits(mantissa, exponent: exponent, isNegative: text.first == 45)
  }
}

extension Buffer where Element == UInt8 {
  @inline(__always) func append(ascii scalar: Unicode.Scalar) { append(UInt8(ascii: scalar)) }

  /// `value` is not negative. Zeros pad it to `digits`.
  func append(decimal value: Int, digits: Int = 1) {
    if value >= 10 || digits > 1 { append(decimal: value / 10, digits: digits - 1) }
    append(UInt8(48 + value % 10))
  }
}
