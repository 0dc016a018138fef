import SheetBase
import SheetGrid
import SheetKeys
import SheetLayout
import SheetQuery
import SheetRender
import SheetTable
import SheetWindow

/// The cursor's cell: where it is, and its text in full.
struct CellLine {
  let window: Window
  let keymap: Keymap

  var labels: [Label] {
    let grid = window.grid
    guard !grid.isEmpty else { return [] }
    let cell = grid.cell(at: window.cursor)
    let content = grid.content(of: cell)
    let name = Label(grid.schema[content.column].name.abridged, Style(.quiet), importance: Importance.columnName)
    switch content.kind {
    case .sectionHeader:
      return [text(content.text), foldHint("folds or unfolds it")]
    case .unchanged:
      return [text(content.text), foldHint("shows them")]
    case .note:
      return [Label("note", Style(.accent, isBold: true), importance: Importance.columnName), text(content.text)]
    case .sectionFooter:
      guard !content.text.isEmpty else { return [] }
      guard let function = grid.function(inFooterAt: cell.first.row, of: content.column) else {
        return [text(content.text)]
      }
      return [
        Label(function.description, Style(.accent, isBold: true), importance: Importance.columnName), name,
        text(content.text),
      ]
    case .cell:
      let address = grid.sourceAddress(of: cell)?.description ?? ""
      var labels = [Label(address, Style(.accent, isBold: true), importance: Importance.address)]
      let isUnderHeader = grid.areaIndex(at: window.cursor) == grid.report?.main && content.role != .heading
      if grid.body.contains(cell.first.row), isUnderHeader, name.text != content.column.letters { labels.append(name) }
      let meaning = grid.schema[content.column].label.map {
        Label("· " + $0, Style(.quiet), importance: Importance.remark)
      }
      labels += [text(" " + content.text)] + details(of: content) + role(of: content) + [meaning].compactMap(\.self)
      return labels + changes(of: content, at: cell.first.row)
    }
  }

  private func role(of content: CellContent) -> [Label] {
    let grid = window.grid
    if content.role == .heading, grid.rowGroup(at: window.cursor.row) != nil {
      return [foldHint("folds or unfolds it")]
    }
    let parts = grid.parts(ofTotalAt: window.cursor)
    guard !parts.isEmpty || content.role == .total else { return [] }
    let what = parts.isEmpty ? "a total" : "a total of \(parts.count.counted("row"))"
    return [Label("· \(what), \(keymap.key(for: "reading")) changes that", Style(.quiet), importance: Importance.aside)]
  }

  private func text(_ text: String, _ style: Style = Style()) -> Label {
    Label(text, style, importance: Importance.cellText)
  }

  private func foldHint(_ effect: String) -> Label {
    Label(
      "· \(keymap.key(for: "enter")) \(effect), \(keymap.key(for: "fold-all")) all", Style(.quiet),
      importance: Importance.aside)
  }

  private func details(of content: CellContent) -> [Label] {
    var labels: [Label] = []
    let formula = content.detail?.formula
    if let formula, !window.grid.options.reading.showsFormulas || window.litCellsAtCursor != nil {
      labels.append(label(ofFormula: formula))
    }
    if let stored = content.detail?.stored { labels.append(text("· value " + stored, Style(.quiet))) }
    if let cause = window.cellOfBook.flatMap({ window.grid.design?.unknowns[$0.address] }) {
      labels.append(Label("· " + cause, Style(.notice), importance: Importance.answer))
    }
    if content.isNull { labels.append(text("null", Style(.quiet))) }
    if content.detail?.isStruck ?? false { labels.append(text(" struck out", Style(.quiet))) }
    if let note = content.note { labels.append(Label(" ◥ " + note, Style(.notice), importance: Importance.remark)) }
    if let link = content.link { labels.append(Label(" ↗ " + link, Style(.accent), importance: Importance.remark)) }
    return labels
  }

  /// A sign always stays, or the cell would pass for a typed one.
  private func label(ofFormula formula: String) -> Label {
    let prefix = " ="
    guard let lit = window.litCellsAtCursor, lit.direction == .precedents else {
      var label = Label(prefix + formula, Style(.accent), importance: Importance.formula)
      label.leastWidth = prefix.count + 1
      return label
    }
    var label = Label(prefix + formula, importance: Importance.answer)
    label.leastWidth = prefix.count + 1
    for (index, link) in lit.links.enumerated() {
      guard let bytes = link.bytes else { continue }
      var style = Style(link.ink, isBold: true)
      style.isUnderlined = index == lit.chosen
      label.marks.append((bytes.lowerBound + prefix.count..<bytes.upperBound + prefix.count, style))
    }
    return label
  }

  private func changes(of content: CellContent, at place: Int) -> [Label] {
    guard let change = window.grid.row(at: place, with: nil)?.change else { return [] }
    let oldCells = change.oldCells
    var labels: [Label] = []
    if let before = oldCells[content.column.index] {
      labels.append(text(" was " + (before.isEmpty ? "empty" : before), Style(.changed)))
    }
    if let formulas = change.formulas[content.column.index] {
      labels.append(text(formulas.old.map { " was =" + $0 } ?? " had no formula", Style(.changed)))
    }
    for before in (window.grid.relation.sections?.columns ?? []).compactMap({ oldCells[$0.index] }) {
      labels.append(text(" from section " + (before.isEmpty ? "(empty)" : before), Style(.changed)))
    }
    return labels
  }
}
