import SheetLayout
import SheetRender
import SheetText

extension Canvas {
  /// Where `text` first starts.
  func point(of text: String) -> Pair<Int>? {
    let wanted = Glyphs.of(text).map(\.scalar)
    for y in bounds.ys {
      if let found = line(y).map(\.glyph.scalar).firstRange(of: wanted) { return Pair(x: found.lowerBound, y: y) }
    }
    return nil
  }

  func style(of text: String) -> Style? { point(of: text).map { self[$0.x, $0.y].style } }
}
