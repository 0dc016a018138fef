import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues

/// A round value on an axis.
struct Tick: Sendable {
  let value: Double
  let label: String
}

/// How the values along an axis are spelled, and which of them are round.
enum Ruler: Sendable {
  case numbers(areWhole: Bool)
  case moments(hasDate: Bool, hasTime: Bool)

  private static let shownDigits: Int = 6

  init(for column: ColumnID, spread: Spread, in rows: Relation) {
    let type = rows.types[column]
    guard type.kind == .date else {
      self = .numbers(areWhole: spread.areAllWhole)
      return
    }
    let sampled = 200
    let moments = (0..<min(sampled, rows.count)).compactMap { position in
      let row = rows.table.row(at: rows.rowIndex(at: position), showing: [column])
      return row?.withValue(column.index) { type.moment($0.trimmed) }
    }
    let endsAtMidnight = [spread.least, spread.greatest].allSatisfy {
      $0.remainder(dividingBy: Double(Moment.secondsPerDay)) == 0
    }
    self = .moments(
      hasDate: moments.isEmpty || moments.contains(where: \.hasDate),
      hasTime: !endsAtMidnight || moments.contains(where: \.hasTime))
  }

  /// At least two, of which the first is at or below `least`, and the last at or above `greatest`; with
  /// `endsAbove`, above it. There are no more than `most` steps between them, where that is two or more.
  func ticks(from least: Double, to greatest: Double, most: Int, endsAbove: Bool = false) -> [Tick] {
    let range = TickRange(
      least: least, greatest: greatest, mostSteps: max(2, most), endsAbove: endsAbove || least == greatest)
    switch self {
    case .numbers(let areWhole): return range.numberTicks(areWhole: areWhole)
    case .moments(let hasDate, let hasTime): return range.momentTicks(hasDate: hasDate, hasTime: hasTime)
    }
  }

  /// For a person to read.
  func text(of value: Double) -> String {
    guard case .numbers = self else { return literal(of: value).replacing("T", with: " ") }
    return Self.text(ofNumber: value)
  }

  /// For an expression.
  func literal(of value: Double) -> String {
    guard case .moments(let hasDate, let hasTime) = self else {
      let isWhole = value == value.rounded() && value.magnitude < 1e15
      return isWhole ? String(Int(value)) : String(value)
    }
    let seconds = value.rounded(.down)
    var moment = Moment(seconds: Int(seconds), hasTime: hasTime)
    moment.hasDate = hasDate
    let microseconds = min(999_999, Int(((value - seconds) * 1e6).rounded()))
    moment.nanoseconds = microseconds * 1000
    return moment.description
  }

  /// Enough for three digits of a small number, and for the cents of a large one.
  static func places(toShow value: Double) -> Int {
    let cents = 2
    return value >= 1 || value == 0 ? cents : cents - Int(Numerics.logarithm(value).rounded(.down))
  }

  /// Without `places`, as many as it needs.
  static func text(ofNumber value: Double, places: Int? = nil) -> String {
    let exact = BigDecimal(value) ?? .zero
    let brief = exact.rounded(significantDigits: shownDigits)
    let isPlain = value == 0 || (1e-6..<1e15).contains(value.magnitude)
    guard isPlain else { return String(Double(brief.description) ?? value) }
    // A year has no comma.
    let isLarge = value.magnitude >= 1e4
    let rounded =
      isLarge || places != nil ? exact.rounded(places: places ?? Self.places(toShow: value.magnitude)) : brief
    return rounded.spelled(decimal: .point, isGrouped: isLarge, places: places ?? 0)
  }
}
