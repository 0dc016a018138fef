import SheetTable

/// Tells whether another table starts after an empty line, by reading what follows on its own.
package struct TableBreak: Sendable {
  /// How many lines after the empty one are looked at.
  package static let reach: Int = 12
  private static let mostTitles: Int = 3

  private let model: RecordModel
  private let names: [String]
  private let hints: Hints

  init(after model: RecordModel, header: Row?, hints: Hints) {
    self.model = model
    self.hints = hints
    names = header?.cells ?? []
  }

  /// `rows` are the first after the empty line, with no blank one.
  package func isAt(_ rows: [Row]) -> Bool {
    guard !model.isOneColumn, let first = rows.first else { return false }
    if rows.prefix(Self.mostTitles).contains(where: { $0.cells == names && LineProfile($0, after: nil).namesYears }) {
      return true
    }
    // What looks like a record of this table is one, unless it is the header again.
    let opening = LineProfile(first, after: nil)
    guard model.fit(of: opening) < 0.9 || first.cells == names || opening.namesYears else { return false }
    guard let (search, reading) = Self.table(startingWith: rows, hints: hints) else { return isOtherBlock(rows) }
    let header = rows[reading.header.upperBound - 1]
    let line = LineProfile(header, after: nil)
    if header.cells == names || line.namesYears { return true }
    let recordsFit = search.meanFit(from: reading.header.upperBound, to: model) > 0.7
    guard recordsFit else { return true }
    // Under a record with words for its values, the same table goes on. Names stand over several typed columns.
    let named = model.conflicts(with: line).count
    let isOfPairs = named == 1 && model.used.count == 2 && line.text(0).count > 2 && line.text(1).count > 4
    return (named > 1 || isOfPairs) && model.agreements(with: line).isEmpty
  }

  /// Whether a sheet goes on with figures that have no header, and stand in none of this table's columns of figures.
  private func isOtherBlock(_ rows: [Row]) -> Bool {
    let lines = LineProfile.of(rows).drop { $0.filled.count < 2 }
    let block = lines.prefix(1) + lines.dropFirst().prefix { !$0.followsGap }
    guard hints.otherTables == .kept, !model.numbers.isEmpty, block.count > 1 else { return false }
    return block.allSatisfy { !$0.values.isEmpty && $0.sentences.isEmpty && model.agreements(with: $0).isEmpty }
  }

  /// Nil unless the lines up to the next gap under a header are clearly a table, and no list of details or notes.
  static func table(startingWith rows: some Collection<Row>, hints: Hints) -> (HeadSearch, HeadSearch.Reading)? {
    let lines = LineProfile.of(rows.prefix(reach))
    guard let firstWide = lines.firstIndex(where: { $0.filled.count > 1 }), firstWide <= mostTitles else { return nil }
    // A header of years may have a gap under it, since it cannot be taken for a list of words.
    let years = lines[firstWide...].prefix(mostTitles).firstIndex(where: \.namesYears)
    let end = lines.dropFirst(years.map { $0 + 2 } ?? firstWide + 1).firstIndex(where: \.followsGap) ?? lines.count
    let search = HeadSearch(lines[..<end].map(\.row), nonRecords: NonRecords(), hints: hints)
    guard let reading = search.readings().first, !reading.header.isEmpty, reading.header.upperBound < end else {
      return nil
    }
    let header = lines[reading.header.upperBound - 1]
    let recordCount = end - reading.header.upperBound
    let isRegular =
      !reading.model.isOneColumn && search.meanFit(from: reading.header.upperBound, to: reading.model) > 0.85
    guard isRegular, header.values.isEmpty || header.namesYears, !header.label.hasSuffix(":") else { return nil }
    let isWide = header.filled.count > 2
    let hasContrast = search.contrast(ofLine: reading.header.upperBound - 1, with: reading.model) >= 1
    let signs = [isWide, hasContrast, recordCount > 1]
    return signs.count(where: \.self) >= 2 ? (search, reading) : nil
  }
}
