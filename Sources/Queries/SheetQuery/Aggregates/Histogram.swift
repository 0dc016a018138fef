import SheetBase
import SheetPlatform
import SheetValues

/// How a column's numbers or dates are spread, over bins with round edges.
package struct Histogram: Sendable {
  package struct Bin: Sendable {
    package var label: String
    /// Its edges as literals of an expression: it holds `lower`, and not `upper`. A tail lacks one.
    package var lower: String?
    package var upper: String?
    package var count: Int = 0
  }

  package private(set) var bins: [Bin] = []
  private var edges: [Double] = []

  /// Nil where the values do not spread, or are times without dates. With `gathersTails`, the numbers far from the
  /// bulk have one bin on each side.
  init?(_ values: ValueCounts, type: ValueType, most: Int, gathersTails: Bool = false) {
    let measure = { (text: Bytes) -> Double? in
      if type.kind == .number { return type.number(text).flatMap { $0.isInfinite ? nil : $0.approximate } }
      return type.moment(text).flatMap { $0.date != nil ? Double($0.day) : nil }
    }
    guard type.kind == .number || type.kind == .date else { return nil }
    var least = Double.infinity
    var greatest = -Double.infinity
    values.forEachValue { cell, _ in
      guard let value = measure(cell.value) else { return }
      least = min(least, value)
      greatest = max(greatest, value)
    }
    guard Self.canDivide(from: least, to: greatest) else { return nil }
    if type.kind == .number {
      func count(into empty: Bulk) -> Bulk {
        var bulk = empty
        values.forEachValue { cell, times in
          if let value = measure(cell.value) { bulk.add(value, times: times) }
        }
        return bulk
      }
      var range = least...greatest
      if gathersTails { range = count(into: Bulk(within: range)).binnedRange(recount: count) }
      if !Self.canDivide(from: range.lowerBound, to: range.upperBound) { range = least...greatest }
      makeNumberBins(over: range, of: least...greatest, most: most, type: type)
    } else {
      makeDateBins(Int(least), Int(greatest), most: most)
    }
    values.forEachValue { cell, times in
      guard let value = measure(cell.value) else { return }
      let index = edges.indices.firstIndex { edges[$0] > value } - 1
      bins[index.clamped(0, bins.count - 1)].count += times
    }
  }

  /// One character for each bin. None is as tall as its line, so that those of two lines do not run together.
  package var sparkline: String {
    let steps = Array(" ▁▂▃▄▅")
    let highest = max(1, bins.map(\.count).max() ?? 1)
    let tallest = steps.count - 1
    return String(bins.map { steps[($0.count * tallest + highest - 1) / highest] })
  }

  /// A bar in eighths of a character, which is `width` long for `most` and never empty for a count.
  package static func bar(_ count: Int, most: Int, width: Int = 24) -> String {
    let eighths = count == 0 ? 0 : max(1, count * width * 8 / max(1, most))
    return String(repeating: "█", count: eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
  }

  /// Whether doubles have the range and the precision to keep edges between these apart.
  private static func canDivide(from least: Double, to greatest: Double) -> Bool {
    guard least < greatest else { return false }
    let magnitude = max(-least, greatest)
    let spread = greatest - least
    return magnitude < 1e100 && spread > 1e-100 && spread / magnitude > 1e-12
  }

  /// The width of a bin is 1, 2 or 5 times a power of ten.
  private mutating func makeNumberBins(
    over range: ClosedRange<Double>, of whole: ClosedRange<Double>, most: Int, type: ValueType
  ) {
    let (least, greatest) = (range.lowerBound, range.upperBound)
    let rough = (greatest - least) / Double(most - 1)
    let power = Int(Numerics.logarithm(rough).rounded(.down))
    let step = [1, 2, 5].first { Double($0) * Numerics.ten(toThe: power) >= rough } ?? 10
    let exactEdge = { (index: Int) in BigDecimal(Int128(index * step), exponent: power) }
    let edge = { (index: Int) in exactEdge(index).description }
    var index = Int((least / (Double(step) * Numerics.ten(toThe: power))).rounded(.down)) + 1
    while (Double(edge(index)) ?? least) > least { index -= 1 }
    func literal(_ index: Int) -> String { Expression.literal(for: exactEdge(index), beside: type) }
    func shown(_ index: Int) -> String { Expression.literal(for: exactEdge(index), beside: type.plain) }
    if let first = Double(edge(index)), whole.lowerBound < first {
      edges.append(whole.lowerBound)
      bins.append(Bin(label: "under \(shown(index))", upper: literal(index)))
    }
    while let lower = Double(edge(index)), lower <= whole.upperBound {
      edges.append(lower)
      guard lower <= greatest else { return bins.append(Bin(label: "\(shown(index)) or more", lower: literal(index))) }
      bins.append(
        Bin(label: "\(shown(index)) to \(shown(index + 1))", lower: literal(index), upper: literal(index + 1)))
      index += 1
    }
  }

  /// By days or weeks where those are few enough, and else by months or years.
  private mutating func makeDateBins(_ first: Int, _ last: Int, most: Int) {
    if let step = [1, 7].first(where: { (last - first) / $0 < most }) {
      let days = Array(stride(from: first, through: last + step, by: step))
      return appendDateBins(between: days, labelLength: "yyyy-mm-dd".count)
    }
    let firstMonth = Self.monthsSinceYearZero(day: first)
    let lastMonth = Self.monthsSinceYearZero(day: last)
    let monthSteps = [1, 3, 12, 24, 60, 120, 600, 1200]
    let millennium = 12_000
    let step = monthSteps.first { (lastMonth - firstMonth) / $0 < most } ?? millennium
    let days = stride(from: firstMonth - firstMonth % step, through: lastMonth + step, by: step).map { month in
      if let day = Moment.day(year: month / 12, month: month % 12 + 1, day: 1) { return day }
      return month < firstMonth ? first : last + 1
    }
    appendDateBins(between: days, labelLength: step >= 12 ? "yyyy".count : "yyyy-mm".count)
  }

  private static func monthsSinceYearZero(day: Int) -> Int {
    let date = Moment.civil(day: day)
    return date.year * 12 + date.month - 1
  }

  private mutating func appendDateBins(between days: [Int], labelLength: Int) {
    func spell(_ day: Int) -> String { Moment(day: day).description }
    for (lower, upper) in zip(days, days.dropFirst()) {
      let start = spell(lower).prefix(labelLength)
      let end = spell(upper - 1).prefix(labelLength)
      let label = start == end ? String(start) : "\(start) to \(end)"
      edges.append(Double(lower))
      bins.append(Bin(label: label, lower: spell(lower), upper: spell(upper)))
    }
  }
}
