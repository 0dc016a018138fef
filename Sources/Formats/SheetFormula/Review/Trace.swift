import SheetBase
import SheetPlatform
import SheetTable

/// What a cell rests on, or what rests on it: depth first, and each cell once.
package struct Trace: Sendable {
  package enum Direction: Sendable { case precedents, dependents }

  package struct Line: Sendable {
    package let depth: Int
    package let cell: Cell
    /// What its row and its column are called.
    package let label: String
    package let shown: String
    package let stored: String
    package let formula: String?
  }

  private static let mostLines: Int = 1_000_000

  package let sheets: [String]
  package let lines: [Line]

  /// Each filled cell of `area` is at depth 0.
  package init(of area: Area, _ direction: Direction, in book: Book) throws {
    try book.calculate(direction == .dependents ? Array(book.sheets.indices) : [area.sheet])
    var walk = Walk(book: book)
    var readers = direction == .dependents ? try book.dependentsIndex() : nil
    var open: [(area: Area, depth: Int)] = [(area, 0)]
    var found: [(cell: Cell, depth: Int)] = []
    while let (area, depth) = open.last {
      try book.spend(1)
      guard let cell = try walk.takeFirst(in: area) else {
        open.removeLast()
        continue
      }
      guard found.count < Self.mostLines else {
        throw Failure("the trace is over the limit of \(Self.mostLines.grouped) cells")
      }
      found.append((cell, depth))
      let next = try readers?.takeReaders(of: cell).map(Area.init) ?? book.precedents(of: cell)
      open += next.reversed().map { ($0, depth + 1) }
    }
    try book.calculate(Set(found.map(\.cell.sheet)).sorted())
    var labels = Labels(of: book)
    sheets = book.definitions.sheets
    lines = try found.map { cell, depth in
      let (shown, stored) = try book.texts(of: cell)
      return Line(
        depth: depth, cell: cell, label: try labels.label(of: Area(cell)), shown: shown, stored: stored,
        formula: try book.text(ofFormulaAt: cell))
    }
  }
}

/// The cells that have not been visited.
private struct Walk {
  let book: Book
  private var left: [ObjectIdentifier: SlotSet] = [:]
  private var seenEmpty: Set<Cell> = []

  init(book: Book) { self.book = book }

  /// In reading order. An empty cell counts only where it is named alone.
  mutating func takeFirst(in area: Area) throws -> Cell? {
    let sheet = try book.sheet(area.sheet)
    if area.isCell, sheet.place(of: area.first.address) == nil {
      return seenEmpty.insert(area.first).inserted ? area.first : nil
    }
    var best: (cell: Cell, column: StoredColumn, slot: Int)?
    for index in Range(area.range.columns).clamped(to: sheet.columns.indices) {
      let column = sheet.columns[index]
      let start = column.firstSlot(from: area.first.number)
      let slot = left[ObjectIdentifier(column), default: SlotSet(count: column.count) { _ in true }].first(from: start)
      guard slot < column.count,
        column.numbers[slot] <= (best.map { $0.cell.number - 1 } ?? area.range.numbers.upperBound)
      else { continue }
      best = (Cell(sheet: area.sheet, number: Int(column.numbers[slot]), column: index), column, slot)
    }
    if let best { left[ObjectIdentifier(best.column)]?.remove(best.slot) }
    return best?.cell
  }
}

extension Book {
  /// As its format shows it, and in full.
  package func texts(of cell: Cell) throws -> (shown: String, stored: String) {
    let sheet = try sheet(cell.sheet)
    guard let (column, slot) = sheet.place(of: cell.address) else { return ("", "") }
    guard let number = column.values[slot].number else {
      let text = column.values[slot].spelled(definitions.conventions)
      return (text, text)
    }
    let spelled = sheet.spell(number, Int(column.styles[slot]))
    return (spelled.shown.trimmed, spelled.stored)
  }
}
