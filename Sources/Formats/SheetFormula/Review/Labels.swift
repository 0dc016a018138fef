import SheetBase
import SheetTable

/// Tells what a reader would call a cell, by the label of its row and that of its column, as in "Revenue, 2026".
package struct Labels {
  private static let reach: Int = 200

  private let book: Book
  /// For the columns that were asked about, the slots that may head the figures under them.
  private var heads: [ObjectIdentifier: [Int]] = [:]

  package init(of book: Book) { self.book = book }

  /// A range has only the label that all its cells share.
  package mutating func label(of area: Area) throws -> String {
    let ofRow = area.rows == 1 ? try labelOfRow(of: area.first) : nil
    let ofColumn = area.columns == 1 ? try labelOfColumn(of: area.first) : nil
    return [ofRow, ofColumn].compactMap { $0?.trimmed.abridged }.joined(separator: ", ")
  }

  /// Of the nearest texts on the left, the longest, since a unit may stand between a name and its figures.
  private func labelOfRow(of cell: Cell) throws -> String? {
    let left = try (0..<cell.column).suffix(Self.reach).reversed().map {
      try book.storedValue(at: Cell(sheet: cell.sheet, number: cell.number, column: $0))
    }
    let texts = left.drop { $0.text == nil }.prefix { $0.text != nil || $0.isBlank }.compactMap(\.text)
    return texts.max { $0.count < $1.count }
  }

  private mutating func labelOfColumn(of cell: Cell) throws -> String? {
    // A figure that stands by itself under a table is in none of its columns.
    let around = try [(0, -1), (0, 1), (-1, 0), (1, 0)].map {
      try book.storedValue(at: cell.moved(rows: $0, columns: $1))
    }
    guard around.dropFirst().contains(where: { !$0.isBlank }) || around[0].number != nil else { return nil }
    guard let column = try book.sheet(cell.sheet).columns[ifPresent: cell.column] else { return nil }
    let known =
      try heads[ObjectIdentifier(column)] ?? (0..<column.count).filter { try isHead($0, of: column, at: cell) }
    heads[ObjectIdentifier(column)] = known
    guard let slot = known[ifPresent: known.indices.firstIndex { column.numbers[known[$0]] >= cell.number } - 1] else {
      return nil
    }
    return try book.texts(of: Cell(sheet: cell.sheet, number: Int(column.numbers[slot]), column: cell.column)).shown
  }

  /// The first of some texts, or a period over what is none. It has a neighbour, as a title has not.
  private func isHead(_ slot: Int, of column: StoredColumn, at cell: Cell) throws -> Bool {
    let own = Cell(sheet: cell.sheet, number: Int(column.numbers[slot]), column: cell.column)
    let beside = [-1, 1].filter { own.column + $0 >= 0 }.map { own.moved(rows: 0, columns: $0) }
    if column.values[slot].text?.isEmpty == false {
      let isUnderText = try own.number > 1 && book.storedValue(at: own.moved(rows: -1, columns: 0)).text != nil
      let isOverFigure = column.values[ifPresent: slot + 1]?.number != nil
      return try (!isUnderText || isOverFigure) && beside.contains { try !book.storedValue(at: $0).isBlank }
    }
    return try book.isPeriod(own) && !book.isPeriod(own.moved(rows: 1, columns: 0))
      && beside.contains(where: book.isPeriod)
  }
}

extension Book {
  /// Whether it has a date or a year.
  func isPeriod(_ cell: Cell) throws -> Bool {
    let sheet = try sheet(cell.sheet)
    guard let (column, slot) = sheet.place(of: cell.address), let number = column.values[slot].number, number >= 1900
    else { return false }
    let spelled = sheet.spell(number, Int(column.styles[slot]))
    return spelled.isDate || (number <= 2200 && Int(spelled.shown.trimmed) != nil)
  }
}
