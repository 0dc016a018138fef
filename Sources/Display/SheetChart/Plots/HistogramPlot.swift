import SheetBase
import SheetLayout
import SheetRender
import SheetTable
import SheetText
import SheetWork

/// How many values lie in each of some round ranges.
struct HistogramPlot: Plot {
  private static let eighths: [Unicode.Scalar] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
  /// What the labels of the counts may take.
  private static let margin: Int = 9
  private static let mostBins: Int = 60
  private static let widestBar: Int = 10

  let title: String
  private(set) var stops: [Chart.Stop] = []
  private let counts: [Int]
  private let highestCount: Double
  private let barWidth: Int
  private var axes: Axes

  init(of subject: Subject, size: Pair<Int>, _ work: WorkHandle) throws {
    let column = subject.columns[0]
    let spread = subject.spread
    let ruler = Ruler(for: column, spread: spread, in: subject.rows)
    // Few values in many bins show no shape.
    let fitting = max(10, 2 * Int(Double(spread.count).squareRoot()))
    let edges = ruler.ticks(
      from: spread.least, to: spread.greatest, most: min(Self.mostBins, fitting, (size.x - Self.margin) / 2),
      endsAbove: true)
    counts = try Self.counts(of: column, between: edges.map(\.value), in: subject, work)
    let countTicks = Ruler.numbers(areWhole: true).ticks(
      from: 0, to: Double(counts.max() ?? 1), most: size.y / Axes.linesPerStep)
    highestCount = countTicks[countTicks.count - 1].value
    axes = Axes(size: size, ticks: countTicks, standOnAxis: true)
    barWidth = (axes.plot.width / counts.count).clamped(1, Self.widestBar)
    title = "\(subject.name): \(spread.count.counted("value"))"
    labelEdges(edges, by: ruler)
    stops = counts.indices.map {
      stop(at: $0, edges: edges.map(\.value), ruler, reference: subject.reference(to: column), total: spread.count)
    }
  }

  var height: Int { axes.height }

  func draw(in area: Rect, cursor: Int?, on canvas: inout Canvas) {
    axes.draw(in: area, on: &canvas)
    let plot = axes.plot.offset(x: area.x, y: area.y)
    let fullCell = Self.eighths.count - 1
    for (index, count) in counts.enumerated() {
      let gap = barWidth > 2 ? 1 : 0
      let bar = Rect(x: plot.x + index * barWidth, y: plot.y, width: barWidth - gap, height: plot.height).clamped(
        to: area)
      if index == cursor { canvas.fill(bar, with: .block) }
      // One value among millions still shows.
      var rest = count == 0 ? 0 : max(1, Int((Double(count * plot.height * fullCell) / highestCount).rounded()))
      for y in bar.ys.reversed() where rest > 0 {
        for x in bar.xs {
          canvas.put(Glyph(Self.eighths[min(rest, fullCell)]), x: x, y: y, Style(index == cursor ? .notice : .accent))
        }
        rest -= fullCell
      }
      if index == cursor {
        canvas.put(Glyph("▲"), x: bar.x + (bar.width - 1) / 2, y: bar.ys.upperBound, Style(.notice))
      }
    }
  }

  /// Those edges that are also the ticks of a coarser scale, which are the roundest.
  private mutating func labelEdges(_ edges: [Tick], by ruler: Ruler) {
    let roomPerLabel = (edges.map(\.label.displayWidth).max() ?? 0) + 3
    let coarse = ruler.ticks(
      from: edges[0].value, to: edges[edges.count - 1].value, most: counts.count * barWidth / roomPerLabel)
    let shared = coarse.compactMap { tick in
      edges.firstIndex { $0.value == tick.value }.map { (index: $0, label: tick.label) }
    }
    let labelled = shared.count >= 3 ? shared : edges.enumerated().map { (index: $0, label: $1.label) }
    for (index, label) in labelled where index * barWidth < axes.plot.width {
      axes.across.add(label: label, atX: index * barWidth)
    }
  }

  private func stop(at index: Int, edges: [Double], _ ruler: Ruler, reference: Reference, total: Int) -> Chart.Stop {
    let lower = edges[index]
    let upper = edges[index + 1]
    var range = "\(ruler.literal(of: lower)) to under \(ruler.literal(of: upper))"
    if case .numbers(areWhole: true) = ruler, upper - lower == 1 { range = ruler.literal(of: lower) }
    let percent = (Double(counts[index]) * 1000 / Double(total)).rounded() / 10
    var tests = ["\(reference.name) >= \(reference.literal(of: lower, on: ruler))"]
    // The last edge may lie past the end of the day, or of the calendar.
    if index < counts.count - 1 { tests.append("\(reference.name) < \(reference.literal(of: upper, on: ruler))") }
    return Chart.Stop(
      text: "\(range): \(counts[index].counted("row")) (\(percent)%)",
      rows: .passing(expression: tests.joined(separator: " and ")))
  }

  private static func counts(of column: ColumnID, between edges: [Double], in subject: Subject, _ work: WorkHandle)
    throws -> [Int]
  {
    let bins = 0..<edges.count - 1
    let parts = try subject.rows.measuring([column], work) {
      bins.map { _ in 0 }
    } visit: { counts, _, measurements in
      for value in measurements.values[0].contents where !value.isNaN {
        counts[bins.dropLast().firstIndex { edges[$0 + 1] > value }] += 1
      }
    }
    return bins.map { bin in parts.states.map { $0[bin] }.reduce(0, +) }
  }
}
