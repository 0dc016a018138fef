import SheetLayout
import SheetText

/// A screen as a value. Whatever is drawn beyond its edges is dropped.
package struct Canvas: Equatable, Sendable {
  package struct Cell: Equatable, Sendable {
    package var glyph: Glyph = .space
    package var style: Style = Style()

    /// Whether the wide glyph before it covers it.
    @inline(__always) var isRightHalf: Bool { glyph.width == 0 }
  }

  /// Where Hebrew starts. A test against it spares most glyphs a call to `isRightToLeft`.
  private static let lowestRightToLeftScalar: UInt32 = 0x590

  package let bounds: Rect
  /// Line by line.
  package private(set) var cells: [Cell]
  /// Where text is being typed.
  package var caret: Pair<Int>?

  package init(width: Int, height: Int) {
    bounds = Rect(x: 0, y: 0, width: width, height: height)
    cells = [Cell](repeating: Cell(), count: width * height)
  }

  package func line(_ y: Int) -> ArraySlice<Cell> { cells[indices(ofLine: y)] }

  /// The styles that have colours of their own, or are struck out. Most canvases have none.
  package var unusualStyles: Set<Style> {
    var found: Set<Style> = []
    var last: Style?
    for cell in cells where (cell.style.hasOwnColours || cell.style.isStruck) && cell.style != last {
      found.insert(cell.style)
      last = cell.style
    }
    return found
  }

  /// A blank beyond the edges.
  package subscript(x: Int, y: Int) -> Cell { bounds.contains(x: x, y: y) ? cells[y * bounds.width + x] : Cell() }

  /// The whole glyphs of a line that span what differs from `other`, which is of the same size.
  package func difference(from other: Canvas, inLine y: Int) -> (x: Int, cells: ArraySlice<Cell>)? {
    let line = indices(ofLine: y)
    guard let first = line.first(where: { cells[$0] != other.cells[$0] }),
      let last = line.last(where: { cells[$0] != other.cells[$0] })
    else { return nil }
    let start = cells[first].isRightHalf ? first - 1 : first
    return (start - line.lowerBound, cells[start...last])
  }

  /// As a terminal with colours shows it, but without styles, and without the spaces at the ends of lines.
  package var text: String {
    var text = ""
    for y in bounds.ys {
      var glyphs = line(y).map { $0.style.standsInForFill ? .space : $0.glyph }
      while glyphs.last == .space { glyphs.removeLast() }
      text += glyphs.string + "\n"
    }
    return text
  }

  /// A style with no fill keeps the fill that is there.
  @inline(__always) package mutating func put(_ glyph: Glyph, x: Int, y: Int, _ style: Style) {
    editLine(y) { Self.put(glyph, x: x, in: $0, style) }
  }

  @inline(__always) private func indices(ofLine y: Int) -> Range<Int> { y * bounds.width..<(y + 1) * bounds.width }

  /// A line beyond the edges is empty.
  @inline(__always) private mutating func editLine(_ y: Int, _ edit: (UnsafeMutableBufferPointer<Cell>) -> Void) {
    let line = bounds.ys.contains(y) ? indices(ofLine: y) : 0..<0
    cells.withUnsafeMutableBufferPointer { edit(UnsafeMutableBufferPointer(rebasing: $0[line])) }
  }

  @inline(__always) private static func put(
    _ glyph: Glyph, x: Int, in line: UnsafeMutableBufferPointer<Cell>, _ style: Style
  ) {
    let end = x &+ Int(glyph.width)
    guard x >= 0, x < line.count, end <= line.count else { return }
    // Half a wide glyph cannot stay.
    if x > 0, line[x].isRightHalf { line[x &- 1].glyph = .space }
    if end < line.count, line[end].isRightHalf { line[end].glyph = .space }
    var style = style
    style.inheritFills(from: line[x].style)
    line[x] = Cell(glyph: glyph, style: style)
    if glyph.width == 2 { line[x &+ 1] = Cell(glyph: .rightHalf, style: style) }
  }

  @inline(__always) package mutating func restyle(_ area: Rect, _ change: (inout Style) -> Void) {
    let area = area.clamped(to: bounds)
    for y in area.ys {
      for x in area.xs { change(&cells[y * bounds.width + x].style) }
    }
  }

  package mutating func fill(_ area: Rect, with fill: Style.Fill) { restyle(area) { $0.fill = fill } }

  package mutating func clear(_ area: Rect) {
    for y in area.ys {
      for x in area.xs { put(.space, x: x, y: y, Style()) }
    }
    restyle(area) { $0 = Style() }
  }

  /// Draws one line of text within `xs`, with an ellipsis where it does not fit. Returns where it ends.
  @discardableResult package mutating func write(_ text: String, xs: Range<Int>, y: Int, _ style: Style = Style())
    -> Int
  {
    let glyphs = Glyphs.of(text, limit: xs.count)
    return write(glyphs[...], from: xs.lowerBound, within: xs, y: y) { _ in style }
  }

  /// Draws glyphs from `start`, which may lie before `xs`, with an ellipsis at each end where some are cut.
  @discardableResult @inline(__always) package mutating func write(
    _ glyphs: ArraySlice<Glyph>, from start: Int, within xs: Range<Int>, y: Int, isCut: Bool = false,
    style: (Int) -> Style
  ) -> Int {
    guard !xs.isEmpty else { return xs.lowerBound }
    let isCutAtStart = start < xs.lowerBound
    let isCutAtEnd = isCut || start + glyphs.width > xs.upperBound
    let room = xs.dropFirst(isCutAtStart ? 1 : 0).dropLast(isCutAtEnd ? 1 : 0)
    var x = start
    var lastDrawnX: Int?
    var hasRightToLeft = false
    editLine(y) { line in
      for index in glyphs.indices {
        let glyph = glyphs[index]
        guard x &+ Int(glyph.width) <= room.upperBound else { break }
        if x >= room.lowerBound {
          var style = style(index)
          if glyph.isSign, style.ink == .plain { style.ink = .quiet }
          Self.put(glyph, x: x, in: line, style)
          lastDrawnX = x
          if glyph.scalar >= Self.lowestRightToLeftScalar, glyph.isRightToLeft { hasRightToLeft = true }
        }
        x &+= Int(glyph.width)
      }
    }
    if isCutAtStart, !glyphs.isEmpty { put(.ellipsis, x: xs.lowerBound, y: y, Style(.quiet)) }
    if isCutAtEnd {
      x = max(xs.lowerBound, min(x, xs.upperBound - 1))
      put(.ellipsis, x: x, y: y, Style(.quiet))
      lastDrawnX = x
      x += 1
    }
    if hasRightToLeft, let lastDrawnX { closeDirection(x: lastDrawnX, y: y) }
    return x
  }

  private mutating func closeDirection(x: Int, y: Int) {
    guard bounds.contains(x: x, y: y) else { return }
    cells[y * bounds.width + x].glyph.closeDirection()
  }
}
