import SheetBase
import SheetLayout
import SheetPlatform
import SheetQuery
import SheetRender
import SheetTable
import SheetText
import SheetWork

/// Bars that lie down, so that their names can be read. Each category has a line for each series.
struct BarPlot: Plot {
  private static let eighths: [Unicode.Scalar] = ["▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"]
  private static let roomPerLabel: Int = 10
  private static let mostBars: Int = 10_000

  let title: String
  let stops: [Chart.Stop]
  private let categories: [Category]
  let series: [Series]
  private let labelWidth: Int
  private let valueWidth: Int
  /// The same for all the values, so that their points line up.
  private let places: Int
  /// It holds zero.
  private let range: ClosedRange<Double>

  /// The commonest first.
  init(counting column: ColumnID, in subject: Subject, _ work: WorkHandle) throws {
    var categories = try Self.categories(by: [column], summing: [], in: subject, work)
    for index in categories.indices { categories[index].sums = [Double(categories[index].count)] }
    categories.sort { $0.count > $1.count }
    try self.init(
      categories, series: [Series(name: "rows", index: 0)], title: "rows by \(subject.name)")
  }

  /// In the view's order where each row is a bar, and else the largest first.
  init(summing subject: Subject, _ work: WorkHandle) throws {
    var categories = try Self.categories(by: subject.keys, summing: subject.columns, in: subject, work)
    let isSummed = categories.contains { $0.count > 1 }
    if isSummed { categories.sort { $0.sums[0] ?? 0 > $1.sums[0] ?? 0 } }
    var name = subject.name
    if isSummed { name = name.isEmpty ? "sums" : "sum of \(name)" }
    let title = "\(name) by \(subject.keys.map(subject.name(of:)).joined(separator: ", "))".trimmed
    try self.init(categories, series: subject.series, title: title)
  }

  private init(_ categories: [Category], series: [Series], title: String)
    throws
  {
    guard !categories.isEmpty else { throw Failure("there are no rows to plot") }
    self.categories = categories
    self.series = series
    self.title = title
    let values = categories.flatMap(\.sums).compactMap(\.self)
    guard values.allSatisfy({ $0.magnitude < 1e305 }) else { throw Failure("these sums are too large to plot") }
    range = min(0, values.min() ?? 0)...max(0, values.max() ?? 0)
    labelWidth = categories.map { $0.label.displayWidth }.max() ?? 0
    let largest = values.map(\.magnitude).max() ?? 0
    let places = values.allSatisfy { $0 == $0.rounded() } ? 0 : Ruler.places(toShow: largest)
    self.places = places
    valueWidth = values.map { Ruler.text(ofNumber: $0, places: places).count }.max() ?? 0
    stops = categories.map { category in
      let figures = zip(series, category.sums).compactMap { series, sum in
        sum.map { "\(series.name) \(Ruler.text(ofNumber: $0))" }
      }
      return Chart.Stop(
        text: ([category.label] + figures).joined(separator: " · "),
        rows: .passing(expression: category.tests.joined(separator: " and ")))
    }
  }

  var height: Int { categories.count * series.count + Axes.linesBelow }

  func draw(in area: Rect, cursor: Int?, on canvas: inout Canvas) {
    let labels = area.xs.prefix(min(labelWidth, area.width / 3))
    let markerWidth = series.count > 1 ? 2 : 0
    let values = area.xs.dropFirst(labels.count + 1 + markerWidth).prefix(valueWidth)
    let bars = area.xs.clamped(to: values.upperBound + 2..<Int.max).dropLast()
    let ticks = Ruler.numbers(areWhole: false).ticks(
      from: range.lowerBound, to: range.upperBound, most: bars.count / Self.roomPerLabel + 1)
    let scale = ticks[0].value...ticks[ticks.count - 1].value
    let lines = area.ys.dropLast(Axes.linesBelow)
    let perPage = max(1, lines.count / series.count)
    let first = (cursor ?? 0) / perPage * perPage
    var y = lines.lowerBound
    for index in categories.indices.dropFirst(first).prefix(perPage) where lines.contains(y) {
      if index == cursor {
        canvas.fill(Rect(xs: area.x..<values.upperBound, ys: (y..<y + series.count).clamped(to: lines)), with: .cursor)
      }
      canvas.write(categories[index].label, xs: labels, y: y)
      for (series, sum) in zip(series, categories[index].sums) where lines.contains(y) {
        defer { y += 1 }
        if markerWidth > 0 { canvas.put(Glyph(series.marker), x: labels.upperBound + 1, y: y, series.style) }
        canvas.put(Glyph("│"), x: bars.lowerBound - 1, y: y, Style(.quiet))
        guard let sum else { continue }
        let text = Ruler.text(ofNumber: sum, places: places)
        canvas.write(text, xs: values.suffix(text.count), y: y)
        drawBar(to: sum, on: scale, xs: bars, y: y, series.style, on: &canvas)
      }
    }
    guard !bars.isEmpty, area.ys.contains(y + 1) else { return }
    drawAxis(ticks, scale, xs: bars, y: y, on: &canvas)
    let last = min(categories.count, first + perPage)
    if perPage < categories.count {
      canvas.write("\(first + 1)-\(last) of \(categories.count)", xs: area.x..<bars.lowerBound - 2, y: y, Style(.quiet))
    }
  }

  private static func categories(
    by keys: [ColumnID], summing columns: [ColumnID], in subject: Subject, _ work: WorkHandle
  )
    throws -> [Category]
  {
    if let all = try Category.all(by: keys, summing: columns, in: subject.rows, most: mostBars, work) { return all }
    throw Failure("over \(mostBars.grouped) bars are too many to draw; filter the rows first")
  }

  /// In terminal cells from the start of `xs`.
  private func distance(of value: Double, on scale: ClosedRange<Double>, xs: Range<Int>) -> Double {
    (value - scale.lowerBound) / (scale.upperBound - scale.lowerBound) * Double(xs.count)
  }

  private func drawBar(
    to value: Double, on scale: ClosedRange<Double>, xs: Range<Int>, y: Int, _ style: Style, on canvas: inout Canvas
  ) {
    guard value != 0, !xs.isEmpty else { return }
    let zero = xs.lowerBound + Int(distance(of: 0, on: scale, xs: xs).rounded())
    let length = (distance(of: value, on: scale, xs: xs) - distance(of: 0, on: scale, xs: xs)).magnitude
    let (whole, part) = max(1, Int((length * Double(Self.eighths.count)).rounded())).quotientAndRemainder(
      dividingBy: Self.eighths.count)
    var glyphs = [Unicode.Scalar](repeating: "█", count: whole)
    // Blocks that lean on their right come in only two widths.
    let leftwardTip: Unicode.Scalar = part * 2 >= Self.eighths.count ? "▐" : "▕"
    if part > 0 { glyphs.append(value > 0 ? Self.eighths[part - 1] : leftwardTip) }
    for (step, glyph) in glyphs.enumerated() {
      let x = value > 0 ? zero + step : zero - 1 - step
      if xs.contains(x) { canvas.put(Glyph(glyph), x: x, y: y, style) }
    }
  }

  private func drawAxis(_ ticks: [Tick], _ scale: ClosedRange<Double>, xs: Range<Int>, y: Int, on canvas: inout Canvas)
  {
    var axis = AxisAcross(over: xs)
    for tick in ticks {
      axis.add(label: tick.label, atX: min(xs.count - 1, Int(distance(of: tick.value, on: scale, xs: xs).rounded())))
    }
    axis.draw(at: Pair(x: 0, y: y), on: &canvas)
  }
}
