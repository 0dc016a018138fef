import SheetBase
import SheetGrid
import SheetLayout
import SheetQuery
import SheetRender
import SheetTable
import SheetValues
import SheetWindow

/// Decides how a cell's text looks: its ink, its alignment, and what is marked in it.
struct CellStyler {
  /// The sign before a band's text, with its space.
  static let bandSignWidth: Int = 2

  private let grid: ViewGrid
  private let matcher: Matcher?
  private let litCells: LitCells?
  private let body: Range<Int>
  private let titleCount: Int
  private let hasOwnLook: Bool
  /// The room for the columns that scroll.
  private let scrollingWidth: Int
  /// The column whose cells are bars.
  private var barColumn: ColumnID?
  /// By place, for the columns on screen.
  private var isNumberColumn: [Int: Bool] = [:]

  init(_ window: Window, layout: Layout) {
    grid = window.grid
    matcher = window.search?.matcher
    litCells = window.litCells
    body = grid.body
    titleCount = grid.schema.titleRows.count
    hasOwnLook = grid.design != nil
    scrollingWidth = layout.axes.x.window
    if case .frequency = window.role { barColumn = grid.column(named: "bar") }
    let types = grid.relation.types
    for slot in layout.columns { isNumberColumn[slot.index] = types[grid.columns[slot.index]].kind == .number }
  }

  func text(for content: CellContent, in cell: Layout.Cell, change: RowChange?) -> CellText {
    let place = cell.whole.first.row
    var text = CellText(content.shownText)
    switch content.kind {
    case .sectionHeader:
      return CellText((isFolded(at: place) ? "▸ " : "▾ ") + content.text, style: Style(.accent, isBold: true))
    case .unchanged:
      return CellText((grid.result.diff == nil ? "▸ " : "⋯ ") + content.text, style: Style(.quiet))
    case .note:
      return CellText(content.text, style: Style(.quiet))
    case .sectionFooter:
      text.style = Style(.accent)
    case .cell:
      let isHeaderOrFooter = !body.contains(place) && place >= titleCount && place < grid.tableEnd
      let style = isHeaderOrFooter ? Self.style(of: .header) : Self.style(of: content.role ?? .data)
      text.style = Style(change?.kinds.rowInk ?? style.ink, isBold: style.isBold)
    }
    if !hasOwnLook || content.kind != .cell {
      text.alignment = alignment(of: content, in: cell)
    } else if let detail = content.detail {
      apply(detail, to: &text)
    }
    if cell.isBand { text.alignment = .left }
    // In a comparison, the ink says what has become of the row.
    if [.plain, .header].contains(text.style.ink) || (content.role == .heading && content.colour != nil) {
      text.style.ownInk = content.colour
    }
    if content.isNull { text.style = Style(.quiet) }
    if content.column == barColumn, place > 0 { text.style.ink = .accent }
    if change?.touches(content.column.index) == true { text.style = Style(.changed, isBold: true) }
    if let litCells, let link = grid.sourceAddress(of: cell.whole).flatMap({ litCells.link(at: $0.first) }) {
      text.style = Style(link.ink, isBold: true)
      text.style.isUnderlined = link.isChosen
    }
    text.wraps = cell.frame.height > 1 && grid.mayWrap(content, at: place)
    text.pans = cell.whole.isSingle && cell.frame.width > scrollingWidth && text.alignment == .left
    if content.oldText != nil || matcher != nil { text.marks = marks(in: content, shownAs: text.text) }
    return text
  }

  private static func style(of role: Role) -> Style {
    switch role {
    case .header, .total: Style(.header, isBold: true)
    case .heading: Style(.accent, isBold: true)
    case .title, .data, .note, .empty: Style()
    }
  }

  private func apply(_ detail: CellDetail, to text: inout CellText) {
    text.alignment = detail.alignment ?? .left
    text.verticalAlignment = detail.verticalAlignment ?? .top
    text.indent = detail.indentWidth
    text.style.isBold = text.style.isBold || detail.isBold
    text.style.isItalic = detail.isItalic
    text.style.isUnderlined = detail.isUnderlined
    text.style.isStruck = detail.isStruck
  }

  private func isFolded(at place: Int) -> Bool {
    guard let section = grid.section(at: place), let sections = grid.relation.sections else { return false }
    return grid.options.isFolded(sections.identities[section])
  }

  private func alignment(of content: CellContent, in cell: Layout.Cell) -> CellDetail.Alignment {
    let isGroupName = cell.whole.first.row < body.lowerBound && cell.whole.columns.count > 1
    if isGroupName { return .center }
    let isNumber = isNumberColumn[cell.whole.first.column] ?? (grid.relation.types[content.column].kind == .number)
    return isNumber ? .right : .left
  }

  /// The old text of a changed cell is dimmed, and what is being looked for stands out.
  private func marks(in content: CellContent, shownAs shown: String) -> [(bytes: Range<Int>, style: Style)] {
    var marks: [(bytes: Range<Int>, style: Style)] = []
    let isEmptied = content.oldText != nil && content.text.isEmpty
    let newStart = shown.utf8.count - (isEmptied ? CellContent.emptySign : content.text).utf8.count
    if content.oldText != nil { marks.append((0..<newStart, Style(.quiet))) }
    guard let matcher, content.kind == .cell else { return marks }
    for match in content.text.withBytes(matcher.ranges) {
      marks.append((newStart + match.lowerBound..<newStart + match.upperBound, Style(fill: .match)))
    }
    return marks
  }
}
