import SheetBase
import SheetExport
import SheetGrid
import SheetLayout
import SheetTable
import SheetWindow

/// What `--dump-layout` prints. It comes from the arrangement that is painted, and so cannot disagree with the screen.
package struct LayoutDump {
  private let window: Window
  private let arrangement: Arrangement
  private let size: Pair<Int>

  package init(_ window: Window, _ arrangement: Arrangement, screen size: Pair<Int>) {
    self.window = window
    self.arrangement = arrangement
    self.size = size
  }

  package var text: String {
    var lines: [String] = []
    var lineTop: Int?
    for cell in arrangement.layout.cellsInReadingOrder {
      let frame = onScreen(cell.frame)
      if frame.y != lineTop { lines.append("|") }
      lineTop = frame.y
      let first = cell.piece.first
      lines[lines.count - 1] +=
        " R\(first.row)C\(first.column) (\(frame.x), \(frame.y), \(frame.width), \(frame.height))|"
    }
    return lines.map { $0 + "\n" }.joined()
  }

  package var json: JSON {
    .object([
      ("viewport", .object([("width", .number(size.x)), ("height", .number(size.y))])),
      ("cursor", JSON(cursor?.description)),
      ("selection", .array(window.regions.compactMap(grid.address).map { .string($0.description) })),
      ("cells", .array(arrangement.layout.cellsInReadingOrder.map(json(of:)))),
    ])
  }

  private var grid: ViewGrid { window.grid }

  /// On a section's own line, the cursor is given as the first cell under it; on its last, as the one above.
  private var cursor: Address? {
    guard !grid.isEmpty else { return nil }
    let place = grid.cell(at: window.cursor).first
    let above = Place(row: place.row - 1, column: place.column)
    let range = grid.statedMerge(at: place) ?? grid.address(of: Region(place)) ?? grid.address(of: Region(above))
    guard var address = range?.first else { return nil }
    address.number = max(0, address.number)
    let firstUnder = grid.positions(in: place.row..<place.row + 1).first
    if grid.number(at: place.row) == nil, let row = firstUnder.flatMap(grid.row(atPosition:)) {
      address.number = row.number
    }
    return address
  }

  private func onScreen(_ rect: Rect) -> Rect {
    rect.offset(x: arrangement.chrome.area.x, y: arrangement.chrome.area.y)
  }

  private func json(of rect: Rect) -> JSON { .array([rect.x, rect.y, rect.width, rect.height].map(JSON.number)) }

  private func json(of cell: Layout.Cell) -> JSON {
    let content = grid.content(of: cell.whole)
    let isFoldedRun = content.kind == .unchanged
    let kind = isFoldedRun ? .sectionHeader : content.kind
    var fields: [(String, JSON)] = [
      ("kind", .string(kind.rawValue)),
      ("address", JSON(grid.sourceAddress(of: cell.whole)?.description)),
      ("row", .number(cell.piece.first.row)),
      ("column", .number(cell.piece.first.column)),
      ("rows", .number(cell.piece.rows.count)),
      ("columns", .number(cell.piece.columns.count)),
      ("pane", .string(cell.pane.rawValue)),
      ("frame", json(of: onScreen(cell.frame))),
      ("clip", json(of: onScreen(cell.clip))),
      ("text", .string(content.text)),
    ]
    if let old = content.oldText { fields.append(("old", .string(old))) }
    if content.isNull { fields.append(("null", .boolean(true))) }
    let looks = [("fill", content.fill?.description), ("color", content.colour?.description)]
    for case (let name, let value?) in looks + [("note", content.note), ("link", content.link)] {
      fields.append((name, .string(value)))
    }
    if isFoldedRun { fields.append(("unchanged", .number(grid.positions(in: cell.whole.rows).count))) }
    return .object(fields)
  }
}
