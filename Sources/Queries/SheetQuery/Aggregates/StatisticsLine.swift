import SheetBase
import SheetTable
import SheetValues

/// One column's statistics, by what each figure is. A figure that the column's type does not have is left out.
struct StatisticsLine {
  enum Head: String {
    case column, type, count, empty, distinct, spread, mean, stdev, min, q1, median, q3, max, sum

    /// Those of `--stats`.
    static let printed: [Head] = [.column, .type, .count, .empty, .distinct, .min, .max, .sum, .mean, .median]
    /// The widest go last, so that a narrow screen has the most.
    static let shown: [Head] = [
      .column, .type, .count, .empty, .distinct, .spread, .mean, .stdev, .min, .q1, .median, .q3, .max, .sum,
    ]

    var type: ValueType { [.column, .type, .spread, .min, .max].contains(self) ? .text : .number }
  }

  /// A figure on screen has this many digits, unless it has more before the point.
  private static var shownDigits: Int { 6 }

  var figures: [Head: String] = [:]
  var notices: [Notice] = []
  var unit: Unit = .none

  /// What has been rounded or given its unit is stored in full.
  func row(number: Int, heads: [Head], isStyled: Bool) -> Row {
    let cells = heads.map { isStyled ? shownText(of: $0) : figures[$0] ?? "" }
    var row = Row(number: number, cells: cells)
    for (index, head) in heads.enumerated() where cells[index] != figures[head] ?? "" {
      row.details[index, default: CellDetail()].stored = figures[head]
    }
    return row
  }

  private func shownText(of head: Head) -> String {
    let exact = figures[head] ?? ""
    let hasNumbers = figures[.type] == ValueType.Kind.number.rawValue
    let isMeasure = [.mean, .stdev, .min, .q1, .median, .q3, .max, .sum].contains(head)
    guard hasNumbers, isMeasure, var number = BigDecimal(plain: exact) else { return exact }
    if head == .mean || head == .stdev {
      let shift = unit.isPercent ? 2 : 0
      number = number.rounded(places: Self.places(of: number.shifted(by: shift)) + shift).withoutTrailingZeros
    }
    return FigureStyle(unit: unit, sample: [number]).text(of: number)
  }

  private static func places(of number: BigDecimal) -> Int {
    let wholeDigits = number.description.prefix { $0 != "." }.count(where: \.isNumber)
    return wholeDigits == 1 ? number.readablePlaces : (shownDigits - wholeDigits).clamped(0, number.readablePlaces)
  }
}
