import SheetBase
import SheetLayout
import SheetRender
import SheetText

/// The line under a figure, and the labels under that.
struct AxisAcross: Sendable {
  private let xs: Range<Int>
  private var labels: [(tickX: Int, xs: Range<Int>, text: String)] = []

  init(over xs: Range<Int>) { self.xs = xs }

  /// `x` counts from its start. A label is centred as far as the edges allow, and left out where it would touch another.
  mutating func add(label: String, atX x: Int) {
    let width = label.displayWidth
    let tickX = xs.lowerBound + x
    let start = (tickX - width / 2).clamped(0, xs.upperBound + 1 - width)
    let gap = 2
    guard !labels.contains(where: { $0.xs.overlaps(start - gap..<start + width + gap) }) else { return }
    labels.append((tickX, start..<start + width, label))
  }

  func draw(at origin: Pair<Int>, on canvas: inout Canvas) {
    let style = Style(.quiet)
    canvas.put(Glyph("└"), x: origin.x + xs.lowerBound - 1, y: origin.y, style)
    for x in xs { canvas.put(Glyph("─"), x: origin.x + x, y: origin.y, style) }
    for label in labels {
      canvas.put(Glyph("┬"), x: origin.x + label.tickX, y: origin.y, style)
      canvas.write(
        label.text, xs: origin.x + label.xs.lowerBound..<origin.x + label.xs.upperBound, y: origin.y + 1, style)
    }
  }
}
