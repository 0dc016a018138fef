import SheetBase
import SheetTable

/// A look that cells take on by their values.
package struct ConditionalFormat: Sendable {
  package enum Test: Sendable {
    /// As in .xlsx, with the references of the `anchor`.
    case formula(String)
    /// The highest or the lowest `count` numbers, or that many in a hundred.
    case rank(count: Int, isPercent: Bool, isBottom: Bool)
    case average(isAbove: Bool, takesEqual: Bool, deviations: Int)
    case duplicate, unique
    /// Each of these three has a stop for each colour, for each end of the bar, or for each icon.
    case scale([Stop], [RGB])
    case bar([Stop], RGB)
    case icons([Stop], [CellDetail.Icon?])
    /// What is not shown.
    case other
  }

  /// A number at which a colour lies, a bar ends or an icon begins.
  package struct Stop: Sendable {
    package enum Kind: Sendable { case lowest, highest, number, percent, percentile }

    package var kind: Kind
    /// A formula, which is most often just a number.
    package var value: String
    /// Whether an icon begins only above the number.
    package var isExclusive: Bool = false

    package init(_ kind: Kind, value: String) {
      self.kind = kind
      self.value = value
    }
  }

  package var ranges: [CellRange]
  package var anchor: Address
  package var test: Test
  package var change: LookChange = LookChange()
  /// Where two rules differ, the lower number wins.
  package var priority: Int = 0
  /// Whether later rules are passed over for a cell that it holds for.
  package var isFinal: Bool = false

  /// The anchor is the top left corner of the ranges. Nil where there are none.
  package init?(_ test: Test, ranges: [CellRange]) {
    guard let first = ranges.first else { return nil }
    self.test = test
    self.ranges = ranges
    anchor = ranges.reduce(first) { $0.union($1) }.first
  }
}

extension ConditionalFormat.Test {
  /// The tests that formats state in words, of a cell's own value.
  package enum Kind: Sendable {
    /// With its sign, as in `>=`.
    case comparison(String)
    case between, notBetween, contains, lacks, beginsWith, endsWith, blank, filled, error, noError
  }

  /// `operands` are formulas.
  package init(_ kind: Kind, of cell: Address, operands: [String]) {
    let first = "(\(operands[ifPresent: 0] ?? ""))"
    let second = "(\(operands[ifPresent: 1] ?? ""))"
    let isBetween = "OR(AND(\(cell)>=\(first),\(cell)<=\(second)),AND(\(cell)<=\(first),\(cell)>=\(second)))"
    switch kind {
    case .comparison(let sign): self = .formula("\(cell)\(sign)\(first)")
    case .between: self = .formula(isBetween)
    case .notBetween: self = .formula("NOT(\(isBetween))")
    case .contains: self = .formula("ISNUMBER(SEARCH(\(first),\(cell)))")
    case .lacks: self = .formula("ISERROR(SEARCH(\(first),\(cell)))")
    case .beginsWith: self = .formula("LEFT(\(cell),LEN(\(first)))=\(first)")
    case .endsWith: self = .formula("RIGHT(\(cell),LEN(\(first)))=\(first)")
    case .blank: self = .formula("LEN(TRIM(\(cell)))=0")
    case .filled: self = .formula("LEN(TRIM(\(cell)))>0")
    case .error: self = .formula("ISERROR(\(cell))")
    case .noError: self = .formula("NOT(ISERROR(\(cell)))")
    }
  }
}
