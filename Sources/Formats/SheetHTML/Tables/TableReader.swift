import CGumbo
import SheetBase
import SheetTable
import SheetWork
import SheetWorkbook

/// Reads one table of a tree into a sheet.
struct TableReader {
  /// What all tables of a page are read with.
  struct Context {
    let cascade: Cascade
    let styles: StyleSheet
    /// The tables that are shown on their own, and so are no part of any cell.
    let tables: Set<UnsafeRawPointer>
    let work: WorkHandle
  }

  /// As in browsers.
  private static let widestSpan: Int = 1000

  private let context: Context
  private var sheet: HeldSheet = HeldSheet()
  private var placement: Placement = Placement()
  private var styleNumbers: [Appearance: Int] = [:]
  /// By the index of their cell, whose address is not known until all are placed.
  private var notes: [Int: String] = [:]
  private var links: [Int: String] = [:]
  /// Whether every row so far has been a title or a header.
  private var isAtTop: Bool = true
  /// The numbers of the rows of the `thead` that show, from the first that is no title.
  private var headNumbers: [Int] = []

  static func sheet(of table: Element, in context: Context) throws -> HeldSheet {
    var reader = TableReader(context: context)
    try reader.read(table)
    return reader.sheet
  }

  private mutating func read(_ table: Element) throws {
    let appearance = context.cascade.appearance(of: table)
    // The head comes first and the foot last, wherever they are written.
    for tag in [GUMBO_TAG_THEAD, GUMBO_TAG_TBODY, GUMBO_TAG_TFOOT] {
      for section in try table.children(tagged: tag) { try read(section: section, within: appearance) }
    }
    try placeCells()
    try readColumns(of: table)
    // One row may as well stand over the true header, so that is left to be weighed.
    guard headNumbers.count > 1 else { return }
    sheet.outline.headerRows = headNumbers.count
    sheet.outline.headerNumbers = headNumbers.suffix(1)
  }

  private mutating func readColumns(of table: Element) throws {
    // A few bytes can state any number of columns, so no more count than its cells could fill.
    let mostColumns = min(Limit.columns, sheet.cellCount + Self.widestSpan)
    var next = 0
    for group in try table.children(tagged: GUMBO_TAG_COLGROUP) {
      let members = try group.children(tagged: GUMBO_TAG_COL)
      for column in members.isEmpty ? [group] : members {
        let end = min(mostColumns, next + Self.span(column["span"]))
        let pixels = (column["width"] ?? group["width"])?.wholeNumber
        let isHidden = [group, column].contains { context.cascade.appearance(of: $0).isHidden ?? false }
        for id in (next..<end).map(ColumnID.init) {
          if isHidden { sheet.outline.design.hiddenColumns.insert(id) }
          if let pixels, pixels > 0 {
            sheet.outline.design.widths[id] = ColumnWidth.characters(inPixels: Double(pixels))
          }
        }
        next = end
      }
    }
  }

  private mutating func read(section: Element, within table: Appearance) throws {
    let sectionLook = context.cascade.appearance(of: section, within: table)
    let rows = try section.children(tagged: GUMBO_TAG_TR)
    for (index, element) in rows.enumerated() {
      try context.work.check()
      let look = context.cascade.appearance(of: element, within: sectionLook)
      var row = SheetRow(number: placement.rows.count + 1)
      row.isHidden = [sectionLook, look].contains { $0.isHidden ?? false }
      let cells = try element.children(tagged: GUMBO_TAG_TD, GUMBO_TAG_TH)
      let filled = try cells.filter { cell in
        try read(cell: cell, within: look, number: row.number, rowsLeft: rows.count - index)
      }
      sheet.endRow(row)
      placement.endRow(isHidden: row.isHidden)
      noteRole(ofRow: row.number, filled: filled, in: section)
      let isTitle = headNumbers.isEmpty && cells.count == 1
      if section.tag == GUMBO_TAG_THEAD, !isTitle, !filled.isEmpty, !row.isHidden { headNumbers.append(row.number) }
    }
  }

  /// Tells the search for the header and the totals what the markup says of a row.
  private mutating func noteRole(ofRow number: Int, filled: [Element], in section: Element) {
    if section.tag == GUMBO_TAG_TFOOT, filled.count > 1 { sheet.outline.totalNumbers.append(number) }
    guard isAtTop else { return }
    let hasOnlyHeadings = !filled.isEmpty && filled.allSatisfy { $0.tag == GUMBO_TAG_TH }
    if section.tag == GUMBO_TAG_THEAD || hasOnlyHeadings {
      sheet.outline.headerNumbers.append(number)
    } else if filled.count > 1 || !sheet.outline.headerNumbers.isEmpty {
      isAtTop = false
    }
  }

  /// Returns whether it has any text.
  private mutating func read(cell: Element, within row: Appearance, number: Int, rowsLeft: Int) throws -> Bool {
    var look = context.cascade.appearance(of: cell, within: row)
    let content = try CellContent(of: cell, appearance: look, cascade: context.cascade, without: context.tables)
    if let note = content.note { notes[sheet.cellCount] = note }
    if let link = content.link { links[sheet.cellCount] = link }
    // A span of 0 reaches the end of its section, and none goes beyond that.
    let rowSpan = cell["rowspan"].flatMap(Self.leadingNumber) ?? 1
    placement.addCell(
      columnSpan: Self.span(cell["colspan"]), rowSpan: rowSpan == 0 ? rowsLeft : min(rowSpan, rowsLeft),
      isHidden: look.isHidden ?? false)
    if let common = content.common { look.override(with: common) }
    try content.text.withUnsafeBufferPointer { text in
      let value = StatedValue(of: cell, text: text, format: look.format)
      look.format = value.format
      if look.alignment == nil, value.isFigure { look.alignment = .right }
      let style = styleNumber(of: look)
      try sheet.add(value.meaning, text: text, formula: value.formula, column: 0, style: style, row: number)
    }
    return !content.text.isEmpty
  }

  private mutating func styleNumber(of look: Appearance) -> Int {
    if let known = styleNumbers[look] { return known }
    let number = context.styles.number(of: look.style)
    styleNumbers[look] = number
    return number
  }

  private mutating func placeCells() throws {
    try placement.settle(context.work)
    sheet.outline.design.merges = placement.merges
    sheet.outline.design.hiddenColumns.formUnion(placement.hiddenColumns)
    for (row, number) in zip(placement.rows, 1...) {
      for index in row.cells {
        let column = placement.cells[index].column.map(Int.init)
        sheet.move(cell: index, to: column)
        guard let column else { continue }
        let address = Address(number: number, column: ColumnID(column))
        if let note = notes[index] { sheet.outline.addNote(note, by: "", at: address) }
        guard let target = links[index] else { continue }
        sheet.outline.addLink(SheetDesign.Link(range: CellRange(address, address), target: target))
      }
    }
  }

  private static func span(_ stated: Bytes?) -> Int { (stated.flatMap(leadingNumber) ?? 1).clamped(1, widestSpan) }

  /// Browsers read `2;` and `100%` as far as the digits go.
  private static func leadingNumber(of stated: Bytes) -> Int? {
    Bytes(rebasing: stated.trimmed.prefix(while: \.isDigit)).wholeNumber
  }
}
