/// A colour in sRGB.
package struct RGB: Hashable, Sendable, CustomStringConvertible {
  package var red: UInt8
  package var green: UInt8
  package var blue: UInt8

  package static var black: RGB { RGB(0x000000) }
  package static var white: RGB { RGB(0xFFFFFF) }

  package init(red: UInt8, green: UInt8, blue: UInt8) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  /// From `0xRRGGBB`. Higher bits are ignored.
  package init(_ packed: UInt32) {
    red = UInt8(truncatingIfNeeded: packed >> 16)
    green = UInt8(truncatingIfNeeded: packed >> 8)
    blue = UInt8(truncatingIfNeeded: packed)
  }

  /// From `#RRGGBB`.
  package init?(hash text: String) {
    let digits = text.dropFirst()
    guard text.first == "#", digits.count == "RRGGBB".count, digits.allSatisfy(\.isHexDigit),
      let packed = UInt32(digits, radix: 16)
    else { return nil }
    self.init(packed)
  }

  package var packed: UInt32 { UInt32(red) << 16 | UInt32(green) << 8 | UInt32(blue) }

  /// As `#RRGGBB`.
  package var description: String {
    let keepsLeadingZeros: UInt32 = 1 << 24
    return "#" + String(packed | keepsLeadingZeros, radix: 16, uppercase: true).dropFirst()
  }

  /// White is what an author fills a cell with to mean that it has no fill.
  package var unlessWhite: RGB? { min(red, green, blue) >= 0xFC ? nil : self }

  /// `share` is from 0, which gives itself, to 1, which gives `other`.
  package func blended(with other: RGB, share: Double) -> RGB {
    let share = share.isNaN ? 0 : share.clamped(0, 1)
    func blend(_ own: UInt8, _ others: UInt8) -> UInt8 {
      UInt8((Double(own) + (Double(others) - Double(own)) * share).rounded())
    }
    return RGB(red: blend(red, other.red), green: blend(green, other.green), blue: blend(blue, other.blue))
  }
}
