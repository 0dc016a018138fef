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

  /// Of a pivot, `against` is its keys unless it is given, and `tallies` are zero in a bin that has no rows.
  package init(
    of columns: [ColumnID], against given: ColumnID?, tallies: Set<ColumnID>, in view: Relation, size: Pair<Int>,
    _ work: WorkHandle
  ) throws {
    let schema = view.table.schema
    let keys = given.map { [$0] } ?? schema.columnIDs.prefix(schema.traits.keyColumns).filter { !columns.contains($0) }
    let spreads = try Spreads(of: columns + keys, in: view, work)
    let subject = Subject(columns: columns, keys: keys, tallies: tallies, spreads: spreads, schema: schema)
    let room = Pair(x: max(1, size.x), y: max(1, size.y - Self.headingLines))
    figure = try Self.figure(of: subject, size: room, work)
    title = figure.title
    notices = spreads.notices
  }

  /// So few rows can each have a bar with its name.
  package static let mostNamedBars: Int = 60
  /// Several series make a shape as lines from so many points on.
  private static let fewestPointsOfLines: Int = 5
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
    for series in figure.series where figure.series.count > 1 {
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
    guard !subject.keys.isEmpty else {
      return try PointPlot(subject.lines, against: nil, joinsPoints: true, in: subject, size: size, work)
    }
    if let (key, lines) = try lines(of: subject, work) {
      let joinsPoints = types[key].kind == .date || key.index < subject.schema.traits.keyColumns
      return try PointPlot(lines, against: key, joinsPoints: joinsPoints, in: subject, size: size, work)
    }
    guard types[subject.columns[0]].kind == .number else { throw Failure("dates cannot be added up into bars") }
    return try BarPlot(summing: subject, work)
  }

  /// The key that goes across, and a line for each value of a pivot's other keys. Nil where bars suit the subject.
  private static func lines(of subject: Subject, _ work: WorkHandle) throws -> (key: ColumnID, lines: [Line])? {
    let types = subject.rows.types
    let pivotKeys = subject.schema.columnIDs.prefix(subject.schema.traits.keyColumns)
    let dates = subject.keys.filter { types[$0].kind == .date }
    for key in dates + subject.keys.filter({ types[$0].kind == .number }) {
      guard pivotKeys.contains(key) else { return (key, subject.lines) }
      let others = pivotKeys.filter { $0 != key && !subject.columns.contains($0) }
      let isChosen = subject.keys.count == 1
      guard let lines = try subject.lines(by: others, work) ?? (isChosen ? subject.lines : nil) else { continue }
      // The numbers that a pivot is by, such as months or bins, are names of groups while there are few.
      let points = lines.map(\.rows.count).max() ?? 0
      let hasShape = points > mostNamedBars || (lines.count > 1 && points >= fewestPointsOfLines)
      if dates.contains(key) || hasShape { return (key, lines) }
    }
    return nil
  }
}

protocol Plot: Sendable {
  var title: String { get }
  var stops: [Chart.Stop] { get }
  /// Where there are several, a legend names them.
  var series: [Series] { get }
  /// The lines that all of it takes.
  var height: Int { get }

  func draw(in area: Rect, cursor: Int?, on canvas: inout Canvas)
}
