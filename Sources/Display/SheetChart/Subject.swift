import SheetBase
import SheetQuery
import SheetRender
import SheetTable

/// What a chart is of.
struct Subject: Sendable {
  let columns: [ColumnID]
  /// What they are plotted against.
  let keys: [ColumnID]
  let spreads: Spreads
  let schema: Schema

  var rows: Projection { spreads.rows }

  /// Of all its columns together.
  var spread: Spread { columns.reduce(into: Spread()) { $0.add(spread(of: $1)) } }

  var series: [Series] { columns.enumerated().map { Series(name: name(of: $1), index: $0) } }

  /// For a title. Several columns are named by the legend.
  var name: String { columns.count == 1 ? name(of: columns[0]) : "" }

  func spread(of column: ColumnID) -> Spread { spreads.byColumn[column] ?? Spread() }

  func name(of column: ColumnID) -> String { schema[column].name }

  /// As an expression names it.
  func reference(to column: ColumnID) -> String { ColumnName.written(name(of: column)) }
}

/// One of the columns that are drawn. It has a marker as well as a colour, for terminals and files that have none.
struct Series: Sendable {
  private static let markers: [Unicode.Scalar] = ["●", "■", "▲", "◆", "○", "□", "△", "◇"]
  /// After Okabe and Ito's set, which people who are colour-blind can tell apart.
  private static let colours: [RGB] = [0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7, 0xD55E00, 0x0072B2, 0xB8A800].map(
    RGB.init)

  let name: String
  let index: Int

  var marker: Unicode.Scalar { Self.markers[index % Self.markers.count] }

  var style: Style {
    var style = Style()
    style.ownInk = Self.colours[index % Self.colours.count]
    return style
  }
}
