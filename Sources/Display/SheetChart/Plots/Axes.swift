import SheetLayout
import SheetRender
import SheetText

/// The two axes of a figure, and the room that they leave for it. Its coordinates count from its own top left.
struct Axes: Sendable {
  /// The line across, and its labels.
  static let linesBelow: Int = 2
  /// How many lines each step up an axis should have, at least.
  static let linesPerStep: Int = 3

  private static let mostSpareLines: Int = 2

  let plot: Rect
  var across: AxisAcross
  /// By line.
  private var labelsUp: [Int: String] = [:]

  /// `ticks` go up in equal steps. The lowest is on the line across where values `standOnAxis`, and else above it.
  init(size: Pair<Int>, ticks: [Tick], standOnAxis: Bool) {
    let labelWidth = min(ticks.map(\.label.displayWidth).max() ?? 0, size.x / 3)
    let steps = ticks.count - 1
    let ownLine = standOnAxis ? 0 : 1
    let room = max(1, size.y - Self.linesBelow - ownLine)
    // Ticks are an equal number of lines apart where that costs little room.
    let spare = room % steps
    let span = room >= steps && spare <= Self.mostSpareLines ? room - spare : room
    let spaceAndLine = 2
    plot = Rect(
      x: labelWidth + spaceAndLine, y: 0, width: max(1, size.x - labelWidth - spaceAndLine - 1), height: span + ownLine)
    across = AxisAcross(over: plot.xs)
    for (index, tick) in ticks.enumerated() where span >= steps || index % steps == 0 {
      labelsUp[span - Int((Double(index * span) / Double(steps)).rounded())] = tick.label
    }
  }

  var height: Int { plot.height + Self.linesBelow }

  func draw(in area: Rect, on canvas: inout Canvas) {
    guard height <= area.height else { return }
    let lineX = area.x + plot.x - 1
    for y in plot.ys { canvas.put(Glyph(labelsUp[y] == nil ? "│" : "┤"), x: lineX, y: area.y + y, Style(.quiet)) }
    for (y, label) in labelsUp {
      let end = lineX - 1
      canvas.write(label, xs: max(area.x, end - label.displayWidth)..<end, y: area.y + y, Style(.quiet))
    }
    across.draw(at: Pair(x: area.x, y: area.y + plot.height), on: &canvas)
  }
}
