import SheetBase
import SheetChart
import SheetDocument
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable
import SheetValues

/// What a cell or a merge holds, before any thought of how it looks.
package struct CellContent {
  package enum Kind: String {
    case cell
    case sectionHeader = "section-header"
    case sectionFooter = "section-footer"
    case unchanged
    case note
  }

  package var kind: Kind = .cell
  /// Set in the body of a report.
  package var role: Role?
  package var text: String = ""
  package var column: ColumnID = ColumnID(0)
  package var detail: CellDetail?
  /// The text before, where a comparison or a reload found it changed.
  package var oldText: String?
  /// Whether a typed table has a null here, as against empty text.
  package var isNull: Bool = false
  /// As the file means them, unless the view leaves them out.
  package var fill: RGB?
  package var colour: RGB?
  package var bar: CellDetail.Bar?
  /// Set in a heat map.
  package var heat: Heat?
  package var note: String?
  package var link: String?

  /// As it is drawn.
  package var shownText: String {
    guard let oldText else { return isNull ? Self.emptySign : text }
    return [oldText, text].map { $0.isEmpty ? Self.emptySign : $0 }.joined(separator: " → ")
  }

  package static let emptySign: String = "∅"
}

extension CellDetail {
  var visibleFill: RGB? { fill?.unlessWhite }
}

extension ViewGrid {
  package func content(of region: Region) -> CellContent {
    guard var column = columns[ifPresent: region.first.column] else { return CellContent() }
    guard var row = row(at: region.first.row, with: column) else {
      switch line(region.first.row) {
      case .body(.header(let section)): return CellContent(kind: .sectionHeader, text: title(ofSection: section))
      case .body(.footer(let section, let line)):
        return CellContent(
          kind: .sectionFooter, text: text(ofFooter: line, section: section, column: column), column: column)
      case .body(.unchanged(let run)):
        return CellContent(
          kind: .unchanged, text: run.count.counted(result.diff == nil ? "folded row" : "unchanged row"))
      case .body(.spacer(_, let number?)):
        return CellContent(column: column, fill: design?.paintedRows[number]?[column.index])
      case .note(let index): return CellContent(kind: .note, text: notes[ifPresent: index]?[0] ?? "")
      default: return CellContent()
      }
    }
    if isHeading(region.first.row), let whole = self.row(at: region.first.row) { return content(ofHeading: whole) }
    // The anchor has the text even where it is filtered out or hidden.
    if let anchor = statedMerge(at: region.first)?.first,
      let holder = anchor.number == row.number
        ? self.row(at: region.first.row, with: anchor.column) : self.row(numbered: anchor.number)
    {
      row = holder
      column = anchor.column
    }
    let detail = row.details.isEmpty ? nil : row.details[column.index]
    let text = row[column.index]
    let change = !showsOldValues ? nil : row.change?.texts(in: column.index, showing: text)
    var content = CellContent(text: change?.new ?? text, column: column, detail: detail, oldText: change?.old)
    if report != nil { content.role = role(at: region.first.row, column: column) }
    content.isNull =
      (schema.traits.isTyped || schema.traits.showsNulls) && row.forms[ifPresent: column.index]?.kind == .null
    if !options.isPlain {
      content.fill = detail?.fill
      content.colour = detail?.colour
      content.bar = detail?.bar
    }
    if shadedColumns.contains(column), body.contains(region.first.row), content.role ?? .data == .data {
      shade(&content, of: row)
    }
    if let design {
      let address = Address(number: row.number, column: column)
      content.note = design.notes[address]
      content.link = links.target(at: address, in: design)
    }
    return content
  }

  /// It runs across the screen, so that it stays in view however far that has scrolled.
  private func content(ofHeading row: Row) -> CellContent {
    guard let label = row.label(in: nil) else { return CellContent(role: .heading) }
    let rest = row.cells.dropFirst(label.column + 1).map(\.trimmed).filter { !$0.isEmpty }
    let text = ([row[label.column]] + rest).joined(separator: "  ")
    var content = CellContent(
      role: .heading, text: text, column: ColumnID(label.column), detail: row.details[label.column])
    if !options.isPlain { (content.fill, content.colour) = (content.detail?.fill, content.detail?.colour) }
    content.note = design?.notes[Address(number: row.number, column: content.column)]
    return content
  }

  func shade(_ content: inout CellContent, of row: Row) {
    let column = content.column
    let types = relation.types
    types.withValue(of: row, in: column) { value in
      guard let (fill, heat) = shading.shade(of: value.trimmed, in: column, type: types[column]) else { return }
      content.fill = fill
      content.colour = nil
      content.bar = nil
      content.heat = heat
    }
  }

  /// The whole cell or merge in the source; nil for a section's own lines.
  package func sourceAddress(of region: Region) -> CellRange? {
    guard let number = number(at: region.first.row) else { return nil }
    guard number > 0 else { return address(of: region) }
    return statedMerge(at: region.first) ?? address(of: region)
  }

  package func holdsListOfObjects(at place: Place) -> Bool {
    guard let column = columns[ifPresent: place.column], let row = row(at: place.row, with: column) else {
      return false
    }
    return row.forms[ifPresent: column.index]?.kind == .nested
      && row.withCell(column.index) { $0.starts(with: "[{".utf8) }
  }

  /// A number broken over lines would read as two.
  package func mayWrap(_ content: CellContent, at place: Int) -> Bool {
    guard place >= head.count, content.oldText == nil else { return true }
    guard content.detail?.stored == nil else { return false }
    return content.text.withBytes { relation.types[content.column].key($0.trimmed) == nil }
  }
}
