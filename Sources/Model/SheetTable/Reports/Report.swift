import SheetBase
import SheetPlatform
import SheetValues

/// The tables of a sheet or a text, and what each of their rows is. The first rows are judged one by one, and the rest
/// by the rule that those show.
package struct Report: Sendable {
  /// One table, with its titles and notes.
  package struct Area: Sendable {
    package var numbers: Range<Int>
    /// Nil where no other table stands beside it.
    package var columns: Range<Int>?
    /// By number, for the judged rows that are not data.
    package var roles: [Int: Role] = [:]
    /// By the number of a total, those of the rows that it is made of.
    package var parts: [Int: [Int]] = [:]
    /// By the number of a heading, those of the rows under it.
    package var sections: [Int: ClosedRange<Int>] = [:]
    /// The numbers of the totals that have their parts by what their columns say, and not by where they stand.
    package var margins: Set<Int> = []
    package var wrongTotals: [WrongTotal] = []

    package init(numbers: Range<Int>, columns: Range<Int>? = nil) {
      self.numbers = numbers
      self.columns = columns
    }

    /// The number of the last row that a total stands over. Nil unless all its parts are under it.
    package func lastPart(under number: Int) -> Int? {
      guard !margins.contains(number), let own = parts[number], own.allSatisfy({ $0 > number }), let last = own.last
      else { return nil }
      return lastPart(under: last) ?? last
    }
  }

  package struct WrongTotal: Sendable {
    package let address: Address
    package let stated: String
    /// What its parts add up to.
    package let sum: String

    package init(at address: Address, stated: String, sum: String) {
      self.address = address
      self.stated = stated
      self.sum = sum
    }
  }

  /// Never none.
  package let areas: [Area]
  /// The index of the one whose header is the schema's, and whose data the steps take.
  package let main: Int
  /// The number of the row before the first under that header.
  package let headEnd: Int
  /// The number of the last row that was judged.
  package let lastJudged: Int
  package let rule: RowRule?
  package let given: [GivenRole]
  /// How many cells nearly all records have. Nil where they differ, or the format has no such count.
  package var width: Int?
  /// Where they differ, how many they may have at most.
  package var greatestWidth: Int?
  /// Set where the header has other cells than its records, so that names may stand over the wrong columns.
  package var raggedHeader: (number: Int, complaint: String)?
  /// The numbers of the rows that an empty one sets apart from the row above.
  package var spacedNumbers: [Int] = []
  /// By number, for the comments and rules among the judged lines, which are no rows of the table.
  package var skippedRoles: [Int: Role] = [:]

  package init(areas: [Area], main: Int, headEnd: Int, lastJudged: Int, rule: RowRule?, given: [GivenRole]) {
    self.areas = areas
    self.main = main
    self.headEnd = headEnd
    self.lastJudged = lastJudged
    self.rule = rule
    self.given = given
  }

  package var area: Area { areas[main] }

  package var hasTablesSideBySide: Bool { areas.contains { $0.columns != nil } }

  /// Whether its cells have to be read to tell what a row is.
  package var readsCells: Bool { rule != nil || hasTablesSideBySide }

  /// Whether a row between the header and the row `end` may be anything but data of the main table.
  package func hasOtherRows(before end: Int) -> Bool {
    let isGiven = given.contains { $0.role != .data && $0.numbers.contains { $0.upperBound > headEnd } }
    return areas.count > 1 || rule != nil || isGiven || area.roles.keys.contains { $0 > headEnd && $0 < end }
  }

  /// The index of the table that a cell is in, or else the nearest above it.
  package func areaIndex(ofNumber number: Int, column: Int) -> Int {
    let level = areas.indices.filter { areas[$0].numbers.contains(number) }
    let above = areas.lastIndex { $0.numbers.lowerBound <= number } ?? 0
    return level.last { areas[$0].columns?.lowerBound ?? 0 <= column } ?? level.first ?? above
  }

  /// In the table at `index`, to which a row outside it is empty. `cell` gives each of the row's `width` cells.
  package func role(ofNumber number: Int, in index: Int, width: Int, cell: (Int) -> Bytes) -> Role {
    let area = areas[index]
    guard area.numbers.contains(number) else { return .empty }
    if let columns = area.columns, columns.clamped(to: 0..<width).allSatisfy({ cell($0).trimmed.isEmpty }) {
      return .empty
    }
    if let role = given.role(ofNumber: number) { return role }
    guard number > lastJudged else { return area.roles[number] ?? .data }
    return index == main ? rule?.role(width: width, cell: cell) ?? .data : .data
  }

  package func role(of row: Row, in index: Int) -> Role {
    guard readsCells else {
      return role(ofNumber: row.number, in: index, width: 0) { _ in .none }
    }
    return role(ofRow: 0, of: Block([row]), in: index)
  }

  package func role(ofRow row: Int, of block: Block, in index: Int) -> Role {
    role(ofNumber: block.number(row), in: index, width: block.width(row)) { block.cell(row, $0) }
  }
}

extension Double {
  /// A sum of decimal figures, without the noise of adding them in binary.
  package var withoutBinaryNoise: String {
    let significantDigits = 13
    return BigDecimal(self)?.rounded(significantDigits: significantDigits).description ?? "\(self)"
  }
}

extension Failure {
  package static func noTable(_ number: Int, among count: Int) -> Failure {
    Failure("no table \(number); there \(count == 1 ? "is only one" : "are \(count)")")
  }
}
