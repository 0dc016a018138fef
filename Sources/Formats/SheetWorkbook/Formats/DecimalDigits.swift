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
  private static let powers: [UInt64] = (0..<19).reduce(into: [1]) { powers, index in
    powers.append(powers[index] * 10)
  }
  /// Beyond this a `Double` may overflow, or hold fewer digits.
  private static var largestSafeExponent: Int { 290 }

  init(_ mantissa: UInt64, exponent: Int = 0, isNegative: Bool = false) {
    guard mantissa > 0 else { return }
    self.mantissa = mantissa
    self.exponent = exponent
    self.isNegative = isNegative
    while self.mantissa % 10 == 0 {
      self.mantissa /= 10
      self.exponent += 1
    }
    var rest = self.mantissa
    while rest > 0 {
      rest /= 10
      count &+= 1
    }
  }

  /// Nil for infinity and NaN.
  init?(_ value: Double) {
    guard value.isFinite, let digits = value.description.withBytes(Self.read) else { return nil }
    self = digits
  }

  /// From a number as XML spells it.
  init?(_ text: Bytes) {
    guard let shortest = Self.read(text)?.shortest else { return nil }
    self = shortest
  }

  /// Writers pad to 17 digits, as in 0.14000000000000001. Nil where no `Double` is this large.
  @inline(__always) private var shortest: DecimalDigits? {
    guard abs(exponent) <= Self.largestSafeExponent else { return DecimalDigits(double) }
    guard count > Self.precision else { return self }
    let value = double
    let short = significant
    return short.double == value ? short : DecimalDigits(value)
  }

  var isZero: Bool { mantissa == 0 }

  /// How many digits stand before the point; negative where zeros follow it.
  var magnitude: Int { count + exponent }

  var significant: DecimalDigits { rounded(decimals: Self.precision - magnitude) }

  /// A spreadsheet compares and adds 15 digits. The rest of a fraction is the noise of binary arithmetic.
  var kept: DecimalDigits { exponent >= 0 ? self : significant }

  /// Whatever their signs, and wherever their points are.
  func hasDigits(of other: DecimalDigits) -> Bool { mantissa == other.mantissa }

  var double: Double { isNegative ? -unsignedDouble : unsignedDouble }

  private var unsignedDouble: Double {
    // Where both factors are exact, one operation rounds rightly.
    guard mantissa < 1 << 53, abs(exponent) < 20 else { return parsedDouble }
    let power = Double(Self.powers[abs(exponent)])
    return exponent < 0 ? Double(mantissa) / power : Double(mantissa) * power
  }

  /// Spelled as in `15e-000001`, without a point, which `strtod` would take from the locale.
  private var parsedDouble: Double {
    withUnsafeTemporaryAllocation(of: CChar.self, capacity: 32) { text in
      guard let start = text.baseAddress else { return 0 }
      var length = 0
      func put(_ byte: UInt8) {
        text[length] = CChar(byte)
        length += 1
      }
      for power in (exponent..<magnitude).reversed() { put(digit(atPower: power)) }
      put(UInt8(ascii: "e"))
      put(exponent < 0 ? UInt8(ascii: "-") : UInt8(ascii: "+"))
      for power in (0..<6).reversed() { put(Self.digit(of: UInt64(abs(exponent)), atPower: power)) }
      put(0)
      return Numerics.nearestDouble(to: start)
    }
  }

  /// The ASCII digit that counts ten to this power.
  func digit(atPower power: Int) -> UInt8 {
    guard power >= exponent, power < magnitude else { return UInt8(ascii: "0") }
    return Self.digit(of: mantissa, atPower: power - exponent)
  }

  private static func digit(of value: UInt64, atPower power: Int) -> UInt8 {
    UInt8(digit: UInt8(value / powers[power] % 10))
  }

  func scaled(by power: Int) -> DecimalDigits {
    var result = self
    if !isZero { result.exponent += power }
    return result
  }

  /// Halves go away from zero.
  func rounded(decimals: Int) -> DecimalDigits {
    let dropped = -decimals - exponent
    guard dropped > 0 else { return self }
    guard dropped <= count, dropped < Self.powers.count else { return DecimalDigits(0) }
    let unit = Self.powers[dropped]
    let roundsUp = mantissa % unit >= unit / 2
    return DecimalDigits(mantissa / unit + (roundsUp ? 1 : 0), exponent: -decimals, isNegative: isNegative)
  }

  private static func read(_ text: Bytes) -> DecimalDigits? {
    let fullMantissa: UInt64 = 1_000_000_000_000_000_000
    let absurdExponent = 100_000
    var mantissa: UInt64 = 0
    var exponent = 0
    var hasDigits = false
    var hasPoint = false
    var index = signLength(of: text)
    while index < text.count {
      let byte = text[index]
      if byte.isDigit {
        hasDigits = true
        if mantissa < fullMantissa { mantissa = mantissa * 10 + UInt64(byte.digitValue) } else { exponent += 1 }
        if hasPoint { exponent -= 1 }
      } else if byte == ".", !hasPoint {
        hasPoint = true
      } else {
        guard let power = readExponent(text.part(from: index)) else { return nil }
        exponent += power
        break
      }
      index += 1
    }
    guard hasDigits, abs(exponent) < absurdExponent else { return nil }
    return DecimalDigits(mantissa, exponent: exponent, isNegative: text[0] == "-")
  }

  /// As in `E-12`. `text` is not empty.
  private static func readExponent(_ text: Bytes) -> Int? {
    let signed = text.part(from: 1)
    guard text[0].lowercased == "e", let power = signed.part(from: signLength(of: signed)).wholeNumber else {
      return nil
    }
    return signed[0] == "-" ? -power : power
  }

  private static func signLength(of text: Bytes) -> Int {
    guard let first = text.first, first.isPlusOrMinus else { return 0 }
    return 1
  }
}
