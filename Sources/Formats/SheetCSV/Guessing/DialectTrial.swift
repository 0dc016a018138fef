import SheetBase
import SheetGuess
import SheetTable
import SheetValues

/// How a sample reads under one dialect.
struct DialectTrial {
  /// Counts of the cells that were looked at, and of their rows.
  private struct Census {
    var cells: Double = 0
    var clean: Double = 0
    var quoted: Double = 0
    var values: Double = 0
    /// The quoted cells that hold as many delimiters as the lines in them would have as records.
    var swallowing: Double = 0
    var delimiters: Double = 0
    /// Those that a space follows, as in a sentence.
    var spacedDelimiters: Double = 0
    var splitRows: Double = 0
    /// Those that are one value with the delimiter inside it, as `1,5` and `12:30` are.
    var wholeValueRows: Double = 0

    var valueShare: Double { values / max(1, cells) }
    var spacedShare: Double { spacedDelimiters / max(1, delimiters) }
    var wholeValueShare: Double { wholeValueRows / max(1, splitRows) }
  }

  private static let measuredRows: Int = 60
  private static let measuredColumns: Int = 40
  private static let longestValue: Int = 39
  private static let longestWholeValue: Int = 199
  private static let colon: [UInt8] = Array(":".utf8)

  private(set) var regularity: Double = 0
  private(set) var startsRegular: Bool = false
  private let dialect: Dialect
  private let widths: [Int]
  private var usualWidth: Int = 1
  private var census: Census = Census()

  init(_ block: Block, dialect: Dialect) {
    self.dialect = dialect
    let filled = (0..<block.count).filter { row in
      let record = block.rawRecord(row) ?? .none
      return !record.trimmed.isEmpty && !record.starts(with: Preamble.fence.utf8)
    }
    let uncommented = filled.filter { row in
      !NonRecords.commentMarks.contains { block.cell(row, 0).starts(with: $0.utf8) }
    }
    let rows = uncommented.count * 2 >= filled.count || uncommented.count > 2 ? uncommented : filled
    widths = rows.map(block.width)
    guard let commonest = widths.filter({ $0 > 1 }).commonest else { return }
    usualWidth = commonest
    var fits = widths.map(fit)
    // R quotes the names, and writes none over the first column.
    if widths[0] == commonest - 1, Self.isQuoted(block.cell(rows[0], 0)) { fits[0] = 1 }
    // A long preamble says little about the table under it.
    let preamble = widths.count > 2 ? widths.prefix { $0 == 1 }.count : 0
    regularity = fits.reduce(0, +) / (Double(widths.count) - Double(preamble) * 0.75)
    startsRegular = fits[0] >= fit(commonest + 1)
    for row in rows.suffix(Self.measuredRows) { measure(row, of: block) }
  }

  /// From 0 to 1.
  var score: Double {
    let cleanness = census.clean / max(1, census.cells)
    return regularity * (0.2 + 0.8 * cleanness) * (startsRegular ? 1 : 0.8)
  }

  var hasFewQuotedCells: Bool { census.quoted < max(2, census.cells * 0.02) }

  /// Whether the only quotes are likely to be data, of which two happened to pair up.
  var quotesSwallowRecords: Bool { census.swallowing > 0 && census.swallowing == census.quoted }

  func isTable(isDelimiterCommonInText: Bool) -> Bool {
    guard usualWidth > 1 else { return false }
    guard !isDelimiterCommonInText else { return isPerfectTable }
    let isLikeProse = census.spacedShare >= 0.7
    if widths[0] > 1 {
      return !isLikeProse || regularity > (dialect.skipsSpace ? 0.8 : 0.9) || dialect.delimiter == [.tab]
    }
    // Under a name of one cell, `1,5` and `Smith, Jo` are values.
    let splitCount = widths.count { $0 > 1 }
    let hasOneName = widths.prefix(3).count { $0 == 1 } == 1
    let hasLaterSingles = widths.drop { $0 == 1 }.contains(1)
    let areValues = census.wholeValueShare > 0.9 || (census.spacedShare > 0.9 && usualWidth == 2)
    if hasOneName || hasLaterSingles, areValues { return false }
    return splitCount > 1 && regularity > (isLikeProse ? 0.85 : 0.6)
  }

  private var isPerfectTable: Bool {
    guard widths.count > 1, regularity > 0.97, startsRegular, census.wholeValueShare < 0.5 else { return false }
    if dialect.delimiter == Self.colon { return census.spacedShare < 0.5 && usualWidth > 2 }
    guard dialect.delimiter == [.space], census.quoted == 0 else { return true }
    // The smaller the table, the more of it has to be numbers and dates.
    if widths.count > 3 { return census.valueShare > 0.25 }
    return census.valueShare > (usualWidth > 2 ? 0.3 : 0.7)
  }

  private func fit(_ width: Int) -> Double {
    switch width {
    case usualWidth: 1
    case 1: 0
    case usualWidth - 1, usualWidth + 1: 0.7
    default: 0.5
    }
  }

  private mutating func measure(_ row: Int, of block: Block) {
    let width = block.width(row)
    var clean = 0.0
    var hasBareTab = false
    for column in 0..<min(width, Self.measuredColumns) {
      let cell = block.cell(row, column)
      clean += measure(cell, isFirst: column == 0)
      hasBareTab = hasBareTab || (!Self.isQuoted(cell) && cell.trimmed.contains(.tab))
    }
    // Nobody types a tab into a value, so one speaks against the whole row, however many cells that has.
    census.clean += hasBareTab ? clean * 0.3 : clean
    guard width > 1 else { return }
    census.splitRows += 1
    if isOneValue(row, of: block) { census.wholeValueRows += 1 }
  }

  /// Returns its cleanness.
  private mutating func measure(_ cell: Bytes, isFirst: Bool) -> Double {
    let isValue = Self.isValue(cell.trimmed)
    census.cells += 1
    if isValue { census.values += 1 }
    if !isFirst { census.delimiters += 1 }
    if !isFirst, !isValue, dialect.skipsSpace || cell.first == .space { census.spacedDelimiters += 1 }
    guard Self.isQuoted(cell) else { return isValue ? 1 : cleanness(of: cell.trimmed) }
    let breaks = cell.count { $0 == .lineFeed }
    // Apostrophes on different lines are more likely those of 'Til and Movin' than a pair.
    guard dialect.quote != "'" || !cell.contains(where: \.isLineEnd) else { return 0 }
    census.quoted += 1
    let delimiters = cell.count { $0 == dialect.delimiter.first }
    if breaks > 0, usualWidth > 2, delimiters == breaks * (usualWidth - 1), dialect.delimiter == [.tab] {
      census.swallowing += 1
    }
    return 1
  }

  private func isOneValue(_ row: Int, of block: Block) -> Bool {
    guard (block.rawRecord(row) ?? .none).count <= Self.longestWholeValue else { return false }
    let cells = (0..<block.width(row)).map { Array(block.cell(row, $0)) }
    let line = Array(cells.joined(separator: dialect.delimiter))
    if line.starts(with: "http".utf8) || line.withUnsafeBufferPointer(Self.isValue) { return true }
    guard dialect.delimiter == Self.colon else { return false }
    let isHardwareAddress = cells.count == 6 && cells.allSatisfy { $0.count == 2 }
    // `13:55:36` leaves a cell of two digits between two others.
    let holdsTime = (1..<cells.count - 1).contains { column in
      let before = cells[column - 1]
      let after = cells[column + 1]
      let digits = (before.suffix(2) + cells[column] + after.prefix(2)).count(where: \.isDigit)
      return cells[column].count == 2 && digits == 6 && (before.count > 2 || after.count > 2)
    }
    return isHardwareAddress || holdsTime
  }

  private static func isQuoted(_ cell: Bytes) -> Bool { cell.baseAddress?[cell.count] == PlainParser.quotedMark }

  private static func isValue(_ text: Bytes) -> Bool {
    guard text.count <= longestValue, text.contains(where: \.isDigit) else { return false }
    let isNumber = Numeral(text, decimal: .point) ?? Numeral(text, decimal: .comma) != nil
    return isNumber || Moment(text, order: .dmy) ?? Moment(text, order: .mdy) != nil
  }

  /// Low for a bare cell that holds what looks like another dialect's delimiters or quotes.
  private func cleanness(of text: Bytes) -> Double {
    guard let first = text.first, let last = text.last else { return 1 }
    let hasLooseQuote = first == .doubleQuote || last == .doubleQuote || (first == "'") != (last == "'")
    if hasLooseQuote || last == "\\" { return 0.1 }
    // Only an escape can have put the delimiter itself there.
    if let delimiter = dialect.delimiter.first, text.contains(delimiter) { return 1 }
    var worst = first == "'" ? 0.5 : 1.0
    for index in text.indices.prefix(400) {
      let isSpaced = index + 1 < text.count && text[index + 1] == .space
      switch text[index] {
      case .tab: worst = min(worst, 0.1)
      case UInt8(ascii: ","), UInt8(ascii: ";"): worst = min(worst, isSpaced ? 0.8 : 0.3)
      case UInt8(ascii: "|"): worst = min(worst, 0.5)
      default: break
      }
    }
    return worst
  }
}
