import SheetBase

/// Digit placeholders with any text among them, as in `(000) 000-0000`.
struct DigitRun {
  let tokens: [FormatToken]
  let places: Int
  let padsWithZeros: Bool
  let padsWithSpaces: Bool

  init(_ tokens: some Sequence<FormatToken>) {
    self.tokens = Array(tokens)
    places = self.tokens.count(where: \.isDigit)
    padsWithZeros = self.tokens.contains(.digit(.zero))
    padsWithSpaces = self.tokens.contains(.digit(.space))
  }

  /// Fills the places from the right with what stands before the point. The first place takes what is left over.
  func writeWhole(_ value: DecimalDigits, showsZero: Bool = false, groups: Bool = false, to out: Buffer<UInt8>) {
    let length = max(value.magnitude, showsZero ? 1 : 0)
    var place = max(places, length)
    var placesLeft = places
    func writePlaces(downTo last: Int, padding: FormatToken.Padding) {
      while place > last {
        place -= 1
        guard place < length || padding != .nothing else { continue }
        let isDigit = place < length || padding == .zero
        out.append(isDigit ? value.digit(at: place) : .space)
        if groups, place > 0, place % 3 == 0 { out.append(ascii: isDigit ? "," : " ") }
      }
    }
    for token in tokens {
      if case .digit(let padding) = token {
        placesLeft -= 1
        writePlaces(downTo: placesLeft, padding: padding)
      } else if let byte = token.byte {
        out.append(byte)
      }
    }
    writePlaces(downTo: 0, padding: .nothing)
  }

  /// Fills the places from the left with what follows the point.
  func writeDecimals(_ value: DecimalDigits, to out: Buffer<UInt8>) {
    var place = 0
    for token in tokens {
      guard case .digit(let padding) = token else {
        if let byte = token.byte { out.append(byte) }
        continue
      }
      place -= 1
      if place >= value.exponent || padding == .zero {
        out.append(value.digit(at: place))
      } else if padding == .space {
        out.append(.space)
      }
    }
  }
}
