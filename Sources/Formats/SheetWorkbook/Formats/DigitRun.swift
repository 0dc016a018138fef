import SheetBase

/// Digit placeholders with any text among them, as in `(000) 000-0000`.
struct DigitRun {
  let tokens: [FormatToken]
  let placeholders: Int
  let padsWithZeros: Bool
  let padsWithSpaces: Bool

  init(_ tokens: some Sequence<FormatToken>) {
    self.tokens = Array(tokens)
    placeholders = self.tokens.count(where: \.isDigit)
    padsWithZeros = self.tokens.contains(.digit(.zero))
    padsWithSpaces = self.tokens.contains(.digit(.space))
  }

  /// Fills the placeholders from the right with what stands before the point. The first takes what is left over.
  func writeWhole(_ value: DecimalDigits, showsZero: Bool = false, groups: Bool = false, to out: Buffer<UInt8>) {
    let length = max(value.magnitude, showsZero ? 1 : 0)
    var power = max(placeholders, length)
    var placeholdersLeft = placeholders
    func writeDigits(downTo lowestPower: Int, padding: FormatToken.Padding) {
      while power > lowestPower {
        power -= 1
        guard power < length || padding != .nothing else { continue }
        let isDigit = power < length || padding == .zero
        out.append(isDigit ? value.digit(atPower: power) : .space)
        let endsGroup = groups && power > 0 && power % 3 == 0
        if endsGroup { out.append(ascii: isDigit ? "," : " ") }
      }
    }
    for token in tokens {
      if case .digit(let padding) = token {
        placeholdersLeft -= 1
        writeDigits(downTo: placeholdersLeft, padding: padding)
      } else if let byte = token.byte {
        out.append(byte)
      }
    }
    writeDigits(downTo: 0, padding: .nothing)
  }

  /// Fills the placeholders from the left with what follows the point.
  func writeDecimals(_ value: DecimalDigits, to out: Buffer<UInt8>) {
    var power = 0
    for token in tokens {
      guard case .digit(let padding) = token else {
        if let byte = token.byte { out.append(byte) }
        continue
      }
      power -= 1
      if power >= value.exponent || padding == .zero {
        out.append(value.digit(atPower: power))
      } else if padding == .space {
        out.append(.space)
      }
    }
  }
}
