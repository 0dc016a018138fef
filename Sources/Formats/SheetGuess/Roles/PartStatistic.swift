import SheetBase
import SheetTable

/// Tells how well the figures of a line are a statistic of some others.
struct PartStatistic {
  enum Fit: Comparable {
    case differs
    /// As a weighted mean is, which lies among its parts.
    case isPossible
    /// Nothing speaks against it, but only some of its parts are in sight.
    case isUnchecked
    /// With the bits of evidence that this is.
    case agrees(Double)
  }

  private static let percentBits: Double = 4

  let body: Body
  let statistic: StatisticLabel.Statistic
  let parts: [Int]
  /// Whether the table may have more of them.
  let arePartial: Bool

  func fit(of line: Body.Line) -> Fit {
    let fits = body.measures.indices.compactMap { fit(of: line, in: $0) }
    let bits = fits.compactMap { if case .agrees(let bits) = $0 { bits } else { nil } }
    let differing = fits.count { $0 == .differs }
    if bits.count * 2 >= fits.count, bits.count > differing { return .agrees(bits.reduce(0, +)) }
    return fits.min() ?? .differs
  }

  /// Records often have the same figure as another, and a small whole number is nothing rare.
  private var mostBitsOfColumn: Double {
    switch statistic {
    case .count: 2
    case .least, .greatest, .median: 5
    case .mean, .deviation, .standardError, .variance, .range, .share: 12
    }
  }

  /// Nil where there is nothing to compare.
  private func fit(of line: Body.Line, in measure: Int) -> Fit? {
    let figure = line.figures[measure]
    guard !figure.isNaN else { return nil }
    let values = parts.map { body.lines[$0].figures[measure] }.filter { !$0.isNaN }
    guard values.count > 1, let least = values.min(), let greatest = values.max() else { return nil }
    guard let computed = compute(of: values) else { return fitOfShare(line, in: body.measures[measure]) }
    let isRounded = ![.least, .greatest, .range, .count].contains(statistic)
    let step = isRounded ? body.lastDigit(of: line, in: measure) : body.units[measure]
    let spread = greatest - least
    if (figure - computed).magnitude <= step * 0.501 + computed.magnitude * 1e-12 {
      // A record is the likelier to have this figure, the more of the others have it.
      let ties = max(0, values.count { $0 == figure } - 1)
      let chance = step / (spread + step) + Double(ties) / Double(values.count)
      return .agrees((1 / chance).inBits.clamped(0, mostBitsOfColumn))
    }
    let isPossible =
      switch statistic {
      case .mean, .median: (least...greatest).contains(figure)
      case .least: arePartial && figure < least
      case .greatest, .count: arePartial && figure > computed
      case .deviation: arePartial && (0...spread).contains(figure)
      case .standardError, .variance, .range, .share: false
      }
    guard isPossible else { return .differs }
    return arePartial ? .isUnchecked : .isPossible
  }

  /// A share is of totals across the table, so all that can be seen of it is a percent under plain amounts.
  private func fitOfShare(_ line: Body.Line, in column: Int) -> Fit {
    let isPercent = { (line: Body.Line) in line.profile.text(column).hasSuffix("%") }
    return isPercent(line) && !parts.contains { isPercent(body.lines[$0]) } ? .agrees(Self.percentBits) : .differs
  }

  /// Nil for a share. There are two `values` or more.
  private func compute(of values: [Double]) -> Double? {
    let count = Double(values.count)
    let mean = values.reduce(0, +) / count
    var variance: Double { values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / (count - 1) }
    switch statistic {
    case .mean: return mean
    case .median:
      let sorted = values.sorted()
      return (sorted[(values.count - 1) / 2] + sorted[values.count / 2]) / 2
    case .least: return values.min()
    case .greatest: return values.max()
    case .count: return count
    case .deviation: return variance.squareRoot()
    case .standardError: return (variance / count).squareRoot()
    case .variance: return variance
    case .range: return (values.max() ?? 0) - (values.min() ?? 0)
    case .share: return nil
    }
  }
}
