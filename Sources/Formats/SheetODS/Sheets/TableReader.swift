import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable
import SheetValues
import SheetWorkbook
import SheetXML

/// Reads the elements inside one sheet: its columns, its rows and their groups.
final class TableReader {
  private(set) var outline: SheetOutline
  let cell: CellReader = CellReader()

  private let styles: CellStyles
  /// The styles of cells that name none, by runs of columns.
  private var columnStyles: [(end: Int, name: String)] = []
  private var columnLevel: Int = 0
  private var rowLevel: Int = 0
  private var row: SheetRow = SheetRow(number: 1)
  private var rowStyle: String?
  private var isInRow: Bool = false
  private var column: Int = 0
  /// How deep it is in a shape or the like, which may hold a table of its own.
  private var foreignDepth: Int = 0
  /// A merge in a repeated row or cell is spelled out, up to this many in all.
  private var repeatedMergesLeft: Int = 100_000

  /// What LibreOffice's largest sheets have.
  private static let mostRows: Int = 1 << 24

  init(outline: SheetOutline, styles: CellStyles) {
    self.outline = outline
    self.styles = styles
  }

  func start(_ name: Bytes, _ attributes: XMLAttributes) throws {
    if cell.isOpen { return try cell.start(name, attributes) }
    guard foreignDepth == 0 else {
      foreignDepth += 1
      return
    }
    switch name {
    case "table-cell" where isInRow, "covered-table-cell" where isInRow: cell.open(attributes, row: row.number)
    case _ where isInRow: foreignDepth = 1
    case "table-row": startRow(attributes)
    case "table-column": readColumns(attributes)
    case "table-row-group": rowLevel += 1
    case "table-column-group": columnLevel += 1
    case "table-rows", "table-header-rows", "table-columns", "table-header-columns": break
    default: foreignDepth = 1
    }
  }

  func end(_ name: Bytes, into rows: RowPacker) throws {
    if cell.isOpen {
      cell.end()
      if !cell.isOpen { try endCell(into: rows) }
    } else if foreignDepth > 0 {
      foreignDepth -= 1
    } else if isInRow {
      isInRow = false
      if row.number <= Self.mostRows { try rows.endRow(row) }
      row.number = min(row.number + row.repeats, Self.mostRows + 1)
    } else if "table-row-group" ~= name {
      rowLevel -= 1
    } else if "table-column-group" ~= name {
      columnLevel -= 1
    }
  }

  private func startRow(_ attributes: XMLAttributes) {
    row = SheetRow(number: row.number)
    row.repeats = attributes["number-rows-repeated"]?.repeats(atMost: Self.mostRows + 1) ?? 1
    row.isHidden = Self.isHidden(attributes)
    row.level = rowLevel
    rowStyle = attributes.string("default-cell-style-name")
    row.style = rowStyle.map { styles.number($0) }
    isInRow = true
    column = 0
  }

  private func readColumns(_ attributes: XMLAttributes) {
    let first = columnStyles.last?.end ?? 0
    guard first < Limit.columns else { return }
    let end = first + (attributes["number-columns-repeated"]?.repeats(atMost: Limit.columns - first) ?? 1)
    let styleName = attributes.string("default-cell-style-name") ?? StatedStyles.rootName
    columnStyles.append((end, styleName))
    let style = styles.number(styleName)
    let width = attributes.string("style-name").flatMap(styles.stated.columnWidth)
    let isHidden = Self.isHidden(attributes)
    for index in first..<end {
      if isHidden { outline.design.hiddenColumns.insert(ColumnID(index)) }
      if style != StyleSheet.plain { outline.columnStyles[index] = style }
      outline.design.widths[ColumnID(index)] = width
    }
    guard columnLevel > 0 else { return }
    outline.columnLevels.append(LevelRun(members: first...end - 1, level: columnLevel, isHidden: isHidden))
  }

  private func endCell(into rows: RowPacker) throws {
    let columns = column..<column + cell.repeats
    column = min(columns.upperBound, Limit.columns)
    let isWithinRows = row.number + row.repeats - 1 <= Self.mostRows
    guard isWithinRows || cell.isEmpty else {
      throw Failure(
        "row \((row.number + row.repeats - 1).grouped) is over the limit of \(Self.mostRows.grouped) rows in a sheet")
    }
    guard row.number <= Self.mostRows else { return }
    if columns.lowerBound < Limit.columns { noteExtras(in: columns) }
    if let span = cell.arraySpan {
      let range = CellRange(
        numbers: row.number...row.number + span.rows - 1,
        columns: columns.lowerBound...columns.lowerBound + span.columns - 1)
      rows.note(ArrayFormula(range, spills: false))
    }
    if let name = cell.styleName ?? rowStyle { return try add(columns, styleName: name, to: rows) }
    // An empty cell that names no style has that of its column without being stated.
    var rest = cell.isEmpty ? 0..<0 : columns
    while !rest.isEmpty {
      let run = columnStyles[ifPresent: columnStyles.indices.firstIndex { columnStyles[$0].end > rest.lowerBound }]
      let part = rest.clamped(to: 0..<(run?.end ?? .max))
      try add(part, styleName: run?.name ?? StatedStyles.rootName, to: rows)
      rest.removeFirst(part.count)
    }
  }

  private func add(_ columns: Range<Int>, styleName: String, to rows: RowPacker) throws {
    let style = styles.entry(styleName, fallback: cell.fallback)
    let written = style.isSpelledInFull ? nil : cell.valueAsWritten(system: styles.sheet.dateSystem)
    var stated = SheetCell(written ?? cell.value, column: columns.lowerBound, style: style.number)
    stated.repeats = columns.count
    stated.formula = cell.formula.contents
    try rows.add(stated, row: row.number)
  }

  /// The cell's merge, note and link.
  private func noteExtras(in columns: Range<Int>) {
    let first = Address(number: row.number, column: ColumnID(columns.lowerBound))
    if let note = cell.note { outline.addNote(note.text, by: note.author, at: first) }
    if let target = cell.link {
      let range = CellRange(numbers: row.number...row.number + row.repeats - 1, columns: ClosedRange(columns))
      outline.addLink(SheetDesign.Link(range: range, target: target))
    }
    guard cell.span.rows > 1 || cell.span.columns > 1 else { return }
    repeatedMergesLeft += 1
    for number in stride(from: row.number, to: row.number + row.repeats, by: cell.span.rows) {
      for left in stride(from: columns.lowerBound, to: columns.upperBound, by: cell.span.columns) {
        guard repeatedMergesLeft > 0 else { return }
        repeatedMergesLeft -= 1
        outline.design.merges.append(
          CellRange(numbers: number...number + cell.span.rows - 1, columns: left...left + cell.span.columns - 1))
      }
    }
  }

  /// By hand, in a folded group, or by a filter.
  private static func isHidden(_ attributes: XMLAttributes) -> Bool {
    attributes.string("visibility") ?? "visible" != "visible"
  }
}
