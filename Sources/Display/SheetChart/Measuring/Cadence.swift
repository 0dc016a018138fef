import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// How far apart the points of a line are meant to be, so that it is not drawn across a stretch that has no rows.
struct Cadence: Sendable {
  private struct TooManyKeys: Error {}

  private static var mostKeys: Int { 200_000 }
  /// Points that come at no fixed step are parted by so many times their usual distance.
  private static var distancesPerGap: Double { 10 }
  /// Months differ in length, and so do days when the clocks change.
  private static var stepsPerGap: Double { 1.5 }
  private static var secondsPerDay: Double { Double(Moment.secondsPerDay) }
  private static var secondsPerMonth: Double { 365.25 / 12 * secondsPerDay }

  /// Two neighbours that are further apart are not joined.
  private(set) var longestJoin: Double = .infinity
  /// Where the keys come at a fixed step, each from the first to the last, whether or not it has rows. Else none.
  private(set) var bins: [Double] = []

  /// Any two neighbours are joined.
  init() {}

  init(of key: ColumnID, in subject: Subject, _ work: WorkHandle) throws {
    let spread = subject.spread(of: key)
    guard let keys = try Self.distinctValues(of: key, in: subject.rows, work) else {
      // The mean of random distances is above their median, but there are very many of them.
      longestJoin = (spread.greatest - spread.least) / Double(Self.mostKeys) * 2 * Self.distancesPerGap
      return
    }
    let distances = zip(keys.dropFirst(), keys).map(-).sorted()
    guard let median = distances[ifPresent: (distances.count - 1) / 2] else { return }
    let isOfDates = subject.rows.types[key].kind == .date
    let period = isOfDates ? Self.period(ofKey: subject.schema[key].name) ?? Self.months(between: keys) : nil
    let isOfGroups = key.index < subject.schema.traits.keyColumns
    guard
      let step = period.map(Self.length) ?? Self.step(among: distances, isOfGroups: isOfGroups, isOfDates: isOfDates)
    else {
      longestJoin = median * Self.distancesPerGap
      return
    }
    longestJoin = step * Self.stepsPerGap
    bins = Self.bins(among: keys, step: step, period: period)
  }

  /// Those in which `line` has no value.
  func emptyBins(of line: Line, key: ColumnID, _ work: WorkHandle) throws -> [Double] {
    guard !bins.isEmpty else { return [] }
    let parts = try line.rows.measuring([line.column, key], work) {
      [Double]()
    } visit: { filled, _, measurements in
      filled += zip(measurements.values[0].contents, measurements.values[1].contents).filter { !$0.0.isNaN }.map(\.1)
    }
    let filled = Set(parts.states.joined())
    return bins.filter { !filled.contains($0) }
  }

  /// In order. Nil where there are too many to hold.
  private static func distinctValues(of key: ColumnID, in rows: Relation, _ work: WorkHandle) throws -> [Double]? {
    do {
      let parts = try rows.measuring([key], work) {
        WordIndex()
      } visit: { index, _, measurements in
        for value in measurements.values[0].contents where !value.isNaN { _ = index.number(of: value.bitPattern) }
        guard index.count <= mostKeys else { throw TooManyKeys() }
      }
      let all = Set(parts.states.flatMap { $0.words.contents.map(Double.init(bitPattern:)) })
      return all.count <= mostKeys ? all.sorted() : nil
    } catch is TooManyKeys {
      return nil
    }
  }

  /// That of a key such as `bin(time, '5 minutes')`.
  private static func period(ofKey name: String) -> Period? {
    guard let call = Expression.call(in: name), call.name.lowercased() == "bin" else { return nil }
    return Expression.split(call.argument).last.flatMap { Period(String($0.dropFirst().dropLast())) }
  }

  /// Nil unless each is the start of a month.
  private static func months(between keys: [Double]) -> Period? {
    let starts = keys.map { Moment(seconds: Int($0)) }
    guard zip(keys, starts).allSatisfy({ $0 == Double($1.day) * secondsPerDay && $1.date?.day == 1 }) else {
      return nil
    }
    let months = starts.compactMap(\.date).map { $0.year * 12 + $0.month }
    return zip(months.dropFirst(), months).map(-).min().map(Period.months)
  }

  private static func length(of period: Period) -> Double {
    switch period {
    case .months(let count): Double(count) * secondsPerMonth
    case .days(let count): Double(count) * secondsPerDay
    case .nanoseconds(let count): Double(count) / 1e9
    }
  }

  /// The least of the sorted `distances`, if half of them are that. For a pivot it is enough that all are multiples of
  /// it, or of a day.
  private static func step(among distances: [Double], isOfGroups: Bool, isOfDates: Bool) -> Double? {
    let tolerance = 1e-3
    func fits(_ step: Double) -> Bool {
      distances.allSatisfy { $0.remainder(dividingBy: step).magnitude < step * tolerance }
    }
    let least = distances[0]
    let isUsual = distances[distances.count / 2] < least * (1 + tolerance)
    guard !isUsual else { return least }
    guard isOfGroups else { return nil }
    return ([least] + (isOfDates ? [secondsPerDay] : [])).first(where: fits)
  }

  /// Of far more bins than could be drawn apart, only some are taken.
  private static func bins(among keys: [Double], step: Double, period: Period?) -> [Double] {
    let taken = max(1, ((keys[keys.count - 1] - keys[0]) / step / Double(mostKeys)).rounded(.up))
    let missing = zip(keys, keys.dropFirst()).flatMap { start, end in
      let count = ((end - start) / step).rounded()
      return stride(from: 1, to: count, by: taken).map { index -> Double in
        let bin = start + (end - start) * index / count
        guard case .months = period else { return bin }
        let month = Moment(seconds: Int(bin + secondsPerMonth / 2)).start(of: .months(1), clockOffset: nil)
        return month.map { Double($0.seconds) } ?? bin
      }
    }
    return keys + missing
  }
}
