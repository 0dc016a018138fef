import SheetBase

/// The spellings of a number that need no pattern.
extension DecimalDigits {
  /// The most characters that the General format shows, apart from the sign.
  static var generalWidth: Int { 11 }

  /// Every digit, with an exponent only where the zeros would be many.
  func writeExact(to out: Buffer<UInt8>) {
    if isNegative { out.append(ascii: "-") }
    let hasFewZeros = (-8...21).contains(magnitude)
    if hasFewZeros { writeUnsigned(to: out) } else { writeScientific(to: out) }
  }

  /// With the digits that a spreadsheet keeps.
  var significantText: String {
    let out = Buffer<UInt8>()
    significant.writeExact(to: out)
    return out.string
  }

  /// As the General format does, but without the sign. Returns whether that has all the digits.
  @discardableResult func writeGeneral(to out: Buffer<UInt8>) -> Bool {
    let value = significant
    let roomForDigits = Self.generalWidth - ".".utf8.count
    let fixed = value.rounded(decimals: max(0, roomForDigits - max(1, value.magnitude)))
    // A barcode or an account number is no use without its last digits.
    let isExactInteger = value.exponent >= 0 && value.magnitude <= Self.precision
    let isTooLarge = fixed.magnitude > Self.generalWidth && !isExactInteger
    let losesDigits = -value.exponent > Self.generalWidth - "0.".utf8.count
    let isTooSmall = value.magnitude <= -4 && losesDigits
    guard isTooLarge || isTooSmall else {
      fixed.writeUnsigned(to: out)
      return fixed.hasDigits(of: kept)
    }
    let scientificDigits = 6
    let short = value.rounded(decimals: scientificDigits - value.magnitude)
    short.writeScientific(to: out)
    return short.hasDigits(of: kept)
  }

  /// Whether a text that some other program has made of it has all its digits, and a sign if it needs one.
  func isSpelledWhole(in text: Bytes) -> Bool {
    let power = text.indices.dropLast().first { text[$0].lowercased == "e" && text[$0 + 1].isPlusOrMinus }
    let digits = text.prefix(power ?? text.count).filter(\.isDigit).drop { $0 == "0" }
    let value = kept
    guard digits.starts(with: (value.exponent..<value.magnitude).reversed().map(value.digit)) else { return false }
    guard power != nil || digits.count >= value.magnitude else { return false }
    return !isNegative || text.string.contains(where: "-−(".contains)
  }

  /// Written from the right, which is the order in which division gives the digits.
  private func writeUnsigned(to out: Buffer<UInt8>) {
    let decimals = max(0, -exponent)
    let length = max(1, magnitude) + (decimals > 0 ? decimals + 1 : 0)
    out.reserve(out.count + length)
    let last = out.base + (out.count + length - 1)
    var rest = mantissa
    for fromRight in 0..<length {
      if decimals > 0, fromRight == decimals {
        last[-fromRight] = UInt8(ascii: ".")
      } else if fromRight < exponent {
        last[-fromRight] = UInt8(ascii: "0")
      } else {
        last[-fromRight] = UInt8(digit: UInt8(rest % 10))
        rest /= 10
      }
    }
    out.count += length
  }

  private func writeScientific(to out: Buffer<UInt8>) {
    scaled(by: 1 - magnitude).writeUnsigned(to: out)
    out.append(magnitude > 0 ? "E+" : "E-")
    out.append(decimal: abs(magnitude - 1), digits: 2)
  }
}
