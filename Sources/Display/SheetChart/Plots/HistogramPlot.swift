import SheetBase
import SheetLayout
import SheetRender
import SheetTable
import SheetText
import SheetWork

/// How many values lie in each of some round ranges. Those far from the bulk have a bar apart, on each side.
struct HistogramPlot: Plot {
  private static let eighths: [Unicode.Scalar] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
  /// What the labels of the counts may take.
  private static let margin: Int = 9
  private static let mostBins: Int = 60
  private static let widestBar: Int = 10
  /// A tail has a bar, and the room of another parts it from the rest.
  private static let slotsPerTail: Int = 2

  let title: String
  private(set) var stops: [Chart.Stop] = []
  /// One for each stop. `slot` counts bars' widths from the left.
  private var bars: [(slot: Int, count: Int)] = []
  private let highestCount: Double
  private let barWidth: Int
  private var axes: Axes

  init(of subject: Subject, size: Pair<Int>, _ work: WorkHandle) throws {
    let column = subject.columns[0]
    try subject.checkOneCurrency(in: [column])
    let spread = subject.spread
    let ruler = Ruler(for: column, spread: spread, in: subject.rows)
    // Few values in many bins show no shape.
    let fitting = max(10, 2 * Int(Double(spread.count).squareRoot()))
    let bins = try HistogramBins(
      of: column, in: subject, ruler, most: min(Self.mostBins, fitting, (size.x - Self.margin) / 2),
      binsPerTail: Self.slotsPerTail, work)
    let countTicks = Ruler.numbers(areWhole: true).ticks(
      from: 0, to: Double((bins.counts + [bins.below, bins.above]).max() ?? 1), most: size.y / Axes.linesPerStep)
    highestCount = countTicks[countTicks.count - 1].value
    axes = Axes(size: size, ticks: countTicks, standOnAxis: true)
    let firstSlot = bins.below > 0 ? Self.slotsPerTail : 0
    let slotCount = firstSlot + bins.counts.count + (bins.above > 0 ? Self.slotsPerTail : 0)
    barWidth = (axes.plot.width / slotCount).clamped(1, Self.widestBar)
    let reach =
      bins.below + bins.above > 0 ? ", from \(ruler.text(of: spread.least)) to \(ruler.text(of: spread.greatest))" : ""
    title = "\(subject.name): \(spread.count.counted("value"))\(reach)"

    let edges = bins.edges.map(\.value)
    func addBar(_ count: Int, slot: Int, from lower: Double?, to upper: Double?) {
      bars.append((slot, count))
      // The last edge may lie past the end of the day, or of the calendar.
      let isLast = bins.above == 0 && slot == slotCount - 1
      let rows = Self.rows(from: lower, to: isLast ? nil : upper, ruler, reference: subject.reference(to: column))
      let percent = (Double(count) * 1000 / Double(spread.count)).rounded() / 10
      let text = "\(Self.name(from: lower, to: upper, ruler)): \(count.counted("row")) (\(percent)%)"
      stops.append(Chart.Stop(text: text, rows: rows))
    }
    if bins.below > 0 { addBar(bins.below, slot: 0, from: nil, to: edges.first) }
    for (index, count) in bins.counts.enumerated() {
      addBar(count, slot: firstSlot + index, from: edges[index], to: edges[index + 1])
    }
    if bins.above > 0 { addBar(bins.above, slot: slotCount - 1, from: edges.last, to: nil) }
    label(bins, firstSlot: firstSlot, slotCount: slotCount, by: ruler)
  }

  var series: [Series] { [] }

  var height: Int { axes.height }

  func draw(in area: Rect, cursor: Int?, on canvas: inout Canvas) {
    axes.draw(in: area, on: &canvas)
    let plot = axes.plot.offset(x: area.x, y: area.y)
    let fullCell = Self.eighths.count - 1
    for (index, (slot, count)) in bars.enumerated() {
      let gap = barWidth > 2 ? 1 : 0
      let bar = Rect(x: plot.x + slot * barWidth, y: plot.y, width: barWidth - gap, height: plot.height).clamped(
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

  /// The tails, and those edges that are also the ticks of a coarser scale, which are the roundest.
  private mutating func label(_ bins: HistogramBins, firstSlot: Int, slotCount: Int, by ruler: Ruler) {
    let edges = bins.edges
    let (first, last) = (edges[0], edges[edges.count - 1])
    let roomPerLabel = (edges.map(\.label.displayWidth).max() ?? 0) + 3
    let coarse = ruler.ticks(from: first.value, to: last.value, most: bins.counts.count * barWidth / roomPerLabel)
    let shared = coarse.compactMap { tick in
      edges.firstIndex { $0.value == tick.value }.map { (index: $0, label: tick.label) }
    }
    let labelled = shared.count >= 3 ? shared : edges.enumerated().map { (index: $0, label: $1.label) }
    let middle = (barWidth - 1) / 2
    if bins.below > 0 { axes.across.add(label: "<" + first.label, atX: middle) }
    let lastX = min(axes.plot.width - 1, (slotCount - 1) * barWidth + middle)
    if bins.above > 0 { axes.across.add(label: "≥" + last.label, atX: lastX) }
    for (index, label) in labelled where (firstSlot + index) * barWidth < axes.plot.width {
      axes.across.add(label: label, atX: (firstSlot + index) * barWidth)
    }
  }

  private static func name(from lower: Double?, to upper: Double?, _ ruler: Ruler) -> String {
    let (start, end) = (lower.map(ruler.literal) ?? "", upper.map(ruler.literal) ?? "")
    guard let lower else { return "under \(end)" }
    guard let upper else { return "\(start) or more" }
    if case .numbers(areWhole: true) = ruler, upper - lower == 1 { return start }
    return "\(start) to under \(end)"
  }

  private static func rows(from lower: Double?, to upper: Double?, _ ruler: Ruler, reference: Reference)
    -> Chart.Stop.Rows
  {
    let tests = [(">=", lower), ("<", upper)].compactMap { sign, edge in
      edge.map { "\(reference.name) \(sign) \(reference.literal(of: $0, on: ruler))" }
    }
    return .passing(expression: tests.joined(separator: " and "))
  }
}
