import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable

/// Single rows of a table that makes only blocks. The screen asks for neighbours, so the last few are kept.
final class ScreenRows: Sendable {
  private struct Page: @unchecked Sendable {
    let block: Block = Block()
    var rows: Range<Int> = 0..<0
    var columns: [ColumnID]?
  }

  private static var pageLength: Int { 64 }

  private let page: Locked<Page> = Locked(Page())

  /// Nil for `columns` is all.
  func row(at index: Int, showing columns: [ColumnID]?, of table: any Table) -> Row? {
    guard (0..<table.extent.rows).contains(index) else { return nil }
    let schema = table.schema
    let wanted = schema.traits.readsByColumn ? columns : nil
    let row: Row? = page.with { page in
      if !page.rows.contains(index) || (page.columns != nil && page.columns != wanted) {
        let rows = Self.rows(around: index, in: table)
        page.rows = 0..<0
        page.block.nullSpellings = schema.nullSpellings
        guard (try? table.load(rows, into: page.block, for: ScanRequest(columns: wanted))) == true else { return nil }
        page.rows = rows
        page.columns = wanted
      }
      return page.block.row(index - page.rows.lowerBound)
    }
    return row.map { Self.shown($0, by: schema) }
  }

  private static func rows(around index: Int, in table: any Table) -> Range<Int> {
    let first = index - index % pageLength
    var span = table.span(from: first)
    while span.upperBound <= index { span = table.span(from: span.upperBound) }
    return span.clamped(to: first..<min(first + pageLength, table.extent.rows))
  }

  /// A block has its figures plain, and says nothing of how a workbook aligns its values.
  private static func shown(_ plain: Row, by schema: Schema) -> Row {
    let columns = (0..<plain.count).map { schema[ColumnID($0)] }
    let cells = columns.enumerated().map { index, column in
      column.style.map { style in plain.withValue(index, style.text(ofValue:)) } ?? plain[index]
    }
    var row = Row(number: plain.number, cells: cells)
    if schema.traits.isTyped { row.forms = plain.forms }
    for (index, column) in columns.enumerated() {
      if schema.traits.hasStoredValues { row.details[index] = CellDetail(of: column.type.kind) }
      let value = plain.value(index)
      if value != cells[index] { row.details[index, default: CellDetail()].stored = value }
    }
    return row
  }
}
