import SheetExport
import SheetLayout
import SheetRender
import SheetTable

/// The screen, and the dumps, which come from the same layout and so cannot disagree with it.
extension Viewer {
  package func frame() -> Canvas {
    var canvas = Canvas(width: size.x, height: size.y)
    let (chrome, layout) = sheet.layout(size: size)
    GridPainter(sheet, layout: layout, area: chrome.area).paint(on: &canvas)
    Margins(sheet: sheet, chrome: chrome, layout: layout).paint(on: &canvas)
    hits = []
    if let y = chrome.title {
      canvas.fill(Rect(x: 0, y: y, width: size.x, height: 1), with: .bar)
      hits += titleBar.draw(y: y, on: &canvas)
    }
    if let y = chrome.cellLine {
      var bar = Bar<Target>()
      bar.left = cellLabels
      canvas.fill(Rect(x: 0, y: y, width: size.x, height: 1), with: .bar)
      _ = bar.draw(y: y, on: &canvas)
    }
    if let y = chrome.status { hits += statusBar(includesCell: chrome.cellLine == nil).draw(y: y, on: &canvas) }
    if !sheet.options.isBare, sheet.view.body.isEmpty, sheet.view.projection.kept != nil, !jobs.isBusy,
      let last = layout.rows.last
    {
      let y = chrome.area.y + last.span.upperBound + 1
      if chrome.area.ys.contains(y) {
        canvas.write("  No row passes. x removes the last filter.", xs: chrome.area.xs, y: y, Style(.quiet))
      }
    }
    paintPrompt(on: &canvas)
    return canvas
  }

  package func layoutText() -> String {
    let (chrome, layout) = sheet.layout(size: size)
    var (text, top) = ("", Int?.none)
    for cell in layout.cellsInReadingOrder {
      let frame = cell.frame.offset(x: chrome.area.x, y: chrome.area.y)
      if frame.y != top { text += top == nil ? "|" : "\n|" }
      top = frame.y
      text +=
        " R\(cell.piece.first.row)C\(cell.piece.first.column) (\(frame.x), \(frame.y), \(frame.width), \(frame.height))|"
    }
    return text.isEmpty ? "" : text + "\n"
  }

  package func layoutJSON() -> JSON {
    let (view, (chrome, layout)) = (sheet.view, sheet.layout(size: size))
    func rectangle(_ rect: Rect) -> JSON {
      .array([rect.x + chrome.area.x, rect.y + chrome.area.y, rect.width, rect.height].map(JSON.number))
    }
    let cells = layout.cellsInReadingOrder.map { cell in
      let content = view.content(of: cell.whole)
      var fields: [(String, JSON)] = [
        ("kind", .string(content.kind == .unchanged ? CellContent.Kind.sectionHeader.rawValue : content.kind.rawValue)),
        ("address", JSON(view.sourceAddress(of: cell.whole)?.description)),
        ("row", .number(cell.piece.first.row)), ("column", .number(cell.piece.first.column)),
        ("rows", .number(cell.piece.rows.count)), ("columns", .number(cell.piece.columns.count)),
        ("pane", .string(cell.pane.rawValue)), ("frame", rectangle(cell.frame)), ("clip", rectangle(cell.clip)),
        ("text", .string(content.text)),
      ]
      if let old = content.oldText { fields.append(("old", .string(old))) }
      if content.kind == .unchanged { fields.append(("unchanged", .number(view.positions(in: cell.whole.rows).count))) }
      return JSON.object(fields)
    }
    // On a section's own line, the cursor is given as the first cell under it.
    let place = view.isEmpty ? nil : view.cell(at: sheet.cursor).first
    let cursor = place.flatMap {
      view.statedMerge(at: $0) ?? view.address(of: Region($0))
        ?? view.address(of: Region(Place(row: $0.row - 1, column: $0.column)))
    }
    let first = place.flatMap { view.row(at: $0.row) == nil ? view.positions(in: $0.row..<$0.row + 1).first : nil }
      .flatMap(view.row(atPosition:))
    let address = cursor.map { Address(number: first?.number ?? $0.first.number, column: $0.first.column) }
    return .object([
      ("viewport", .object([("width", .number(size.x)), ("height", .number(size.y))])),
      ("cursor", JSON(address?.description)),
      ("selection", .array(sheet.regions.compactMap(view.address).map { .string($0.description) })),
      ("cells", .array(cells)),
    ])
  }
}
