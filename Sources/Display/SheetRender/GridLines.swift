import SheetLayout
import SheetText

/// Draws the lines in the gaps of a layout, with the junctions that merges leave.
package struct GridLines {
  private enum Weight { case light, freeze, seam }

  private let layout: Layout
  /// The weight of the line at each x, and at each y.
  private let columns: [Int: Weight]
  private let rows: [Int: Weight]
  /// From the first gap to the last, or to the viewport's edge.
  package let extent: Rect

  /// The freeze line and the seam are drawn where there are other lines, and anyway with `marksBorders`.
  package init(_ layout: Layout, shows: Pair<Bool>, marksBorders: Bool) {
    self.layout = layout
    columns = Self.lines(layout.columns, axis: layout.axes.x, showsAll: shows.x, marksBorders: marksBorders)
    rows = Self.lines(layout.rows, axis: layout.axes.y, showsAll: shows.y, marksBorders: marksBorders)
    extent = Rect(xs: Self.span(layout.columns, axis: layout.axes.x), ys: Self.span(layout.rows, axis: layout.axes.y))
  }

  package func draw(on canvas: inout Canvas, at origin: Pair<Int>) {
    guard !extent.isEmpty else { return }
    var isCovered = [Bool](repeating: false, count: extent.width * extent.height)
    for cell in layout.cells where cell.isBand || !cell.piece.isSingle {
      let area = cell.clip.clamped(to: extent)
      for y in area.ys {
        for x in area.xs { isCovered[(y - extent.y) * extent.width + x - extent.x] = true }
      }
    }
    let isOpen = { (x: Int, y: Int) in !isCovered[(y - extent.y) * extent.width + x - extent.x] }
    // A line runs on past the viewport's edge, but not past the sheet's.
    let isCut = Pair(x: columns[extent.xs.upperBound - 1] == nil, y: rows[extent.ys.upperBound - 1] == nil)
    let reaches = { (x: Int, y: Int) in
      extent.contains(x: x, y: y)
        ? isOpen(x, y) : (x == extent.xs.upperBound && isCut.x) || (y == extent.ys.upperBound && isCut.y)
    }
    for (y, weight) in rows where extent.ys.contains(y) {
      let glyph = Glyph(weight == .light ? "─" : weight == .freeze ? "═" : "┅")
      for x in extent.xs where isOpen(x, y) { canvas.put(glyph, x: origin.x + x, y: origin.y + y, Self.style(weight)) }
    }
    for (x, weight) in columns where extent.xs.contains(x) {
      let straight = Glyph(weight == .light ? "│" : weight == .freeze ? "║" : "┇")
      for y in extent.ys where isOpen(x, y) {
        var (glyph, weight) = (straight, weight)
        if !rows.isEmpty, let across = rows[y] {
          let arms = [reaches(x, y - 1), reaches(x, y + 1), reaches(x - 1, y), reaches(x + 1, y)]
          glyph = Self.junction(arms, down: weight, across: across)
          if weight == .light { weight = across }
        }
        canvas.put(glyph, x: origin.x + x, y: origin.y + y, Self.style(weight))
      }
    }
  }

  private static func style(_ weight: Weight) -> Style {
    Style(weight == .light ? .line : weight == .freeze ? .quiet : .accent)
  }

  /// By up, down, left and right as the bits of an index, for each of: light, double down, double across, both.
  private static let junctions: [[Unicode.Scalar]] = [
    " ╶╴─╷┌┐┬╵└┘┴│├┤┼", " ───║╓╖╥║╙╜╨║╟╢╫", " ═══│╒╕╤│╘╛╧│╞╡╪", " ═══║╔╗╦║╚╝╩║╠╣╬",
  ].map { Array($0.unicodeScalars) }

  private static func junction(_ arms: [Bool], down: Weight, across: Weight) -> Glyph {
    let index = arms.reduce(0) { $0 * 2 + ($1 ? 1 : 0) }
    if index == 12, down == .seam { return Glyph("┇") }
    if index == 3, across == .seam { return Glyph("┅") }
    return Glyph(junctions[(down == .freeze ? 1 : 0) + (across == .freeze ? 2 : 0)][index])
  }

  private static func span(_ slots: [Axis.Slot], axis: Axis) -> Range<Int> {
    guard let last = slots.last else { return 0..<0 }
    let end = last.span.upperBound + (axis.rules.gap + 1) / 2
    let isAll = last.index == axis.count - 1 && !axis.goesRound
    return (max(0, axis.rules.gap - 1) / 2..<(isAll ? end : max(end, axis.length))).clamped(to: 0..<axis.length)
  }

  private static func lines(_ slots: [Axis.Slot], axis: Axis, showsAll: Bool, marksBorders: Bool) -> [Int: Weight] {
    guard axis.rules.gap > 0, showsAll || marksBorders else { return [:] }
    let middle = (axis.rules.gap - 1) / 2
    var lines: [Int: Weight] = showsAll ? [middle: .light] : [:]
    for slot in slots {
      let place = slot.span.upperBound + middle
      guard slot.isFrozen || place >= axis.frozenEnd else { continue }
      let isFreeze = slot.isFrozen && slot.index == axis.frozen - 1 && axis.frozen < axis.count
      let weight: Weight = isFreeze ? .freeze : axis.goesRound && slot.index == axis.count - 1 ? .seam : .light
      if showsAll || weight != .light { lines[place] = weight }
    }
    return lines
  }
}
