import SheetBase
import SheetPlatform
import SheetQuery
import SheetRender
import SheetTable
import SheetValues

/// What a chart is of.
struct Subject: Sendable {
  let columns: [ColumnID]
  /// What they are plotted against.
  let keys: [ColumnID]
  /// The columns that are zero in a bin with no rows, as counts and sums are.
  let tallies: Set<ColumnID>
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

  /// Throws where the amounts of these columns, which are to share an axis, are in several currencies.
  func checkOneCurrency(in columns: [ColumnID]) throws {
    let names = columns.flatMap { spread(of: $0).currencies }.withoutRepeats().map(\.description).sorted()
    guard names.count > 1 else { return }
    let mixed = columns.first { spread(of: $0).currencies.count > 1 }.map { reference(to: $0).name }
    let remedy = mixed.map { "--where \"currency(\($0)) = '\(names[0])'\" keeps one" } ?? "plot each by itself"
    throw Failure("amounts in \(names.joined(separator: ", ").abridged) cannot share an axis; \(remedy)")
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

  static var mostDistinct: Int { markers.count }

  let name: String
  let index: Int

  var marker: Unicode.Scalar { Self.markers[index % Self.markers.count] }

  var style: Style {
    var style = Style()
    style.ownInk = Self.colours[index % Self.colours.count]
    return style
  }
}
