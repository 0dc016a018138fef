import SheetBase
import SheetPlatform

/// The functions that go by the order or the spread of some numbers.
extension Function {
  static let statistics: [Function] = spreads + orders + regressions

  private static let spreads: [Function] = [
    figure("VAR", "r+r", "VAR(1,3,5) → 4") { try $0.numbers().variance(ofSample: true) }.also("VAR.S"),
    figure("VARP", "r+r", "VARP(1,3) → 1") { try $0.numbers().variance(ofSample: false) }.also("VAR.P"),
    figure("STDEV", "r+r", "STDEV(1,3,5) → 2") { try $0.numbers().variance(ofSample: true).squareRoot() }.also(
      "STDEV.S"),
    figure("STDEVP", "r+r", "STDEVP(1,5) → 2") { try $0.numbers().variance(ofSample: false).squareRoot() }.also(
      "STDEV.P"),
    figure("MODE", "a+a", "MODE(4,2,2,4,1) → 4") { try $0.numbers().mode() }.also("MODE.SNGL"),
    [
      figure("GEOMEAN", "r+r", "GEOMEAN(2,8) → 4") { call in
        let numbers = try call.numbers()
        try call.require(!numbers.isEmpty && numbers.allSatisfy { $0 > 0 })
        return Numerics.exponential(numbers.map(Numerics.naturalLogarithm).mean)
      }
    ],
  ].flatMap(\.self)

  private static let orders: [Function] = [
    [
      figure("MEDIAN", "r+r", "MEDIAN(4,1,2,9) → 3") {
        try ($0.count == 1 ? $0.sortedNumbers(0) : $0.numbers().sorted()).percentile(0.5)
      },
      figure("LARGE", "av", "LARGE({3,9,5},2) → 5") { try $0.sortedNumbers(0).ranked($0.number(1), fromTop: true) },
      figure("SMALL", "av", "SMALL({3,9,5},4) → #NUM!") {
        try $0.sortedNumbers(0).ranked($0.number(1), fromTop: false)
      },
      figure("PERCENTILE.EXC", "av", "PERCENTILE.EXC({1,2,3},0.25) → 1") {
        try $0.sortedNumbers(0).percentile($0.number(1), isExclusive: true)
      },
      figure("QUARTILE.EXC", "av", "QUARTILE.EXC({1,2,3},3) → 3") {
        try $0.sortedNumbers(0).quartile($0.number(1), isExclusive: true)
      },
      figure("RANK.AVG", "vr?v", "RANK.AVG(5,{5,5,9}) → 2.5") { try $0.ranks().map(Double.init).mean },
    ],
    figure("PERCENTILE", "av", "PERCENTILE({1,2,3,4},0.3) → 1.9") { try $0.sortedNumbers(0).percentile($0.number(1)) }
      .also("PERCENTILE.INC"),
    figure("QUARTILE", "av", "QUARTILE({1,2,4,7,8},1) → 2") {
      try $0.sortedNumbers(0).quartile($0.number(1), isExclusive: false)
    }
    .also("QUARTILE.INC"),
    figure("RANK", "vr?v", "RANK(5,{5,5,9}) → 2") { Double(try $0.ranks().lowerBound) }.also("RANK.EQ"),
  ].flatMap(\.self)

  private static let regressions: [Function] =
    [
      figure("CORREL", "aa", "CORREL({1,2,3},{6,4,2}) → -1") { call in
        let line = try Regression(ys: call.matrix(0), xs: call.matrix(1))
        return try line.sumXY.over((line.sumXX * line.sumYY).squareRoot())
      },
      figure("SLOPE", "aa", "SLOPE({3,5,7},{1,2,3}) → 2") {
        try Regression(ys: $0.matrix(0), xs: $0.matrix(1)).slope()
      },
      figure("INTERCEPT", "aa", "INTERCEPT({3,5,7},{1,2,3}) → 1") {
        try Regression(ys: $0.matrix(0), xs: $0.matrix(1)).y(at: 0)
      },
    ]
    + figure("FORECAST", "vaa", "FORECAST(10,{3,5,7},{1,2,3}) → 21") { call in
      let x = try call.number(0)
      return try Regression(ys: call.matrix(1), xs: call.matrix(2)).y(at: x)
    }.also("FORECAST.LINEAR")
}

/// The line of least squares through the pairs of which both are numbers.
private struct Regression {
  let meanX: Double
  let meanY: Double
  /// Of the products of the distances from the means.
  let sumXX: Double
  let sumXY: Double
  let sumYY: Double

  init(ys: Matrix, xs: Matrix) throws {
    guard ys.count == xs.count else { throw ErrorValue.notAvailable }
    let end = min(ys.count, max(ys.stored.rows * ys.columns, xs.stored.rows * xs.columns))
    let pairs = try (0..<end).compactMap { index -> (x: Double, y: Double)? in
      let (y, x) = (try ys[index].checked().number, try xs[index].checked().number)
      return x.flatMap { x in y.map { (x, $0) } }
    }
    guard !pairs.isEmpty else { throw ErrorValue.division }
    let (meanX, meanY) = (pairs.map(\.x).mean, pairs.map(\.y).mean)
    (self.meanX, self.meanY) = (meanX, meanY)
    sumXX = pairs.reduce(0) { $0 + ($1.x - meanX) * ($1.x - meanX) }
    sumXY = pairs.reduce(0) { $0 + ($1.x - meanX) * ($1.y - meanY) }
    sumYY = pairs.reduce(0) { $0 + ($1.y - meanY) * ($1.y - meanY) }
  }

  func slope() throws -> Double { try sumXY.over(sumXX) }
  func y(at x: Double) throws -> Double { try meanY + slope() * (x - meanX) }
}

extension Call {
  /// The places that a number shares with those that equal it.
  fileprivate func ranks() throws -> Range<Int> {
    let (number, sorted) = (try number(0), try sortedNumbers(1))
    let (below, upTo) = (
      sorted.indices.firstIndex { sorted[$0] >= number }, sorted.indices.firstIndex { sorted[$0] > number }
    )
    try require(below < upTo, else: .notAvailable)
    let before = try self.number(2) == 0 ? sorted.count - upTo : below
    return before + 1..<before + 1 + upTo - below
  }
}

extension [Double] {
  var product: Double { isEmpty ? 0 : reduce(1, *) }
  package var mean: Double { reduce(0, +) / Double(count) }

  package func variance(ofSample: Bool) throws -> Double {
    let mean = mean
    return try reduce(0) { $0 + ($1 - mean) * ($1 - mean) }.over(Double(Swift.max(0, count - (ofSample ? 1 : 0))))
  }

  /// Of equally common ones, the first.
  func mode() throws -> Double {
    let counts = Dictionary(map { ($0, 1) }, uniquingKeysWith: +)
    guard let most = counts.values.max(), most > 1, let mode = first(where: { counts[$0] == most }) else {
      throw ErrorValue.notAvailable
    }
    return mode
  }

  /// Of numbers that are sorted, as the rest are. Between two of them it lies in proportion.
  package func percentile(_ share: Double, isExclusive: Bool = false) throws -> Double {
    let place = (isExclusive ? share * Double(count + 1) - 1 : share * Double(count - 1)).significant
    guard !isEmpty, (0...1).contains(share), (0...Double(count - 1)).contains(place) else { throw ErrorValue.number }
    let below = self[Int(place)]
    return below + (self[Int(place.rounded(.up))] - below) * (place - place.rounded(.down))
  }

  func quartile(_ quarter: Double, isExclusive: Bool) throws -> Double {
    guard quarter >= 0 else { throw ErrorValue.number }
    return try percentile(quarter.rounded(.down) / 4, isExclusive: isExclusive)
  }

  func ranked(_ rank: Double, fromTop: Bool) throws -> Double {
    guard rank >= 1, rank <= Double(count) else { throw ErrorValue.number }
    return fromTop ? self[count - Int(rank.significant.rounded(.up))] : self[Int(rank.significant) - 1]
  }
}
