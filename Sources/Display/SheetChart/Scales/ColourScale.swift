import SheetBase

/// The fills of a heat map.
package struct ColourScale: Sendable {
  /// For the values of a text, in turn. Each is among xterm's 256.
  package static let distinct: [RGB] = [
    0xAFD7FF, 0xFFD7AF, 0xAFD7AF, 0xFFAFAF, 0xD7AFFF, 0xFFFFAF, 0x87D7D7, 0xFFAFD7, 0xD7D787, 0xAFAFFF, 0xD7AF87,
    0xD7FFD7,
  ].map(RGB.init)

  private let spread: Spread

  package init(over spread: Spread) { self.spread = spread }

  package func heat(of value: Double) -> Heat {
    let width = spread.greatest - spread.least
    let share = width > 0 ? ((value - spread.least) / width).clamped(0, 1) : 0
    guard spread.least < 0, spread.greatest > 0 else { return Heat(share: share, strength: share) }
    return Heat(share: share, strength: (value / max(-spread.least, spread.greatest)).clamped(-1, 1))
  }
}

/// Where a value lies on a heat map's scale. The weakest values are nearest to the background.
package struct Heat: Sendable {
  /// Each step changes one channel, so that the nearest of xterm's colours keep their order.
  private static let rising: [RGB] = [
    0xFFFFD7, 0xFFFFAF, 0xFFFF87, 0xFFD787, 0xFFD75F, 0xFFAF5F, 0xFF875F, 0xFF5F5F, 0xD75F5F,
  ].map(RGB.init)
  private static let falling: [RGB] = [0xD7FFFF, 0xAFFFFF, 0xAFD7FF, 0x87D7FF, 0x87AFFF, 0x5FAFFF, 0x5F87FF].map(
    RGB.init)
  private static let risingOnDark: [RGB] = [
    0x262626, 0x5F0000, 0x870000, 0xAF0000, 0xAF5F00, 0xD75F00, 0xD78700, 0xFF8700, 0xFFAF00, 0xFFD700,
  ].map(RGB.init)
  private static let fallingOnDark: [RGB] = [0x262626, 0x0000AF, 0x005FAF, 0x005FD7, 0x0087D7, 0x00AFD7, 0x00D7FF].map(
    RGB.init)

  /// From 0 for the least value to 1 for the greatest.
  package let share: Double
  /// The same, unless there are values of both signs: then it is 0 for zero, and down to -1 for those that are blue.
  let strength: Double

  package func fill(onDark isDark: Bool) -> RGB {
    let (rising, falling) = isDark ? (Self.risingOnDark, Self.fallingOnDark) : (Self.rising, Self.falling)
    let stops = strength < 0 ? falling : rising
    let distance = strength.magnitude * Double(stops.count - 1)
    let index = min(Int(distance), stops.count - 2)
    return stops[index].blended(with: stops[index + 1], share: distance - Double(index))
  }
}
