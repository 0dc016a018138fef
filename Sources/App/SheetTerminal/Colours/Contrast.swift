import SheetBase
import SheetPlatform

/// How colours look beside each other.
extension RGB {
  /// The least contrast that WCAG 2 allows for text.
  static let readableContrast: Double = 4.5

  var isGreyish: Bool {
    let leastTint: UInt8 = 16
    return max(red, green, blue) - min(red, green, blue) < leastTint
  }

  /// From 1 to 21, as WCAG 2 defines it.
  func contrast(with other: RGB) -> Double {
    let flare = 0.05
    return (max(luminance, other.luminance) + flare) / (min(luminance, other.luminance) + flare)
  }

  /// Black or white, whichever reads better on it.
  var bestInk: RGB { contrast(with: .black) >= contrast(with: .white) ? .black : .white }

  /// From 0 to 765, with the channels weighted roughly as the eye weighs them.
  func distance(to other: RGB) -> Double {
    func squared(_ own: UInt8, _ others: UInt8) -> Double {
      let difference = Double(own) - Double(others)
      return difference * difference
    }
    let sum = 3 * squared(red, other.red) + 4 * squared(green, other.green) + 2 * squared(blue, other.blue)
    return sum.squareRoot()
  }

  /// From 0 for black to 1 for white.
  private var luminance: Double { 0.2126 * Self.linear(red) + 0.7152 * Self.linear(green) + 0.0722 * Self.linear(blue) }

  /// Undoes the curve of sRGB.
  private static func linear(_ channel: UInt8) -> Double {
    let level = Double(channel) / 255
    return level <= 0.04045 ? level / 12.92 : Numerics.power((level + 0.055) / 1.055, 2.4)
  }
}
