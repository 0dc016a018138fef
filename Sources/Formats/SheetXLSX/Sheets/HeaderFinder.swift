import SheetBase
import SheetGuess
import SheetTable
import SheetValues

/// Finds a sheet's header from what its author marked, and by the guess for any table where nothing is marked.
struct HeaderFinder {
  /// Nil where the sheet goes on after the sample, since they are stated at its end.
  let merges: [CellRange]?
  private let all: [Row]
  /// The first rows that are not blank. A *place* is an index into these.
  private let rows: [Row]
  private let frozenRows: Int
  private let headedRanges: [CellRange]

  private static let mostTitleRows: Int = 30
  private static let mostHeaderRows: Int = 4

  init(rows: [Row], frozenRows: Int, headedRanges: [CellRange], merges: [CellRange]?) {
    all = rows
    self.rows = Array(rows.lazy.filter { !$0.isBlank }.prefix(300))
    self.frozenRows = frozenRows
    self.headedRanges = headedRanges
    self.merges = merges
  }

  /// The values for `skip` and `headerRows`, keeping those that are given.
  func find(options: ReadingOptions) -> (skip: Int?, headerRows: Int?) {
    // The guess expects rows of one length, as a spreadsheet would export them.
    let width = rows.map(\.count).max() ?? 0
    let guess = Shape(
      sample: (options.isRaw ? Array(all.prefix(300)) : rows).map { $0.padded(to: width) }, options: options)
    let unaided = (options.skip ?? guess.captionRows.last?.number ?? 0, guess.header.count)
    guard !options.isRaw, options.skip == nil, options.headerRows == nil else { return unaided }
    let guessed = guess.captionRows.count..<guess.captionRows.count + guess.header.count
    guard let header = markedHeader(guessed: guessed) ?? (guessed.isEmpty ? nil : grown(guessed)) else {
      return unaided
    }
    return (header.lowerBound > 0 ? rows[header.lowerBound - 1].number : 0, header.count)
  }

  private func markedHeader(guessed: Range<Int>) -> Range<Int>? {
    let top = rows.indices.prefix(Self.mostTitleRows)
    let counts = rows.map(\.filledColumns.count).sorted()
    let isFull = { (place: Int) in rows[place].filledColumns.count * 2 > counts[counts.count / 2] }
    let filtered = top.first { place in
      headedRanges.contains {
        $0.numbers.lowerBound == rows[place].number && $0.columns.count * 2 > counts[counts.count / 2]
      }
    }
    let frozen = top.last { rows[$0].number <= frozenRows }.flatMap { standsOut($0) ? $0 : nil }
    let bold = top.first { isFull($0) && rows[$0].isBold && standsOut($0) }
    // Rows of labels below a bold row, such as units, are the guess's to find.
    for case let last? in [filtered, frozen, bold.flatMap { guessed.contains($0) ? nil : $0 }] {
      let header = grown((guessed.contains(last) ? guessed.lowerBound : last)..<last + 1)
      let named = Set(rows[header].flatMap(\.filledColumns)).count
      // Titles are left out of exports, so a row as full as the header is never taken for one.
      let hasOnlyTitlesAbove = rows[..<header.lowerBound].allSatisfy { $0.filledColumns.count < max(2, named) }
      let spoilsGuess =
        guessed.upperBound < header.lowerBound && !guessed.isEmpty && last != filtered
        && rows[guessed.lowerBound].filledColumns.count * 2 > named
      if named * 2 > counts[counts.count / 2], hasOnlyTitlesAbove, !spoilsGuess { return header }
    }
    return nil
  }

  /// Whether a row is bold over one that is not, or all labels over one with values.
  private func standsOut(_ place: Int) -> Bool {
    guard let below = rows[ifPresent: place + 1] else { return false }
    if rows[place].isBold { return !below.isBold }
    return !rows[place].hasValues && below.hasValues
      && rows[ifPresent: place - 1]?.filledColumns != rows[place].filledColumns
  }

  /// Takes in the group names above, and the rows that merged header cells reach down to.
  private func grown(_ start: Range<Int>) -> Range<Int> {
    var header = start
    while header.count < Self.mostHeaderRows, isGroupRow(header.lowerBound - 1) {
      header = header.lowerBound - 1..<header.upperBound
    }
    while header.count < Self.mostHeaderRows, header.upperBound + 1 < rows.count, isGroupRow(header.upperBound - 1),
      case let lower = rows[header.upperBound], lower.isBold || !lower.hasValues,
      mergesStarting(in: rows[header.upperBound - 1]).contains(where: { $0.numbers.count > 1 })
    {
      header = header.lowerBound..<header.upperBound + 1
    }
    return header
  }

  /// Whether a row's names stand over several columns of the next row, and it is not just one title over all of them.
  private func isGroupRow(_ place: Int) -> Bool {
    guard let upper = rows[ifPresent: place], let lower = rows[ifPresent: place + 1], upper.number + 1 == lower.number
    else { return false }
    let (names, below) = (upper.filledColumns, lower.filledColumns)
    guard let first = names.first, let firstBelow = below.first, names.count > 1 || first > firstBelow else {
      return false
    }
    guard merges == nil else {
      return mergesStarting(in: upper).contains { merge in below.count(where: merge.columns.contains) > 1 }
    }
    return upper.isBold && lower.isBold && names.contains { below.contains($0 + 1) && !names.contains($0 + 1) }
  }

  private func mergesStarting(in row: Row) -> [CellRange] {
    Array((merges ?? []).lazy.filter { $0.numbers.lowerBound == row.number }.prefix(1000))
  }
}

extension Row {
  var filledColumns: [Int] { (0..<count).filter { column in withCell(column) { !$0.trimmed.isEmpty } } }

  fileprivate var isBold: Bool { filledColumns.allSatisfy { details[$0]?.isBold == true } }

  fileprivate var hasValues: Bool {
    filledColumns.contains { column in
      withValue(column) { Number($0, decimal: .point) != nil || Moment($0, order: .ymd) != nil }
    }
  }

  fileprivate func padded(to width: Int) -> Row {
    guard count < width, width <= 1000 else { return self }
    var row = Row(number: number, cells: cells + repeatElement("", count: width - count))
    row.details = details
    return row
  }
}
