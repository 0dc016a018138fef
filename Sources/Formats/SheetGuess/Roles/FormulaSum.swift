import SheetTable

/// Tells whether the formulas of a row only add up other rows.
enum FormulaSum {
  typealias Term = (numbers: ClosedRange<Int>, sign: Double)

  /// Nil unless at least half of its figures are such formulas.
  static func terms(of line: Body.Line, measures: [Int]) -> [Term]? {
    let details = line.profile.row.details
    guard !details.isEmpty else { return nil }
    let sums = measures.compactMap { column in details[column]?.formula.flatMap { terms(in: $0, column: column) } }
    return sums.count * 2 >= line.figures.count(where: { !$0.isNaN }) ? sums.first : nil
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
        let ends = reference.split(separator: ":").map { Address(String($0)) }
        let numbers = ends.compactMap { $0?.column.index == column ? $0?.number : nil }
        guard numbers.count == ends.count, let first = numbers.min(), let last = numbers.max() else { return nil }
        terms.append((first...last, sign * (signs.last ?? 1)))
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
