import SheetBase
import SheetLayout
import SheetRender
import SheetTable
import SheetText
import SheetValues

/// Paints a layout's cells: fills first, then lines, then text.
struct GridPainter {
  private let sheet: Sheet
  private let view: SheetView
  private let layout: Layout
  private let area: Rect
  private let lines: GridLines
  /// The rows on screen, and the types of the columns, looked up once.
  private var rows: [Int: Row] = [:]
  private var kinds: [Int: ColumnType.Kind] = [:]

  init(_ sheet: Sheet, layout: Layout, area: Rect) {
    (self.sheet, view, self.layout, self.area) = (sheet, sheet.view, layout, area)
    lines = GridLines(layout, shows: sheet.grid, marksBorders: !sheet.view.options.isBare)
    for slot in layout.rows { rows[slot.index] = view.row(at: slot.index) }
    for slot in layout.columns { kinds[slot.index] = view.projection.types[view.columns[slot.index]].kind }
  }

  func paint(on canvas: inout Canvas) {
    paintFills(on: &canvas)
    lines.draw(on: &canvas, at: Pair(x: area.x, y: area.y))
    var current: (place: Int, row: Row?) = (-1, nil)
    for cell in view.options.isBare ? layout.cells : joinedPieces(on: &canvas) {
      if cell.whole.first.row != current.place { current = (cell.whole.first.row, rows[cell.whole.first.row]) }
      let content = view.content(of: cell.whole, row: current.row)
      guard !content.text.isEmpty || content.oldText != nil else { continue }
      let text = text(for: content, in: cell, row: current.row)
      let clip = runOn(cell, text: text, content: content, row: current.row) ?? cell.clip
      if clip != cell.clip {
        for x in cell.clip.xs.upperBound..<clip.xs.upperBound {
          canvas.put(.space, x: area.x + x, y: area.y + clip.y, Style())
        }
      }
      text.draw(
        frame: cell.frame.offset(x: area.x, y: area.y), clip: clip.offset(x: area.x, y: area.y),
        keepsInView: !cell.whole.isSingle, on: &canvas)
    }
    guard !view.options.isBare else { return }
    paintSortSigns(on: &canvas)
    underlineBorders(on: &canvas)
  }

  /// The cells, with the pieces of a merge that a freeze line cuts joined again, so that its text shows once.
  private func joinedPieces(on canvas: inout Canvas) -> [Layout.Cell] {
    var cells = layout.cells.filter { $0.piece == $0.whole }
    let gap = Pair(x: layout.axes.x.rules.gap, y: layout.axes.y.rules.gap)
    for piece in layout.cells where piece.piece != piece.whole {
      let reach = Rect(
        x: piece.clip.x - gap.x - 1, y: piece.clip.y - gap.y - 1, width: piece.clip.width + gap.x + 1,
        height: piece.clip.height + gap.y + 1)
      guard let first = cells.lastIndex(where: { $0.whole == piece.whole && !$0.clip.clamped(to: reach).isEmpty })
      else {
        cells.append(piece)
        continue
      }
      let before = cells[first].clip
      let joined = Rect(
        xs: before.x..<max(before.xs.upperBound, piece.clip.xs.upperBound),
        ys: before.y..<max(before.ys.upperBound, piece.clip.ys.upperBound))
      (cells[first].clip, cells[first].frame) = (joined, joined)
      for y in joined.ys {
        for x in joined.xs { canvas.put(.space, x: area.x + x, y: area.y + y, Style()) }
      }
    }
    return cells
  }

  private func paintFills(on canvas: inout Canvas) {
    for slot in layout.rows where !view.options.isBare && view.schema.origin.format != .text {
      let isStriped =
        view.body.contains(slot.index) && (slot.index - view.head.count) % 2 == 1 && rows[slot.index] != nil
      let fill: Style.Fill = view.isBand(slot.index) ? .bar : isStriped ? .stripe : .none
      if fill != .none {
        canvas.fill(
          Rect(xs: fill == .bar ? 0..<area.width : lines.extent.xs, ys: slot.clip).offset(x: area.x, y: area.y),
          with: fill)
      }
    }
    let (regions, margin) = (sheet.regions, layout.axes.x.rules.gap >= 3 ? 1 : 0)
    for cell in layout.cells {
      let isCursor = cell.isBand ? cell.whole.rows.contains(sheet.cursor.row) : cell.whole.contains(sheet.cursor)
      let isSelected = regions.contains { $0.overlaps(cell.whole) }
      guard isCursor || isSelected || cell.whole.rows.count > 1 else { continue }
      var xs = cell.clip.xs.lowerBound - margin..<min(area.width, cell.clip.xs.upperBound + margin)
      if cell.isBand, isCursor { xs = xs.prefix(view.content(of: cell.whole).text.displayWidth + 2 + 2 * margin) }
      // A block is one shape, across the lines inside it.
      if !isCursor,
        regions.contains(where: { $0.overlaps(cell.whole) && $0.columns.upperBound > cell.whole.columns.upperBound })
      {
        let end = max(xs.upperBound, cell.clip.xs.upperBound + layout.axes.x.rules.gap - margin)
        xs = xs.lowerBound..<min(area.width, end)
      }
      canvas.fill(
        Rect(xs: xs, ys: cell.clip.ys).offset(x: area.x, y: area.y),
        with: isCursor ? .cursor : isSelected ? .selection : .none)
      // With no gap for a rule, nothing else would show where a tall merge ends.
      guard cell.whole.rows.count > 1, layout.axes.y.rules.gap == 0, !view.options.isBare,
        view.body.contains(cell.whole.last.row),
        cell.piece.last.row == cell.whole.last.row
      else { continue }
      let edge = Rect(xs: xs, ys: cell.frame.ys.suffix(1).clamped(to: cell.clip.ys))
      canvas.restyle(edge.offset(x: area.x, y: area.y)) { ($0.ink, $0.isUnderlined) = (.line, true) }
    }
  }

  private func text(for content: CellContent, in cell: Layout.Cell, row: Row?) -> CellText {
    let place = cell.whole.first
    var text = CellText(content.shownText)
    switch content.kind {
    case .sectionHeader:
      let isFolded = view.section(at: place.row).flatMap { view.projection.sections?.identities[$0] }.map(
        view.options.isFolded)
      return CellText((isFolded == true ? "▸ " : "▾ ") + content.text, style: Style(.accent, isBold: true))
    case .unchanged: return CellText("⋯ " + content.text, style: Style(.quiet))
    case .sectionFooter: text.style = Style(.accent)
    case .cell:
      text.style = Style(
        row?.change?.kinds.ink(isRow: true) ?? .plain,
        isBold: !view.body.contains(place.row) && place.row >= view.schema.titleRows.count)
    }
    let isNumber = (kinds[place.column] ?? view.projection.types[content.column].kind) == .number
    let isGroupName = place.row < view.head.count && cell.whole.columns.count > 1
    if view.design == nil || content.kind != .cell {
      text.alignment = isGroupName ? .center : isNumber ? .right : .left
    } else if let detail = content.detail {
      text.alignment = detail.alignment ?? .left
      (text.style.isBold, text.style.isItalic) = (text.style.isBold || detail.isBold, detail.isItalic)
    }
    if case .frequency = sheet.role, content.column.index == 3, place.row > 0 { text.style.ink = .accent }
    text.wraps = cell.frame.height > 1 && sheet.wraps(content, at: place.row)
    text.pans = cell.whole.isSingle && cell.frame.width > layout.axes.x.window && text.alignment == .left
    if row?.change?.oldCells[content.column.index] != nil { text.style = Style(.changed, isBold: true) }
    let start = text.text.utf8.count - content.text.utf8.count
    if content.oldText != nil { text.marks = [(0..<start - (content.text.isEmpty ? 3 : 0), Style(.quiet))] }
    if let matcher = sheet.search?.matcher, content.kind == .cell {
      text.marks += content.text.withBytes(matcher.ranges).map {
        ($0.lowerBound + start..<$0.upperBound + start, Style(fill: .match))
      }
    }
    return text
  }

  /// As in a spreadsheet, a workbook's text runs on over the empty cells to its right.
  private func runOn(_ cell: Layout.Cell, text: CellText, content: CellContent, row: Row?) -> Rect? {
    guard view.design != nil, let row, cell.whole.isSingle, text.alignment == .left, !text.wraps,
      content.detail?.stored == nil,
      content.detail?.wraps != true, case let width = text.text.withBytes({ Glyphs.width(of: $0, limit: area.width) }),
      width > cell.clip.width,
      let own = layout.columns.firstIndex(where: { $0.span == cell.frame.xs && $0.index == cell.whole.first.column })
    else { return nil }
    var end = cell.clip.xs.upperBound
    for (before, slot) in zip(layout.columns[own...], layout.columns[(own + 1)...]) where end - cell.clip.x < width {
      let place = Place(row: cell.whole.first.row, column: slot.index)
      guard slot.index == before.index + 1, !slot.clip.isEmpty, row[view.columns[slot.index].index].isEmpty,
        view.statedMerge(at: place) == nil
      else { break }
      end = slot.clip.upperBound
    }
    return Rect(xs: cell.clip.x..<max(cell.clip.xs.upperBound, min(end, cell.clip.x + width)), ys: cell.clip.ys)
  }

  /// In the gap after the name, so that sorting moves no column.
  private func paintSortSigns(on canvas: inout Canvas) {
    guard layout.axes.x.rules.gap >= 2,
      let header = layout.rows.first(where: { $0.index == view.head.count - 1 && !$0.clip.isEmpty })
    else { return }
    for key in view.options.query.sort {
      let column = try? view.schema.column(named: key.column, width: view.extent.columns)
      for slot in layout.columns
      where view.columns[slot.index] == column && !slot.clip.isEmpty && slot.clip.upperBound < area.width {
        canvas.put(
          Glyph(key.isDescending ? "▼" : "▲"), x: area.x + slot.clip.upperBound, y: area.y + header.clip.lowerBound,
          Style(.accent))
      }
    }
  }

  /// With no gap for a rule, the freeze line and the seam underline the row above them.
  private func underlineBorders(on canvas: inout Canvas) {
    let axis = layout.axes.y
    for slot in layout.rows where axis.rules.gap == 0 && !slot.clip.isEmpty {
      guard slot.isFrozen ? slot.index == axis.frozen - 1 : axis.goesRound && slot.index == axis.count - 1 else {
        continue
      }
      canvas.restyle(Rect(xs: lines.extent.xs, ys: slot.clip.suffix(1)).offset(x: area.x, y: area.y)) {
        $0.isUnderlined = true
      }
    }
  }
}

extension RowChange.Kinds {
  /// In a row that is only updated or moved, the cells keep their ink and the sign alone has one.
  func ink(isRow: Bool) -> Style.Ink {
    contains(.inserted)
      ? .added : contains(.deleted) ? .deleted : isRow || isEmpty ? .plain : contains(.updated) ? .changed : .moved
  }

  var sign: String {
    contains(.inserted)
      ? "+" : contains(.deleted) ? "-" : (contains(.updated) ? "~" : "") + (contains(.moved) ? "↕" : "")
  }
}
