import SheetBase
import SheetQuery
import SheetRender
import SheetTable
import SheetValues

/// What a chart is of.
struct Subject: Sendable {
  let columns: [ColumnID]
  /// What they are plotted against.
  let keys: [ColumnID]
  let spreads: Spreads
  let schema: Schema

  var rows: Relation { spreads.rows }

  /// Of all its columns together.
  var spread: Spread { columns.reduce(into: Spread()) { $0.add(spread(of: $1)) } }

  var series: [Series] { columns.enumerated().map { Series(name: name(of: $1), index: $0) } }

  /// For a title. Several columns are named by the legend.
  var name: String { columns.count == 1 ? name(of: columns[0]) : "" }

  func spread(of column: ColumnID) -> Spread { spreads.byColumn[column] ?? Spread() }

  /// With a sign where its numbers are drawn as percentages.
  func name(of column: ColumnID) -> String {
    let name = schema[column].name
    return rows.types[column].unit.isPercent && !name.contains("%") ? name + " (%)" : name
  }

  func reference(to column: ColumnID) -> Reference {
    Reference(name: ColumnName.written(schema[column].name), type: rows.types[column])
  }
}

/// How an expression names a column that is drawn, and its values.
struct Reference {
  let name: String
  let type: ValueType

  func literal(of value: Double, on ruler: Ruler) -> String {
    let needsCare = type.unit.isPercent || type.spelling.decimal == .comma
    guard type.kind == .number, needsCare, let drawn = BigDecimal(value) else { return ruler.literal(of: value) }
    return Expression.literal(for: type.unit.isPercent ? drawn.shifted(by: -2) : drawn, beside: type)
  }
}

/// One of the columns that are drawn. It has a marker as well as a colour, for terminals and files that have none.
struct Series: Sendable {
  private static let markers: [Unicode.Scalar] = ["●", "■", "▲", "◆", "○", "□", "△", "◇"]
  /// Of middling brightness, so that they are much the same on a dark and on a light background.
  private static let colours: [RGB] = [0x0087FF, 0xD75F00, 0x00875F, 0xD7005F, 0x875FFF, 0x878700, 0x008787].map(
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
