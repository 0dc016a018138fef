import SheetBase
import SheetChart
import SheetDocument
import SheetPivot
import SheetQuery
import SheetSteps
import SheetTable
import SheetText
import SheetValues

/// The fills that `--shade` gives. It lasts from one grid to the next, so that a text keeps its colour.
package final class Shading {
  /// What its scales were measured over.
  package struct Basis: Equatable {
    package let rows: RowsIdentity
    package let columns: [ColumnID]

    package init(of grid: ViewGrid) {
      rows = RowsIdentity(of: grid)
      columns = grid.shadedColumns.sorted()
    }
  }

  private static let mostTexts: Int = 10_000

  package var basis: Basis?
  private var scales: [ColumnID: (scale: ColourScale, type: ValueType)] = [:]
  private var textColours: [String: RGB] = [:]

  /// The columns of one of a pivot's figures share a scale.
  package func adopt(_ spreads: Spreads, of result: QueryResult) {
    func figure(of column: ColumnID) -> Int? {
      result.table.schema.isTotal(column) ? nil : result.pivot?.place(of: column)?.figure
    }
    var ofFigures: [Int: Spread] = [:]
    for (column, spread) in spreads.byColumn {
      if let figure = figure(of: column) { ofFigures[figure, default: Spread()].add(spread) }
    }
    scales = [:]
    for (column, own) in spreads.byColumn {
      scales[column] = (
        ColourScale(over: figure(of: column).flatMap { ofFigures[$0] } ?? own), spreads.rows.types[column]
      )
    }
  }

  /// `heat` is for a value that lies on a scale.
  func shade(of value: Bytes, in column: ColumnID, type: ValueType) -> (fill: RGB, heat: Heat?)? {
    guard !value.isEmpty else { return nil }
    if let (scale, type) = scales[column] {
      return type.measure(value).map { scale.heat(of: $0) }.map { ($0.fill(onDark: false), $0) }
    }
    guard !type.isMeasurable else { return nil }
    let text = value.string.canonical
    if let known = textColours[text] { return (known, nil) }
    if textColours.count >= Self.mostTexts { textColours = [:] }
    let colour = ColourScale.distinct[textColours.count % ColourScale.distinct.count]
    textColours[text] = colour
    return (colour, nil)
  }
}
