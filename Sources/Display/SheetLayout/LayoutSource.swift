/// What a ``Layout`` asks of a sheet. It asks for sizes and merges only around the viewport, so a sheet may be any size.
///
/// A source needs only its counts and its sizes:
///
///     struct Grid: LayoutSource {
///       let rowCount = 1_000_000
///       let columnCount = 26
///       func height(ofRow row: Int) -> Int { 1 }
///       func width(ofColumn column: Int) -> Int { 8 }
///     }
///
///     for cell in Layout(of: Grid(), width: 80, height: 24).cells { print(cell.whole.first, cell.clip) }
public protocol LayoutSource {
  /// How many rows there are, with the frozen ones.
  var rowCount: Int { get }
  /// How many columns there are, with the frozen ones.
  var columnCount: Int { get }
  /// A height below 1 counts as 1.
  func height(ofRow row: Int) -> Int
  /// A width below 1 counts as 1.
  func width(ofColumn column: Int) -> Int
  /// The room before each column and each row, as for a grid line. The default is none.
  var gap: Pair<Int> { get }
  /// How many of the first columns and rows stay in view. Fewer do where they would take over three quarters of it.
  var frozen: Pair<Int> { get }
  /// Whether the first cell that scrolls follows the last. An axis whose cells all fit does not go round.
  var isCircular: Pair<Bool> { get }
  /// The merged cells that cross a region; others may be among them. They must not overlap each other.
  func merges(crossing region: Region) -> [Region]
}

extension LayoutSource {
  public var gap: Pair<Int> { Pair(x: 0, y: 0) }
  public var frozen: Pair<Int> { Pair(x: 0, y: 0) }
  public var isCircular: Pair<Bool> { Pair(x: false, y: false) }
  public func merges(crossing region: Region) -> [Region] { [] }
}

extension Layout {
  /// Lays out the part of a sheet that shows in a viewport of the given size.
  public init(
    of source: some LayoutSource, width: Int, height: Int, scroll: Pair<Scroll> = Pair(x: Scroll(), y: Scroll())
  ) {
    func axis(count: Int, length: Int, size: @escaping (Int) -> Int, gap: Int, frozen: Int, isCircular: Bool) -> Axis {
      var rules = Axis.Rules()
      rules.gap = max(0, gap)
      rules.frozen = frozen
      rules.isCircular = isCircular
      return Axis(count: max(0, count), length: max(0, length), sizes: Sizes { max(1, size($0)) }, rules: rules)
    }
    let columns = axis(
      count: source.columnCount, length: width, size: source.width, gap: source.gap.x, frozen: source.frozen.x,
      isCircular: source.isCircular.x)
    let rows = axis(
      count: source.rowCount, length: height, size: source.height, gap: source.gap.y, frozen: source.frozen.y,
      isCircular: source.isCircular.y)
    var content = Content()
    content.merges = source.merges
    self.init(axes: Pair(x: columns, y: rows), scroll: scroll, content: content)
  }

  /// The nearest scroll position at which all of a region shows, or its start where it is too large.
  public func scroll(showing region: Region) -> Pair<Scroll> {
    Pair(
      x: axes.x.scroll(showing: region.columns, .nearest, from: scroll.x),
      y: axes.y.scroll(showing: region.rows, .nearest, from: scroll.y))
  }
}
