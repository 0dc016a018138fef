import SheetBase
import SheetChart
import SheetDocument
import SheetExport
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// What a grid shows beyond its table's cells, for a workbook or a page.
extension ViewGrid {
  /// Its titles, the names and figures of its sections, and its notes.
  func exportedLines(at places: ExportedPlaces) -> [ExportLayout.Line] {
    func line(of row: Row, before: Int) -> ExportLayout.Line {
      guard let label = row.label(in: nil), row.cells.count(where: { !$0.trimmed.isEmpty }) == 1 else {
        return .init(before: before, row)
      }
      return .init(before: before, text: row[label.column], look: row.details[label.column])
    }
    var bold = CellDetail()
    bold.isBold = true
    var lines = schema.titleRows.map { line(of: $0, before: 0) }
    if lines.isEmpty { lines = schema.caption.map { .init(before: 0, text: $0, look: bold) } }
    for section in 0..<(relation.sections?.count ?? 0) {
      let start = place(ofSection: section)
      let end = section + 1 < relation.sections?.count ?? 0 ? place(ofSection: section + 1) : body.upperBound
      lines.append(.init(before: places.rows(before: start), text: title(ofSection: section), look: bold))
      let footers = (start + 1..<end).reversed().prefix { position(at: $0) == nil }.count
      lines += (0..<footers).compactMap {
        figures(inFooter: $0, of: section).map { .init(before: places.rows(before: end), $0) }
      }
    }
    return lines + notes.map { line(of: $0, before: places.rows(before: .max)) }
  }

  /// Nil for a line that has none.
  private func figures(inFooter line: Int, of section: Int) -> Row? {
    var row = Row(number: 0, cells: schema.columnIDs.map { text(ofFooter: line, section: section, column: $0) })
    for column in 0..<row.count {
      row.details[column, default: CellDetail()].isBold = true
      if line == 0 { row.details[column]?.borders.top = .thin }
    }
    return row.isBlank ? nil : row
  }

  /// Nil where it adds nothing. The grid is then no longer for anyone else to use.
  func decorator(_ work: WorkHandle) throws -> (@Sendable (Row, [ColumnID]) -> [ExportLayout.Decoration])? {
    guard design != nil || report != nil || !shadedColumns.isEmpty else { return nil }
    if !shadedColumns.isEmpty {
      shading.adopt(
        try Spreads(of: shadedColumns.sorted(), in: result.counted(among: relation, work), work), of: result)
    }
    let shared = Locked(self)
    return { row, columns in shared.with { $0.decorations(of: row, in: columns) } }
  }

  private func decorations(of row: Row, in columns: [ColumnID]) -> [ExportLayout.Decoration] {
    let isOutsideBody = (head + footer).contains { $0.number == row.number }
    let role = isOutsideBody ? .header : report.map { $0.role(of: row, in: $0.main) } ?? .data
    return columns.map { column in
      var content = CellContent(column: column)
      if role == .data, shadedColumns.contains(column) { shade(&content, of: row) }
      var decoration = ExportLayout.Decoration(row.details[column.index])
      var detail = decoration.detail ?? CellDetail()
      if options.isPlain { (detail.fill, detail.colour) = (nil, nil) }
      if let fill = content.fill { (detail.fill, detail.colour) = (fill, nil) }
      if role == .total || role == .heading { detail.isBold = true }
      if role == .total, design == nil { detail.borders.top = .thin }
      decoration.detail = detail
      guard let design else { return decoration }
      let address = Address(number: row.number, column: column)
      decoration.note = design.notes[address]
      decoration.link = links.target(at: address, in: design)
      return decoration
    }
  }
}
