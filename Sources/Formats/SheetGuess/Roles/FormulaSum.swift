import SheetTable

/// Tells whether the formulas of a row only add up other rows, or take a statistic of them.
enum FormulaSum {
  typealias Term = (numbers: ClosedRange<Int>, sign: Double)

  private static let statistics: [String] = ["AVERAGE", "MEDIAN", "MIN", "MAX", "COUNT", "STDEV", "VAR", "SUBTOTAL"]

  static func terms(of line: Body.Line, measures: [Int]) -> [Term]? { usual(in: line, measures: measures, terms) }

  /// The numbers of the rows that the statistic is taken of.
  static func rangeOfStatistic(of line: Body.Line, measures: [Int]) -> ClosedRange<Int>? {
    usual(in: line, measures: measures, rangeOfStatistic)
  }

  /// What `read` makes of the first formula. Nil unless it reads those of at least half of the figures.
  private static func usual<Reading>(in line: Body.Line, measures: [Int], _ read: (String, Int) -> Reading?) -> Reading?
  {
    let details = line.profile.row.details
    guard !details.isEmpty else { return nil }
    let readings = measures.compactMap { column in details[column]?.formula.flatMap { read($0, column) } }
    return readings.count * 2 >= line.figures.count(where: { !$0.isNaN }) ? readings.first : nil
  }

  /// Nil unless it is one call on one range of its own column, which may be rounded or guarded against errors.
  private static func rangeOfStatistic(in formula: String, column: Int) -> ClosedRange<Int>? {
    let text = formula.uppercased().replacing("_XLFN.", with: "").filter { $0 != "$" && $0 != " " }
    guard !text.contains(where: "+-*/^&!".contains) else { return nil }
    let words = text.split(whereSeparator: "(),;".contains).filter { $0.first?.isLetter == true }
    let call = words.drop { $0 == "ROUND" || $0 == "IFERROR" }
    guard call.count == 2, let name = call.first, let range = call.last, statistics.contains(where: name.hasPrefix)
    else { return nil }
    return numbers(of: range, column: column)
  }

  /// Nil for a reference to any other column.
  private static func numbers(of reference: Substring, column: Int) -> ClosedRange<Int>? {
    let ends = reference.split(separator: ":").map { Address(String($0)) }
    let numbers = ends.compactMap { $0?.column.index == column ? $0?.number : nil }
    guard numbers.count == ends.count, let first = numbers.min(), let last = numbers.max() else { return nil }
    return first...last
  }

  /// Nil where it has anything but cells of its own column, signs, `SUM` and `SUBTOTAL`.
  private static func terms(in formula: String, column: Int) -> [Term]? {
    var text = formula.uppercased().filter { $0 != "$" && $0 != " " }
    for call in ["SUBTOTAL(9,", "SUBTOTAL(109,", "SUM("] { text = text.replacing(call, with: "(") }
    var terms: [Term] = []
    var signs: [Double] = [1]
    var sign = 1.0
    var rest = text[...]
    while let character = rest.first {
      guard !character.isLetter else {
        let reference = rest.prefix { $0.isLetter || $0.isNumber || $0 == ":" }
        guard let numbers = numbers(of: reference, column: column) else { return nil }
        terms.append((numbers, sign * (signs.last ?? 1)))
        rest = rest[reference.endIndex...]
        sign = 1
        continue
      }
      switch character {
      case "-": sign = -sign
      case "(":
        signs.append(sign * (signs.last ?? 1))
        sign = 1
      case ")": _ = signs.popLast()
      case "+", ",", ";": break
      default: return nil
      }
      rest = rest.dropFirst()
    }
    return terms
  }
}
