import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

extension Export {
  /// Has its figures written as the screen shows them, for the formats that people read.
  mutating func applyStyles() {
    guard let styled = StyledTable(relation.table, scalesUnits: format != .xlsx) else { return }
    footer = (footer ?? relation.footer).map(styled.styled)
    relation = relation.carried(to: styled)
  }
}

/// A table whose blocks show its results in their columns' styles, and store the plain ones.
private final class StyledTable: ForwardingTable {
  let base: any Table
  private let styles: [Int: FigureStyle]

  /// Nil where no column has a style. A workbook cannot show one number as another, so it does not scale its units.
  init?(_ base: any Table, scalesUnits: Bool) {
    self.base = base
    let own = base.schema.columns.enumerated().compactMap { index, column in column.style.map { (index, $0) } }
    guard !own.isEmpty else { return nil }
    styles = Dictionary(uniqueKeysWithValues: own).mapValues { scalesUnits ? $0 : $0.unscaled }
  }

  var schema: Schema { base.schema }

  func row(at index: Int) -> Row? { base.row(at: index) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    guard try base.load(rows, into: block, for: request) else { return false }
    block.rewriteCells(in: styles.keys.map(ColumnID.init), keepsValues: true) { column, value, text in
      text.append(styles[column]?.text(ofValue: value) ?? "")
      return true
    }
    return true
  }

  func styled(_ row: Row) -> Row {
    var cells = row.cells
    var details = row.details
    for (column, style) in styles where column < cells.count {
      cells[column] = row.withValue(column, style.text(ofValue:))
      details[column, default: CellDetail()].stored = row.value(column)
    }
    var styled = Row(number: row.number, cells: cells)
    styled.details = details
    return styled
  }
}
