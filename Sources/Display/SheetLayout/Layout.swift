/// Where each visible cell lies. Painting, mouse hits and the dumps all read this one value.
package struct Layout {
  package enum Pane: String, Sendable { case corner, top, left, body }

  package struct Cell: Equatable, Sendable {
    /// The places that it covers in its pane.
    package var piece: Region
    /// The whole merge, or the piece again.
    package var whole: Region
    package var frame: Rect
    package var clip: Rect
    package var pane: Pane
    /// Whether it is a row that runs across the viewport, as a section's header does.
    package var isBand: Bool = false
  }

  /// What the layout asks of a sheet. It asks only about what is on screen.
  package struct Content {
    /// The merges that cross a region. They do not overlap.
    package var merges: (Region) -> [Region] = { _ in [] }
    package var isBand: (Int) -> Bool = { _ in false }
    /// The band to pin above a row, once the band itself has scrolled away.
    package var pinnedBand: (Int) -> Int? = { _ in nil }

    package init() {}
  }

  package let axes: Pair<Axis>
  package let scroll: Pair<Scroll>
  package let columns: [Axis.Slot]
  package private(set) var rows: [Axis.Slot]
  /// In no fixed order.
  package private(set) var cells: [Cell] = []

  package init(axes: Pair<Axis>, scroll: Pair<Scroll>, content: Content = Content()) {
    self.axes = axes
    self.scroll = Pair(x: axes.x.normalized(scroll.x), y: axes.y.normalized(scroll.y))
    columns = axes.x.slots(at: self.scroll.x)
    rows = axes.y.slots(at: self.scroll.y)
    let pinned = pin(content)
    let bodyTop = pinned.map { min(axes.y.length, $0.span.upperBound + axes.y.rules.gap) } ?? axes.y.frozenEnd
    for place in rows.indices where !rows[place].isFrozen {
      rows[place].clip = rows[place].clip.clamped(to: bodyTop..<axes.y.length)
    }
    let columnRuns = Self.runs(of: columns)
    for rowRun in Self.runs(of: rows) {
      for columnRun in columnRuns { placeCells(rows: rowRun, columns: columnRun, bodyTop: bodyTop, content) }
    }
    if let pinned { rows.insert(pinned, at: axes.y.frozen) }
    for row in rows where !row.clip.isEmpty && !columns.isEmpty && content.isBand(row.index) {
      let region = Region(rows: row.index..<row.index + 1, columns: 0..<axes.x.count)
      let xs = min(axes.x.rules.gap, axes.x.length - 1)..<axes.x.length
      let (frame, clip) = (Rect(xs: xs, ys: row.span), Rect(xs: xs, ys: row.clip))
      cells.append(
        Cell(piece: region, whole: region, frame: frame, clip: clip, pane: row.isFrozen ? .top : .body, isBand: true))
    }
  }

  /// Lines go down by where the frames start, and cells go right.
  package var cellsInReadingOrder: [Cell] { cells.sorted { ($0.frame.y, $0.frame.x) < ($1.frame.y, $1.frame.x) } }

  /// The place at a point, where a gap counts to the nearer cell; nil beyond the sheet.
  package func place(x: Int, y: Int) -> Place? {
    func index(at point: Int, in slots: [Axis.Slot], gap: Int) -> Int? {
      slots.first {
        !$0.clip.isEmpty && ($0.clip.lowerBound - gap / 2..<$0.clip.upperBound + (gap + 1) / 2).contains(point)
      }?.index
    }
    guard let row = index(at: y, in: rows, gap: axes.y.rules.gap),
      let column = index(at: x, in: columns, gap: axes.x.rules.gap)
    else {
      return nil
    }
    return Place(row: row, column: column)
  }

  /// The slots in stretches of neighbouring indexes: the frozen ones, and each lap.
  private static func runs(of slots: [Axis.Slot]) -> [ArraySlice<Axis.Slot>] {
    let starts = slots.indices.filter {
      $0 == 0 || slots[$0].lap != slots[$0 - 1].lap || slots[$0].isFrozen != slots[$0 - 1].isFrozen
    }
    return zip(starts, starts.dropFirst() + [slots.count]).map { slots[$0..<$1] }
  }

  /// The band stays at the top until the next one pushes it away.
  private func pin(_ content: Content) -> Axis.Slot? {
    let (axis, scrolling) = (axes.y, rows.dropFirst(axes.y.frozen))
    guard let top = scrolling.first, let band = content.pinnedBand(top.index), band >= axis.frozen,
      band != top.index || top.span.lowerBound < axis.frozenEnd
    else { return nil }
    let stride = axis.distance(over: band..<band + 1)
    guard axis.window > stride + axis.rules.gap else { return nil }
    let next = scrolling.dropFirst().first { content.pinnedBand($0.index) != band || $0.index == band }
    let start = min(axis.frozenEnd, (next?.span.lowerBound ?? axis.length) - stride)
    let span = start..<start + stride - axis.rules.gap
    return Axis.Slot(
      index: band, span: span, clip: span.clamped(to: axis.frozenEnd..<axis.length), lap: top.lap, isFrozen: false)
  }

  private mutating func placeCells(
    rows: ArraySlice<Axis.Slot>, columns: ArraySlice<Axis.Slot>, bodyTop: Int, _ content: Content
  ) {
    let (top, left) = (rows[rows.startIndex], columns[columns.startIndex])
    let seen = Region(rows: top.index..<top.index + rows.count, columns: left.index..<left.index + columns.count)
    let pane: Pane = top.isFrozen ? (left.isFrozen ? .corner : .top) : (left.isFrozen ? .left : .body)
    let bounds = Rect(
      xs: left.isFrozen ? 0..<axes.x.frozenEnd : axes.x.frozenEnd..<axes.x.length,
      ys: top.isFrozen ? 0..<axes.y.frozenEnd : bodyTop..<axes.y.length)
    var isCovered = [Bool](repeating: false, count: rows.count * columns.count)
    for merge in content.merges(seen) where merge.overlaps(seen) {
      let (pieceRows, ys) = Self.piece(of: merge.rows, in: rows, axis: axes.y)
      let (pieceColumns, xs) = Self.piece(of: merge.columns, in: columns, axis: axes.x)
      for row in merge.rows.clamped(to: seen.rows) {
        for column in merge.columns.clamped(to: seen.columns) {
          isCovered[(row - top.index) * columns.count + column - left.index] = true
        }
      }
      let (piece, frame) = (Region(rows: pieceRows, columns: pieceColumns), Rect(xs: xs, ys: ys))
      let clip = frame.clamped(to: bounds)
      if !clip.isEmpty { cells.append(Cell(piece: piece, whole: merge, frame: frame, clip: clip, pane: pane)) }
    }
    for row in rows where !row.clip.isEmpty && !content.isBand(row.index) {
      for column in columns
      where !column.clip.isEmpty && !isCovered[(row.index - top.index) * columns.count + column.index - left.index] {
        let region = Region(Place(row: row.index, column: column.index))
        let (frame, clip) = (Rect(xs: column.span, ys: row.span), Rect(xs: column.clip, ys: row.clip))
        cells.append(Cell(piece: region, whole: region, frame: frame, clip: clip, pane: pane))
      }
    }
  }

  /// The part of a merge on one side of the freeze line, and where it lies, measured from the slots on screen.
  private static func piece(of merge: Range<Int>, in run: ArraySlice<Axis.Slot>, axis: Axis) -> (
    Range<Int>, span: Range<Int>
  ) {
    let first = run[run.startIndex]
    let side = first.isFrozen ? 0..<axis.frozen : (first.lap == 0 ? axis.frozen : axis.lapStart)..<axis.count
    let piece = merge.clamped(to: side)
    let shown = piece.clamped(to: first.index..<first.index + run.count)
    let (head, tail) = (
      run[run.startIndex + shown.lowerBound - first.index], run[run.startIndex + shown.upperBound - 1 - first.index]
    )
    let start = head.span.lowerBound - axis.distance(over: piece.lowerBound..<shown.lowerBound)
    return (piece, start..<tail.span.upperBound + axis.distance(over: shown.upperBound..<piece.upperBound))
  }
}
