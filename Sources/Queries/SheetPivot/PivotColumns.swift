import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues

/// What each column of a pivot holds, and how it is written.
extension Crosstab {
  /// Nil for a key.
  func place(of column: ColumnID) -> PivotTable.Place? {
    guard column.index >= plan.rowKeys.count else { return nil }
    let (line, figure) = (column.index - plan.rowKeys.count).quotientAndRemainder(dividingBy: plan.figures.count)
    return PivotTable.Place(figure: figure, line: line < columns.count ? line : nil)
  }

  /// All the columns of one figure share a style, so that their decimal marks line up.
  func describeColumns(in schema: inout Schema) throws {
    let source = plan.table.schema
    let styles = try plan.figures.indices.map(style(ofFigure:))
    for column in schema.columnIDs {
      guard let place = place(of: column) else {
        let key = source[plan.rowKeys[column.index].column]
        schema.columns[column.index].style = key.style
        schema.columns[column.index].holdsStrings = key.holdsStrings
        continue
      }
      schema.columns[column.index].style = styles[place.figure]
      guard schema[column].type.unit == .currencies || plan.figures[place.figure].arithmetic != nil else { continue }
      schema.columns[column.index].refusal = refusal(at: place)
    }
  }

  private func style(ofFigure index: Int) throws -> FigureStyle? {
    let figure = plan.figures[index]
    let type = type(ofFigure: index)
    guard type.kind == .number, !figure.function.isCount else { return nil }
    let format = figure.column.flatMap { plan.table.design?.numberFormats[$0] }
    return FigureStyle(of: figure.function, unit: type.unit, sample: try sample(ofFigure: index), format: format)
  }

  /// Nil unless one of the column's cells has amounts in several currencies.
  private func refusal(at place: PivotTable.Place) -> Failure? {
    if let storedRows { return storedRows.refusal(at: place) }
    return (0..<rowCount).lazy.compactMap { joined.refusal(at: place, row: $0) }.first
  }
}
