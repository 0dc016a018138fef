import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable
import SheetWorkbook
import SheetXML
import SheetZip

/// Reads what lies within one `Worksheet` element.
final class WorksheetReader {
  private(set) var sheet: NamedSheet
  /// Whether an element is open whose text has a meaning. Those of rich text may lie within it.
  private(set) var wantsText: Bool = false

  private let styles: NamedStyles
  private let content: Buffer<UInt8> = Buffer()
  /// Page breaks have rows and columns too.
  private var isInTable: Bool = false
  private var tableStyle: Int
  private var nextColumn: Int = 0
  /// Columns may be stated again and again, so the work that they can cause is capped.
  private var columnsLeft: Int = Limit.columns
  private var row: SheetRow = SheetRow(number: 0)
  private var cell: StatedCell?
  /// Not nil within a comment.
  private var author: String?
  private var panes: Panes = Panes()

  init(name: String, styles: NamedStyles) {
    sheet = NamedSheet(entry: TableEntry(name: name))
    self.styles = styles
    tableStyle = styles.defaultNumber
  }

  /// Where it has got to.
  var place: String { "row \(max(1, row.number)) of '\(sheet.entry.name.fitForMessage)'" }

  func start(_ name: Bytes, _ attributes: XMLAttributes) throws {
    guard !wantsText else { return }
    switch name {
    case "Cell": try startCell(attributes)
    case "Data":
      if author == nil { cell?.type = StatedCell.CellType(attributes["Type"] ?? .none) }
      startText()
    case "Row" where isInTable: startRow(attributes)
    case "Comment": author = attributes.string("Author") ?? ""
    case "Column" where isInTable: readColumns(attributes)
    case "Table":
      isInTable = true
      tableStyle = styles.number(statedIn: attributes) ?? tableStyle
    case "FreezePanes": panes.isFrozen = true
    case "Visible", "SplitHorizontal", "SplitVertical", "TopRowVisible", "LeftColumnVisible": startText()
    case "AutoFilter":
      let first = attributes["Range"]?.dropFirst().prefix(while: \.isDigit)
      sheet.cells.outline.headerNumbers = [first.flatMap { Bytes(rebasing: $0).wholeNumber }].compactMap(\.self)
    default: break
    }
  }

  func add(_ text: Bytes) throws {
    content.append(text)
    guard content.count <= Limit.rowBytes else { throw Limit.rowTooLong(row: row.number) }
  }

  func end(_ name: Bytes) throws {
    switch name {
    case "Data": endData()
    case "Cell": try endCell()
    case "Table": isInTable = false
    case "Row" where isInTable: sheet.cells.endRow(row)
    case "Comment": author = nil
    case "Visible": sheet.entry.isHidden = endText().string.hasSuffix("Hidden")
    case "SplitHorizontal": panes.rows = endText().wholeNumber ?? 0
    case "SplitVertical": panes.columns = endText().wholeNumber ?? 0
    case "TopRowVisible": panes.rowsAbove = endText().wholeNumber ?? 0
    case "LeftColumnVisible": panes.columnsBefore = endText().wholeNumber ?? 0
    case "WorksheetOptions": panes.freeze(&sheet.cells.outline.design)
    default: break
    }
  }

  private func startText() {
    content.count = 0
    wantsText = true
  }

  private func endText() -> Bytes {
    wantsText = false
    return content.contents.trimmed
  }

  private func readColumns(_ attributes: XMLAttributes) {
    let first = attributes.integer("Index").map { max(0, $0 - 1) } ?? nextColumn
    nextColumn = first + 1 + (attributes.integer("Span") ?? 0)
    let columns = (first..<nextColumn).clamped(to: 0..<Limit.columns).prefix(columnsLeft)
    columnsLeft -= columns.count
    let width = attributes.number("Width")
    let isHidden = attributes.flag("Hidden") ?? false || width == 0
    let style = styles.number(statedIn: attributes)
    for index in columns {
      if isHidden { sheet.cells.outline.design.hiddenColumns.insert(ColumnID(index)) }
      if let width, width > 0 {
        sheet.cells.outline.design.widths[ColumnID(index)] = ColumnWidth.characters(inPoints: width)
      }
      sheet.cells.outline.columnStyles[index] = style
    }
  }

  private func startRow(_ attributes: XMLAttributes) {
    let next = row.number + row.repeats
    // Rows only go down, whatever an index says.
    row = SheetRow(number: max(next, attributes.integer("Index") ?? next))
    row.repeats = 1 + (attributes.integer("Span") ?? 0)
    row.isHidden = attributes.flag("Hidden") ?? false || attributes.number("Height") == 0
    row.style = styles.number(statedIn: attributes)
    nextColumn = 0
  }

  private func startCell(_ attributes: XMLAttributes) throws {
    let column = attributes.integer("Index").map { max(0, $0 - 1) } ?? nextColumn
    let lastColumn = column + (attributes.integer("MergeAcross") ?? 0)
    guard lastColumn < Limit.columns else { throw Limit.tooManyColumns(row: row.number) }
    nextColumn = lastColumn + 1
    let number = max(1, row.number)
    let lastNumber = number + (attributes.integer("MergeDown") ?? 0)
    let range = CellRange(numbers: number...lastNumber, columns: column...lastColumn)
    if !range.isSingleCell { sheet.cells.outline.design.merges.append(range) }
    if let target = attributes.string("HRef"), !target.isEmpty {
      sheet.cells.outline.addLink(SheetDesign.Link(range: range, target: target))
    }
    let style = styles.number(statedIn: attributes) ?? row.style ?? sheet.cells.outline.columnStyles[column]
    let formula = attributes["Formula"].flatMap { R1C1.formula($0, at: range.first) }
    if let span = attributes.string("ArrayRange").flatMap({ ("=" + $0).withBytes { R1C1.formula($0, at: range.first) } }
    ),
      let filled = CellRange(reference: String(decoding: span, as: UTF8.self))
    {
      sheet.cells.arrays.append(ArrayFormula(filled, spills: false))
    }
    cell = StatedCell(address: range.first, style: style ?? tableStyle, formula: formula ?? [])
  }

  private func endData() {
    wantsText = false
    guard let address = cell?.address else { return }
    if let author {
      sheet.cells.outline.addNote(content.contents.string, by: author, at: address)
    } else {
      cell?.text = Array(content.contents)
    }
  }

  private func endCell() throws {
    try cell?.add(to: &sheet.cells)
    cell = nil
  }
}

/// Where a sheet's window is split. The splits count from the first cell in sight, not from A1.
private struct Panes {
  var isFrozen: Bool = false
  var rows: Int = 0
  var columns: Int = 0
  var rowsAbove: Int = 0
  var columnsBefore: Int = 0

  func freeze(_ design: inout SheetDesign) {
    if isFrozen, rows > 0 { design.frozenRows = rowsAbove + rows }
    if isFrozen, columns > 0 { design.frozenColumns = columnsBefore + columns }
  }
}
