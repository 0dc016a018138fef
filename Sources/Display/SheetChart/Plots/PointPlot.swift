import SheetBase
import SheetLayout
import SheetPlatform
import SheetQuery
import SheetRender
import SheetTable
import SheetText
import SheetWork

/// Lines or a scatter: a dot for every row, against a column or else against the rows' order.
struct PointPlot: Plot {
  private static let roomPerLabel: Int = 13
  /// Where there are several lines, each has its marker so many columns apart.
  private static let markerInterval: Int = 24

  let title: String
  private(set) var stops: [Chart.Stop] = []
  /// The terminal column of each stop.
  private var stopColumns: [Int] = []
  private var traces: [Trace]
  private var axes: Axes
  let series: [Series]

  init(
    _ lines: [Line], against key: ColumnID?, joinsPoints: Bool, in subject: Subject, size: Pair<Int>, _ work: WorkHandle
  )
    throws
  {
    try subject.checkOneCurrency(in: subject.columns)
    try subject.checkOneCurrency(in: [key].compactMap(\.self))
    let cadence = try key.flatMap { joinsPoints ? try Cadence(of: $0, in: subject, work) : nil } ?? Cadence()
    let zeros = try lines.map { line in
      try key.map { subject.tallies.contains(line.column) ? try cadence.emptyBins(of: line, key: $0, work) : [] } ?? []
    }
    var spread = subject.spread
    if zeros.contains(where: { !$0.isEmpty }) { spread.add(0) }
    let rulerUp = Ruler(for: subject.columns[0], spread: spread, in: subject.rows)
    let ticksUp = rulerUp.ticks(from: spread.least, to: spread.greatest, most: size.y / Axes.linesPerStep)
    axes = Axes(size: size, ticks: ticksUp, standOnAxis: false)
    var across = 1...Double(max(1, subject.rows.count))
    var rulerAcross = Ruler.numbers(areWhole: true)
    if let key {
      let spread = subject.spread(of: key)
      guard !spread.isEmpty else { throw Failure("\(subject.name(of: key).abridged) has no values to plot against") }
      across = spread.least...spread.greatest
      rulerAcross = Ruler(for: key, spread: spread, in: subject.rows)
    }
    let mapping = Trace.Mapping(
      across: across, up: ticksUp[0].value...ticksUp[ticksUp.count - 1].value,
      size: Pair(x: axes.plot.width, y: axes.plot.height))
    let isSplit = lines.count > subject.columns.count
    traces = try (isSplit ? lines.map { [$0] } : [lines]).flatMap { try Self.traces(of: $0, key: key, mapping, work) }
    series = lines.map(\.series)
    title = "\(subject.name) by \(key.map(subject.name(of:)) ?? "row")".trimmed
    for index in traces.indices where joinsPoints {
      for bin in zeros[index] { traces[index].addZero(across: bin) }
      traces[index].joinPoints(within: cadence.longestJoin)
    }
    let ticks = rulerAcross.ticks(
      from: across.lowerBound, to: across.upperBound, most: axes.plot.width / Self.roomPerLabel + 2)
    for tick in ticks where across.contains(tick.value) {
      axes.across.add(label: tick.label, atX: mapping.x(of: tick.value) / Dots.perCell.x)
    }
    for x in 0..<axes.plot.width {
      addStop(atColumn: x, rulers: Pair(x: rulerAcross, y: rulerUp), reference: key.map(subject.reference))
    }
  }

  var height: Int { axes.height }

  func draw(in area: Rect, cursor: Int?, on canvas: inout Canvas) {
    axes.draw(in: area, on: &canvas)
    let plot = axes.plot.offset(x: area.x, y: area.y)
    if let x = cursor.flatMap({ stopColumns[ifPresent: $0] }) {
      canvas.fill(Rect(x: plot.x + x, y: plot.y, width: 1, height: plot.height).clamped(to: area), with: .block)
      canvas.put(Glyph("▲"), x: plot.x + x, y: plot.ys.upperBound, Style(.notice))
    }
    var all = Dots(width: plot.width, height: plot.height)
    for (trace, series) in zip(traces, series) {
      // A cell has one colour, but keeps the dots of every series.
      all.add(trace.dots)
      for y in 0..<plot.height where area.ys.contains(plot.y + y) {
        for x in 0..<plot.width where trace.dots.glyph(x: x, y: y) != nil {
          canvas.put(all.glyph(x: x, y: y) ?? .space, x: plot.x + x, y: plot.y + y, series.style)
        }
      }
    }
    guard series.count > 1 else { return }
    for (trace, series) in zip(traces, series) { drawMarkers(of: series, along: trace, in: plot, on: &canvas) }
  }

  private func drawMarkers(of series: Series, along trace: Trace, in plot: Rect, on canvas: inout Canvas) {
    var next = series.index * 2 % Self.markerInterval
    for point in trace.columns.indices.compactMap(trace.meanPoint) where point.x / Dots.perCell.x >= next {
      let x = point.x / Dots.perCell.x
      canvas.put(Glyph(series.marker), x: plot.x + x, y: plot.y + point.y / Dots.perCell.y, series.style)
      next = x + Self.markerInterval
    }
  }

  private mutating func addStop(atColumn x: Int, rulers: Pair<Ruler>, reference: Reference?) {
    let columns = traces.map { $0.column(ofCell: x) }
    let across = columns.reduce(into: Spread()) { $0.add($1.across) }
    guard !across.isEmpty else { return }
    var parts = [(reference == nil ? "row " : "") + Self.text(of: across, rulers.x)]
    let rowCount = columns.map { $0.up.count - $0.zeroCount }.max() ?? 0
    if rowCount > 1 { parts.append(rowCount.counted("row")) }
    for (series, column) in zip(series, columns) where !column.up.isEmpty {
      parts.append("\(series.name) \(Self.text(of: column.up, rulers.y))")
    }
    let expression = reference.map { column in
      let least = column.literal(of: across.least, on: rulers.x)
      let greatest = column.literal(of: across.greatest, on: rulers.x)
      return least == greatest ? "\(column.name) = \(least)" : "\(column.name) between \(least) and \(greatest)"
    }
    stops.append(
      Chart.Stop(
        text: parts.joined(separator: " · "),
        rows: expression.map { .passing(expression: $0) } ?? .from(position: Int(across.least) - 1)))
    stopColumns.append(x)
  }

  private static func text(of spread: Spread, _ ruler: Ruler) -> String {
    [spread.least, spread.greatest].map(ruler.text).withoutRepeats().joined(separator: " to ")
  }

  /// `lines` are of the same rows.
  private static func traces(of lines: [Line], key: ColumnID?, _ mapping: Trace.Mapping, _ work: WorkHandle) throws
    -> [Trace]
  {
    let columns = lines.map(\.column)
    let rows = lines[0].rows
    let positions = key == nil ? Positions(in: rows) : nil
    let parts = try rows.measuring(columns + [key].compactMap(\.self), work) {
      columns.map { _ in Trace(mapping) }
    } visit: { traces, block, measurements in
      let keys = measurements.values[measurements.values.count - 1]
      for index in columns.indices {
        for (row, value) in measurements.values[index].contents.enumerated() where !value.isNaN {
          let across = positions.map { Double($0[block.firstRow + row] + 1) } ?? keys[row]
          if !across.isNaN { traces[index].add(across: across, up: value) }
        }
      }
    }
    return columns.indices.map { index in parts.states.reduce(into: Trace(mapping)) { $0.add($1[index]) } }
  }
}
