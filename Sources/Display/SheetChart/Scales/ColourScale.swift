import SheetBase

/// The fills of a heat map. They are light, so that dark text reads on all.
package struct ColourScale: Sendable {
  /// For the values of a text, in turn. Each is among xterm's 256.
  package static let distinct: [RGB] = [
    0xAFD7FF, 0xFFD7AF, 0xAFD7AF, 0xFFAFAF, 0xD7AFFF, 0xFFFFAF, 0x87D7D7, 0xFFAFD7, 0xD7D787, 0xAFAFFF, 0xD7AF87,
    0xD7FFD7,
  ].map(RGB.init)

  /// Each step changes one channel, so that the nearest of xterm's colours keep their order.
  private static let rising: [RGB] = [
    0xFFFFD7, 0xFFFFAF, 0xFFFF87, 0xFFD787, 0xFFD75F, 0xFFAF5F, 0xFF875F, 0xFF5F5F, 0xD75F5F,
  ].map(RGB.init)
  private static let falling: [RGB] = [0xD7FFFF, 0xAFFFFF, 0xAFD7FF, 0x87D7FF, 0x87AFFF, 0x5FAFFF, 0x5F87FF].map(
    RGB.init)

  private let spread: Spread

  package init(over spread: Spread) { self.spread = spread }

  /// From 0 for the least to 1 for the greatest.
  package func share(of value: Double) -> Double {
    guard spread.greatest > spread.least else { return 0 }
    return ((value - spread.least) / (spread.greatest - spread.least)).clamped(0, 1)
  }

  /// Where there are values of both signs, zero is palest and those below it are blue.
  package func colour(of value: Double) -> RGB {
    guard spread.least < 0, spread.greatest > 0 else { return Self.colour(at: share(of: value), along: Self.rising) }
    let share = value.magnitude / max(-spread.least, spread.greatest)
    return Self.colour(at: min(1, share), along: value < 0 ? Self.falling : Self.rising)
  }

  private static func colour(at share: Double, along stops: [RGB]) -> RGB {
    let distance = share * Double(stops.count - 1)
    let index = min(Int(distance), stops.count - 2)
    return stops[index].blended(with: stops[index + 1], share: distance - Double(index))
  }
}
