import SheetBase
import SheetPlatform
import SheetValues

/// How a column's numbers or dates are spread, over bins with round edges.
package struct Histogram: Sendable {
  package struct Bin: Sendable {
    package var label: String
    /// Its edges as literals of an expression: it holds `lower`, and not `upper`.
    package var lower: String
    package var upper: String
    package var count: Int = 0
  }

  package private(set) var bins: [Bin] = []
  private var edges: [Double] = []

  /// Nil where the values do not spread, or are times without dates.
  init?(_ values: DistinctValues, type: ColumnType, most: Int) {
    let measure = { (text: Bytes) -> Double? in
      if type.kind == .number { return type.number(text)?.approximate }
      return Moment(text, order: type.dateOrder).flatMap { $0.hasDate ? Double($0.day) : nil }
    }
    guard type.kind == .number || type.kind == .date else { return nil }
    var (least, greatest) = (Double.infinity, -Double.infinity)
    values.forEachValue { _, text, _ in
      if let value = measure(text) { (least, greatest) = (min(least, value), max(greatest, value)) }
    }
    guard least < greatest, max(-least, greatest) < 1e100, (greatest - least) / max(-least, greatest) > 1e-12,
      greatest - least > 1e-100
    else { return nil }
    if type.kind == .number {
      makeNumberBins(least, greatest, most: most)
    } else {
      makeDateBins(Int(least), Int(greatest), most: most)
    }
    values.forEachValue { _, text, times in
      guard let value = measure(text) else { return }
      bins[(edges.indices.firstIndex { edges[$0] > value } - 1).clamped(0, bins.count - 1)].count += times
    }
  }

  /// One character for each bin.
  package var sparkline: String {
    let (steps, highest) = (Array(" ▁▂▃▄▅▆▇█"), max(1, bins.map(\.count).max() ?? 1))
    return String(bins.map { steps[($0.count * 8 + highest - 1) / highest] })
  }

  /// A bar in eighths of a character, which is `width` long for `most` and never empty for a count.
  package static func bar(_ count: Int, most: Int, width: Int = 24) -> String {
    let eighths = count == 0 ? 0 : max(1, count * width * 8 / max(1, most))
    return String(repeating: "█", count: eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
  }

  private mutating func makeNumberBins(_ least: Double, _ greatest: Double, most: Int) {
    let rough = (greatest - least) / Double(most - 1)
    let power = Int(Numerics.logarithm(rough).rounded(.down))
    let step = [1, 2, 5].first { Double($0) * Numerics.ten(toThe: power) >= rough } ?? 10
    let edge = { (index: Int) in BigDecimal(Int128(index * step), exponent: power).description }
    var index = Int((least / (Double(step) * Numerics.ten(toThe: power))).rounded(.down)) + 1
    while Double(edge(index)) ?? least > least { index -= 1 }
    while let lower = Double(edge(index)), lower <= greatest {
      edges.append(lower)
      bins.append(Bin(label: "\(edge(index)) to \(edge(index + 1))", lower: edge(index), upper: edge(index + 1)))
      index += 1
    }
  }

  private mutating func makeDateBins(_ first: Int, _ last: Int, most: Int) {
    let spell = { (day: Int) in Moment(seconds: day * 86400).description }
    var days: [Int]
    var shown = 10
    if let step = [1, 7].first(where: { (last - first) / $0 < most }) {
      days = Array(stride(from: first, through: last + step, by: step))
    } else {
      let (start, end) = (Moment.civil(day: first), Moment.civil(day: last))
      let (from, through) = (start.year * 12 + start.month - 1, end.year * 12 + end.month - 1)
      let step = [1, 3, 12, 24, 60, 120, 600, 1200].first { (through - from) / $0 < most } ?? 12000
      days = stride(from: from - from % step, through: through + step, by: step).map {
        Moment.day(year: $0 / 12, month: $0 % 12 + 1, day: 1) ?? ($0 < from ? first : last + 1)
      }
      shown = step >= 12 ? 4 : 7
    }
    for (lower, upper) in zip(days, days.dropFirst()) {
      let (start, end) = (spell(lower).prefix(shown), spell(upper - 1).prefix(shown))
      edges.append(Double(lower))
      bins.append(
        Bin(label: start == end ? String(start) : "\(start) to \(end)", lower: spell(lower), upper: spell(upper)))
    }
  }
}
