import SheetBase

/// Some lines added up, and how well they bear out that another is their total.
struct PartSum {
  /// What the parts have in one measure.
  private struct Column {
    var sum: Double = 0
    var least: Double = .infinity
    var greatest: Double = -.infinity
    var first: Double = 0
    var nonZero: Int = 0
    /// Whether a part has a sign for a figure that is withheld.
    var isIncomplete: Bool = false
  }

  enum Agreement {
    /// With the bits of evidence that this is.
    case addsUp(Double)
    /// Within a hundredth, but not within rounding.
    case nearly
    /// It lies among the parts, as a rate or a mean does.
    case isRate
    case differs
    case unknown
  }

  private static let mostBitsOfColumn: Double = 20
  private static let nearlyBits: Double = 3
  private static let rateCost: Double = 0.5
  private static let differenceCost: Double = 4

  private let units: [Double]
  private let measures: [Int]
  private var columns: [Column]
  private(set) var count: Int = 0

  init(in body: Body) {
    units = body.units
    measures = body.measures
    columns = units.map { _ in Column() }
  }

  subscript(measure: Int) -> Double { columns[measure].sum }

  mutating func add(_ line: Body.Line, sign: Double = 1) {
    count += 1
    for (index, value) in line.figures.enumerated() {
      guard !value.isNaN else {
        if line.profile.filled.has(measures[index]) { columns[index].isIncomplete = true }
        continue
      }
      columns[index].sum += sign * value
      columns[index].least = min(columns[index].least, value)
      columns[index].greatest = max(columns[index].greatest, value)
      if columns[index].nonZero == 0 { columns[index].first = value }
      if value != 0 { columns[index].nonZero += 1 }
    }
  }

  func agreement(of total: Double, in measure: Int) -> Agreement {
    let column = columns[measure]
    guard !total.isNaN, column.least <= column.greatest else { return .unknown }
    let unit = units[measure]
    let miss = (total - column.sum).magnitude
    let scale = max(total.magnitude, column.least.magnitude, column.greatest.magnitude)
    let isExact = miss <= unit / 100 + scale * 1e-12
    let rounding = unit * (0.5 + Double(count).squareRoot())
    if isExact || (miss <= rounding && miss <= scale / 50) {
      // That a figure equals the one above it says next to nothing.
      guard column.nonZero > 1 || count == 1 else { return .addsUp(0) }
      let window = isExact ? unit : 2 * rounding
      return .addsUp(max(1, scale / window).inBits.clamped(0, Self.mostBitsOfColumn))
    }
    if miss <= scale / 100, column.nonZero > 1, total > column.greatest { return .nearly }
    if column.isIncomplete, total > column.sum { return .unknown }
    return (column.least...column.greatest).contains(total) ? .isRate : .differs
  }

  /// How unlikely it is by chance that `line` is so near to this sum, in bits, and in how many columns it is.
  /// Nil where too many columns speak against it.
  func evidence(for line: Body.Line) -> (bits: Double, columns: Int)? {
    var bits = 0.0
    var (agreeing, differing, rates) = (0, 0, 0)
    var ratios: [Double] = []
    for (measure, total) in line.figures.enumerated() {
      switch agreement(of: total, in: measure) {
      case .addsUp(let own):
        agreeing += 1
        // A column that is a multiple of another adds up whenever that does.
        let ratio = total / columns[measure].first
        guard own > 0, count == 1 || !ratios.contains(where: { ($0 - ratio).magnitude < 1e-9 }) else { continue }
        ratios.append(ratio)
        bits += own
      case .nearly:
        agreeing += 1
        bits += Self.nearlyBits
      case .isRate:
        rates += 1
      case .differs:
        differing += 1
      case .unknown:
        break
      }
    }
    guard agreeing > 0, agreeing >= differing, agreeing * 4 >= differing + rates else { return nil }
    return (bits - Double(rates) * Self.rateCost - Double(differing) * Self.differenceCost, ratios.count)
  }

  /// Whether `line` is at least as large as each part in most columns, as a sum of amounts of one sign is.
  func isExceeded(by line: Body.Line) -> Bool {
    let compared = columns.indices.filter { !line.figures[$0].isNaN && columns[$0].least <= columns[$0].greatest }
    let exceeded = compared.count { index in
      let column = columns[index]
      let hasBothSigns = column.least < 0 && column.greatest > 0
      return hasBothSigns || line.figures[index].magnitude >= max(column.least.magnitude, column.greatest.magnitude)
    }
    return exceeded > 0 && exceeded * 2 >= compared.count
  }
}

extension Double {
  /// Its logarithm to the base 2, near enough for weighing.
  var inBits: Double { Double(exponent) + significand - 1 }
}
