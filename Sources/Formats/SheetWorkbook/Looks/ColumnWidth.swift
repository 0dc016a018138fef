import SheetBase

/// Turns the lengths that files state for columns into characters of a spreadsheet's usual font.
package enum ColumnWidth {
  private static let pixelsPerPoint: Double = 4 / 3
  private static let pixelsPerCharacter: Double = 7
  private static let paddingPixels: Double = 5
  package static let widest: Double = 255

  package static func characters(inPixels pixels: Double) -> Int {
    Int(((pixels - paddingPixels) / pixelsPerCharacter).rounded().clamped(1, widest))
  }

  package static func characters(inPoints points: Double) -> Int { characters(inPixels: points * pixelsPerPoint) }
}
