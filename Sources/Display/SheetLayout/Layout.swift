/// Where each visible cell of a sheet lies. Painting, mouse hits and the dumps all read this one value.
///
/// Make one from a ``LayoutSource`` for each frame.
public struct Layout {
  /// The parts into which the freeze lines cut the viewport.
  public enum Pane: String, Sendable {
    /// The frozen columns of the frozen rows.
    case corner
    /// The rest of the frozen rows, which scrolls sideways.
    case top
    /// The rest of the frozen columns, which scrolls up and down.
    case left
    /// What scrolls both ways.
    case body
  }

  /// A cell where it is drawn. A merge that a freeze line cuts has one for each pane.
  public struct Cell: Equatable, Sendable {
    /// The places that it covers in its pane.
    public var piece: Region
    /// The whole merge, or the piece again.
    public var whole: Region
    /// Where the piece lies, which may be partly outside its pane. Place the content by this.
    public var frame: Rect
    /// The part of the frame that shows. Draw nothing outside it.
    public var clip: Rect
    /// The pane that it is in.
    public var pane: Pane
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
  /// The position that was asked for, kept within the sheet, or taken round where an axis is circular.
  public let scroll: Pair<Scroll>
  package let columns: [Axis.Slot]
  package private(set) var rows: [Axis.Slot]
  /// The visible cells, in no fixed order. On a circular axis, a cell may show twice.
  public private(set) var cells: [Cell] = []

  package init(axes: Pair<Axis>, scroll: Pair<Scroll>, content: Content = Content()) {
    self.axes = axes
    self.scroll = Pair(x: axes.x.normalized(scroll.x), y: axes.y.normalized(scroll.y))
    columns = axes.x.slots(at: self.scroll.x)
    rows = axes.y.slots(at: self.scroll.y)
    let pinnedBand = pinnedBandSlot(content)
    let bodyTop = bodyTop(under: pinnedBand)
    for index in rows.indices where !rows[index].isFrozen {
      rows[index].clip = rows[index].clip.clamped(to: bodyTop..<axes.y.length)
    }
    let columnRuns = SlotRun.runs(of: columns)
    for rowRun in SlotRun.runs(of: rows) {
      for columnRun in columnRuns { addCells(rows: rowRun, columns: columnRun, bodyTop: bodyTop, content) }
    }
    if let pinnedBand { rows.insert(pinnedBand, at: axes.y.frozenCells.count) }
    addBands(content)
  }

  /// The visible cells, from the top down by where their frames start, and then from left to right.
  public var cellsInReadingOrder: [Cell] { cells.sorted { ($0.frame.y, $0.frame.x) < ($1.frame.y, $1.frame.x) } }

  /// The place at a point, where a gap counts to the nearer cell; nil beyond the sheet.
  public func place(x: Int, y: Int) -> Place? {
    guard let row = Self.index(at: y, in: rows, gap: axes.y.rules.gap) else { return nil }
    guard let column = Self.index(at: x, in: columns, gap: axes.x.rules.gap) else { return nil }
    return Place(row: row, column: column)
  }

  private static func index(at point: Int, in slots: [Axis.Slot], gap: Int) -> Int? {
    let gapBefore = gap / 2
    let gapAfter = gap - gapBefore
    for slot in slots where !slot.clip.isEmpty {
      let reach = (slot.clip.lowerBound - gapBefore)..<(slot.clip.upperBound + gapAfter)
      if reach.contains(point) { return slot.index }
    }
    return nil
  }

  /// The band stays at the top until the next one pushes it away.
  private func pinnedBandSlot(_ content: Content) -> Axis.Slot? {
    let axis = axes.y
    let scrolling = rows.dropFirst(axis.frozenCells.count)
    guard let top = scrolling.first, let band = content.pinnedBand(top.index), band >= axis.frozen else { return nil }
    let isInViewAnyway = band == top.index && top.span.lowerBound >= axis.frozenEnd
    guard !isInViewAnyway else { return nil }
    let stride = axis.distance(over: band..<band + 1)
    guard axis.hasRoom(under: stride) else { return nil }
    // Where the rows go round, the next band may be this one again.
    let nextSection = scrolling.dropFirst().first { content.pinnedBand($0.index) != band || $0.index == band }
    let sectionEnd = nextSection?.span.lowerBound ?? axis.length
    let start = min(axis.frozenEnd, sectionEnd - stride)
    let span = start..<start + stride - axis.rules.gap
    let clip = span.clamped(to: axis.frozenEnd..<axis.length)
    return Axis.Slot(index: band, span: span, clip: clip, lap: top.lap, isFrozen: false)
  }

  /// Where the rows that scroll begin to show.
  private func bodyTop(under pinnedBand: Axis.Slot?) -> Int {
    guard let pinnedBand else { return axes.y.frozenEnd }
    return min(axes.y.length, pinnedBand.span.upperBound + axes.y.rules.gap)
  }

  private mutating func addCells(rows: SlotRun, columns: SlotRun, bodyTop: Int, _ content: Content) {
    let seen = Region(rows: rows.indexes, columns: columns.indexes)
    let pane = Self.pane(rows: rows, columns: columns)
    let bounds = Rect(
      xs: columns.bounds(on: axes.x, scrollingStart: axes.x.frozenEnd),
      ys: rows.bounds(on: axes.y, scrollingStart: bodyTop))
    var merged = Coverage(of: Rect(xs: seen.columns, ys: seen.rows))
    for merge in content.merges(seen) where merge.overlaps(seen) {
      merged.cover(Rect(xs: merge.columns, ys: merge.rows))
      let down = rows.piece(of: merge.rows, on: axes.y)
      let across = columns.piece(of: merge.columns, on: axes.x)
      let piece = Region(rows: down.indexes, columns: across.indexes)
      let frame = Rect(xs: across.span, ys: down.span)
      let clip = frame.clamped(to: bounds)
      if !clip.isEmpty { cells.append(Cell(piece: piece, whole: merge, frame: frame, clip: clip, pane: pane)) }
    }
    for row in rows.slots where !row.clip.isEmpty && !content.isBand(row.index) {
      for column in columns.slots where !column.clip.isEmpty && !merged.covers(x: column.index, y: row.index) {
        let region = Region(Place(row: row.index, column: column.index))
        let frame = Rect(xs: column.span, ys: row.span)
        let clip = Rect(xs: column.clip, ys: row.clip)
        cells.append(Cell(piece: region, whole: region, frame: frame, clip: clip, pane: pane))
      }
    }
  }

  private mutating func addBands(_ content: Content) {
    guard !columns.isEmpty else { return }
    for row in rows where !row.clip.isEmpty && content.isBand(row.index) {
      let region = Region(rows: row.index..<row.index + 1, columns: 0..<axes.x.count)
      let xs = min(axes.x.rules.gap, axes.x.length - 1)..<axes.x.length
      let frame = Rect(xs: xs, ys: row.span)
      let clip = Rect(xs: xs, ys: row.clip)
      let pane: Pane = row.isFrozen ? .top : .body
      cells.append(Cell(piece: region, whole: region, frame: frame, clip: clip, pane: pane, isBand: true))
    }
  }

  private static func pane(rows: SlotRun, columns: SlotRun) -> Pane {
    if rows.isFrozen { return columns.isFrozen ? .corner : .top }
    return columns.isFrozen ? .left : .body
  }
}
