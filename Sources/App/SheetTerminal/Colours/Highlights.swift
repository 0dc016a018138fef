import SheetBase
import SheetOptions

/// The colours of the cursor and the selection. They give way to others where cells on screen have much the same.
struct Highlights: Equatable {
  /// Colours that are further apart than this are not taken for each other.
  private static let clearDistance: Double = 125
  private static let spare: [Colour] = [
    .hotPink, .amber, .purple, .gold, .forestGreen, .deepRed, .pureWhite, .pureBlack,
  ]

  let cursor: Colour
  let selection: Colour

  init(theme: Settings.Theme?, among fills: Set<RGB> = []) {
    let isDark = theme == .dark
    cursor = Self.clearest(preferring: isDark ? .skyBlue : .royalBlue, among: fills)
    let taken = fills.union([cursor.rgb].compactMap(\.self))
    selection = Self.clearest(preferring: isDark ? .deepTeal : .paleBlue, among: taken)
  }

  private static func clearest(preferring usual: Colour, among fills: Set<RGB>) -> Colour {
    func clearance(of colour: Colour) -> Double {
      guard let rgb = colour.rgb else { return 0 }
      return fills.map(rgb.distance).min() ?? .infinity
    }
    let candidates = [usual] + spare
    if let clear = candidates.first(where: { clearance(of: $0) >= clearDistance }) { return clear }
    return candidates.max { clearance(of: $0) < clearance(of: $1) } ?? usual
  }
}

extension ColourPair {
  /// With black or white text.
  init(readableOn background: Colour) {
    self.init(background.rgb?.bestInk == .white ? .pureWhite : .pureBlack, on: background)
  }
}
