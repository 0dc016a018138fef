import SheetBase
import SheetPivot
import SheetRender

/// The cursor's cell: where it is, and its text in full.
struct CellLine {
  let window: Window

  var labels: [Label] {
    let grid = window.grid
    guard !grid.isEmpty else { return [] }
    let cell = grid.cell(at: window.cursor)
    let content = grid.content(of: cell)
    let name = Label(grid.schema[content.column].name.abridged, Style(.quiet), importance: 4)
    switch content.kind {
    case .sectionHeader:
      return [Label(content.text), foldHint("folds or unfolds it")]
    case .unchanged:
      return [Label(content.text), foldHint("shows them")]
    case .note:
      return [Label("note", Style(.accent, isBold: true), importance: 6), Label(content.text)]
    case .sectionFooter:
      guard !content.text.isEmpty else { return [] }
      guard let function = grid.function(inFooterAt: cell.first.row, of: content.column) else {
        return [Label(content.text)]
      }
      return [Label(function.rawValue, Style(.accent, isBold: true), importance: 6), name, Label(content.text)]
    case .cell:
      let address = grid.sourceAddress(of: cell)?.description ?? ""
      var labels = [Label(address, Style(.accent, isBold: true), importance: 8)]
      if grid.body.contains(cell.first.row), name.text != content.column.letters { labels.append(name) }
      return labels + [Label(" " + content.text)] + details(of: content) + changes(of: content, at: cell.first.row)
    }
  }

  private func foldHint(_ effect: String) -> Label {
    Label(
      "· \(Commands.key(for: "enter")) \(effect), \(Commands.key(for: "fold-all")) all", Style(.quiet), importance: 2)
  }

  private func details(of content: CellContent) -> [Label] {
    var labels: [Label] = []
    if let stored = content.detail?.stored { labels.append(Label(" (\(stored))", Style(.quiet))) }
    if let formula = content.detail?.formula { labels.append(Label(" =" + formula, Style(.accent))) }
    if content.isNull { labels.append(Label("null", Style(.quiet))) }
    if content.detail?.isStruck ?? false { labels.append(Label(" struck out", Style(.quiet))) }
    if let note = content.note { labels.append(Label(" ◥ " + note, Style(.notice), importance: 6)) }
    if let link = content.link { labels.append(Label(" ↗ " + link, Style(.accent), importance: 6)) }
    return labels
  }

  private func changes(of content: CellContent, at place: Int) -> [Label] {
    guard let oldCells = window.grid.row(at: place, with: nil)?.change?.oldCells else { return [] }
    var labels: [Label] = []
    if let before = oldCells[content.column.index] {
      labels.append(Label(" was " + (before.isEmpty ? "empty" : before), Style(.changed)))
    }
    for before in (window.grid.projection.sections?.columns ?? []).compactMap({ oldCells[$0.index] }) {
      labels.append(Label(" from section " + (before.isEmpty ? "(empty)" : before), Style(.changed)))
    }
    return labels
  }
}
