import SheetBase
import SheetLayout
import SheetPlatform
import SheetQuery
import SheetRender
import SheetTable
import SheetValues
import SheetWork

/// A picture of some of a view's columns, made for one size. Their types decide its kind.
package struct Chart: Sendable {
  /// What a cursor can stand on: a bar, or the points in one column of the screen.
  package struct Stop: Sendable {
    package enum Rows: Equatable, Sendable {
      case passing(expression: String)
      case from(position: Int)
    }

    package let text: String
    package let rows: Rows
  }

  package let title: String
  package let notices: [Notice]
  private let figure: any Plot
  private let legend: [Series]

  /// Of a pivot, `against` is its keys unless it is given.
  package init(
    of columns: [ColumnID], against given: ColumnID?, in view: Relation, size: Pair<Int>, _ work: WorkHandle
  ) throws {
    let schema = view.table.schema
    let keys = given.map { [$0] } ?? schema.columnIDs.prefix(schema.traits.keyColumns).filter { !columns.contains($0) }
    let spreads = try Spreads(of: columns + keys, in: view, work)
    let subject = Subject(columns: columns, keys: keys, spreads: spreads, schema: schema)
    legend = columns.count > 1 ? subject.series : []
    let room = Pair(x: max(1, size.x), y: max(1, size.y - Self.headingLines))
    figure = try Self.figure(of: subject, size: room, work)
    title = figure.title
    notices = spreads.notices
  }

  /// So few rows can each have a bar with its name.
  package static let mostNamedBars: Int = 60
  private static let headingLines: Int = 1

  package var stops: [Stop] { figure.stops }

  /// With all its bars, however many they are.
  package func text(width: Int) -> String {
    var canvas = Canvas(width: width, height: Self.headingLines + figure.height)
    draw(in: canvas.bounds, cursor: nil, on: &canvas)
    return canvas.text
  }

  package func draw(in area: Rect, cursor: Int?, on canvas: inout Canvas) {
    var x = canvas.write(title, xs: area.xs, y: area.y, Style(isBold: true))
    for series in legend {
      let rest = area.xs.clamped(to: x + 2..<Int.max)
      x = canvas.write("\(series.marker) \(series.name)", xs: rest, y: area.y, series.style)
    }
    figure.draw(in: Rect(xs: area.xs, ys: area.ys.dropFirst(Self.headingLines)), cursor: cursor, on: &canvas)
  }

  private static func figure(of subject: Subject, size: Pair<Int>, _ work: WorkHandle) throws -> any Plot {
    let types = subject.rows.types
    let isAlone = subject.columns.count == 1 && subject.keys.isEmpty
    if isAlone, !types[subject.columns[0]].isMeasurable {
      return try BarPlot(counting: subject.columns[0], in: subject, work)
    }
    if let text = subject.columns.first(where: { !types[$0].isMeasurable }) {
      throw Failure(
        "\(subject.name(of: text).abridged) is \(types[text].kind), so it can only be plotted alone, or be what others are plotted against"
      )
    }
    guard !subject.spread.isEmpty else { throw Failure("there are no values to plot") }
    if isAlone { return try HistogramPlot(of: subject, size: size, work) }
    guard Set(subject.columns.map { types[$0].kind }).count == 1 else {
      throw Failure("dates and numbers cannot share an axis")
    }
    guard let key = subject.keys.first else { return try PointPlot(of: subject, joinsPoints: true, size: size, work) }
    let isOnlyKey = subject.keys.count == 1
    if isOnlyKey, types[key].kind == .date { return try PointPlot(of: subject, joinsPoints: true, size: size, work) }
    // The numbers that a pivot is by, such as months or bins, are names of groups while there are few.
    let isPivotKey = key.index < subject.schema.traits.keyColumns
    if isOnlyKey, types[key].kind == .number, !isPivotKey || subject.rows.count > mostNamedBars {
      return try PointPlot(of: subject, joinsPoints: isPivotKey, size: size, work)
    }
    guard types[subject.columns[0]].kind == .number else { throw Failure("dates cannot be added up into bars") }
    return try BarPlot(summing: subject, work)
  }
}

protocol Plot: Sendable {
  var title: String { get }
  var stops: [Chart.Stop] { get }
  /// The lines that all of it takes.
  var height: Int { get }

  func draw(in area: Rect, cursor: Int?, on canvas: inout Canvas)
}
