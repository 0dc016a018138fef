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
    // What looks like a record of this table is one, unless it is the header again.
    let opening = LineProfile(first, after: nil)
    guard model.fit(of: opening) < 0.9 || first.cells == names else { return false }
    guard let (search, reading) = Self.table(startingWith: rows, hints: hints) else { return false }
    let header = rows[reading.header.upperBound - 1]
    if header.cells == names { return true }
    let recordsFit = search.meanFit(from: reading.header.upperBound, to: model) > 0.7
    guard recordsFit else { return true }
    // Under a record with words for its values, the same table goes on. Names stand over several typed columns.
    let line = LineProfile(header, after: nil)
    return model.conflicts(with: line).count > 1 && model.agreements(with: line).isEmpty
  }

  /// Nil unless the lines up to the next gap under a header are clearly a table, and no list of details or notes.
  static func table(startingWith rows: some Collection<Row>, hints: Hints) -> (HeadSearch, HeadSearch.Reading)? {
    let lines = LineProfile.of(rows.prefix(reach))
    guard let firstWide = lines.firstIndex(where: { $0.filled.count > 1 }), firstWide <= mostTitles else { return nil }
    let end = lines[(firstWide + 1)...].firstIndex(where: \.followsGap) ?? lines.count
    let search = HeadSearch(lines[..<end].map(\.row), nonRecords: NonRecords(), hints: hints)
    guard let reading = search.readings().first, !reading.header.isEmpty, reading.header.upperBound < end else {
      return nil
    }
    let header = lines[reading.header.upperBound - 1]
    let recordCount = end - reading.header.upperBound
    let isRegular =
      !reading.model.isOneColumn && search.meanFit(from: reading.header.upperBound, to: reading.model) > 0.85
    guard isRegular, header.values.isEmpty, !header.label.hasSuffix(":") else { return nil }
    let isWide = header.filled.count > 2
    let hasContrast = search.contrast(ofLine: reading.header.upperBound - 1, with: reading.model) >= 1
    let signs = [isWide, hasContrast, recordCount > 1]
    return signs.count(where: \.self) >= 2 ? (search, reading) : nil
  }
}
