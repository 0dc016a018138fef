import SheetLayout

/// Where the parts of the screen go. Data gets the room: at most three lines are not cells.
package struct Chrome {
  package var title: Int?
  /// A workbook's column letters. They take the cell line's place, which then shares the status line.
  package var letters: Int?
  package var cellLine: Int?
  package var status: Int?
  package var gutter: Range<Int> = 0..<0
  package var scrollBar: Int?
  package var area: Rect

  package init(size: Pair<Int>, isBare: Bool, hasLetters: Bool, gutterWidth: Int) {
    var xs = 0..<size.x
    var ys = 0..<size.y
    if !isBare {
      if size.y >= 3 { status = ys.popLast() }
      if size.y >= 6 { title = ys.popFirst() }
      if size.y >= 8, hasLetters { letters = ys.popFirst() }
      if size.y >= 8, !hasLetters { cellLine = ys.popLast() }
      if size.x >= 12 { scrollBar = xs.popLast() }
      if size.x >= gutterWidth + 16 {
        gutter = xs.prefix(gutterWidth)
        xs.removeFirst(gutterWidth)
      }
    }
    area = Rect(xs: xs, ys: ys)
  }

  /// A chart has neither letters, numbers nor a scroll bar, and a space at each side.
  package init(chartOn size: Pair<Int>, isBare: Bool) {
    self.init(size: size, isBare: isBare, hasLetters: false, gutterWidth: isBare ? 0 : 1)
    scrollBar = nil
  }
}
