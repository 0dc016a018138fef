import SheetBase
import SheetGrid
import SheetLayout
import SheetOptions
import SheetRender
import SheetTable

/// The heights that rows need, measured as they come near the screen.
final class RowHeights {
  /// The columns that a row's height is taken from.
  private struct Basis: Equatable {
    var places: [Int] = []
    var widths: [Int] = []
  }

  /// Up to so many columns all count, so that heights hold still on the way across. Of more, those on screen do.
  private static let mostMeasuredColumns: Int = 200
  /// How many rows at each end of a long range are measured.
  private static let reach: Int = 200
  private static let mostRemembered: Int = 20_000
  /// The most lines that a workbook's own wrapping gives a row.
  private static let tallestUnasked: Int = 12
  private static let tallestFrozen: Int = 4

  private var basis: Basis = Basis()
  private var heightsByPlace: [Int: Int] = [:]

  func forget() { heightsByPlace = [:] }

  func sizes(for grid: ViewGrid, columns: Axis, scrolledTo scroll: Scroll) -> Sizes {
    let usual = grid.options.rowHeights.last { $0.target == nil }?.size
    let stated = statedHeights(in: grid)
    let wrapsAsAuthored = grid.design != nil && usual == nil
    guard grid.options.wraps || wrapsAsAuthored else { return Sizes(usual: usual ?? 1, exceptions: stated) }
    let areFew = columns.count <= Self.mostMeasuredColumns
    let places = areFew ? Array(0..<columns.count) : columns.slots(at: columns.normalized(scroll)).map(\.index)
    let current = Basis(places: places, widths: places.map { columns.distance(over: $0..<$0 + 1) - columns.rules.gap })
    if current != basis || heightsByPlace.count > Self.mostRemembered { forget() }
    basis = current
    return Sizes(reach: Self.reach) { [self] place in
      if let height = stated[place] ?? heightsByPlace[place] { return height }
      let height = max(usual ?? 1, Self.wrappedHeight(at: place, in: grid, by: current, columns))
      heightsByPlace[place] = height
      return height
    }
  }

  private func statedHeights(in grid: ViewGrid) -> [Int: Int] {
    var heights: [Int: Int] = [:]
    for rule in grid.options.rowHeights {
      guard let number = rule.target else { continue }
      let place = grid.place(ofNumber: number)
      if grid.number(at: place) == number { heights[place] = rule.size }
    }
    return heights
  }

  private static func wrappedHeight(at place: Int, in grid: ViewGrid, by basis: Basis, _ columns: Axis) -> Int {
    var height = 1
    for (column, width) in zip(basis.places, basis.widths) {
      let index = grid.columns[column].index
      guard let row = grid.row(at: place, with: grid.columns[column]) else { return 1 }
      guard grid.options.wraps || row.details[index]?.wraps ?? false else { continue }
      let isChanged = row.change?.touches(index) == true
      let indent = CellText.keptIndent(row.details[index]?.indentWidth ?? 0, width: width)
      guard isChanged || row.withCell(index, { CellText.height(of: $0, width: width - indent) > 1 }) else { continue }
      let here = Place(row: place, column: column)
      let cell = grid.cell(at: here)
      guard cell.first == here else { continue }
      let content = grid.content(of: cell)
      guard grid.mayWrap(content, at: place) else { continue }
      let room = columns.distance(over: cell.columns) - columns.rules.gap - indent
      let lines = content.shownText.withBytes { CellText.height(of: $0, width: room) }
      // A tall merge's other rows give it a line each.
      height = max(height, lines - cell.rows.count + 1)
    }
    if grid.options.wraps { return height }
    return min(
      height, place < max(grid.frozen.y, grid.head.count) && !grid.options.isBare ? tallestFrozen : tallestUnasked)
  }
}
