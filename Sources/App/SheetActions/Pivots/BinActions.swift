import SheetBase
import SheetDocument
import SheetGrid
import SheetKeys
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues
import SheetWindow

/// The keys and figures of a pivot that need a number: bins of a length, and percentiles.
package struct BinActions: WindowAction {
  private static let lengths: [String] = [
    "1 second", "10 seconds", "1 minute", "5 minutes", "15 minutes", "1 hour", "1 day", "1 week", "1 month", "3 months",
    "1 year",
  ]
  private static let usualLength: String = "5 minutes"
  private static let usualPercentile: String = "95"

  let tabs: Tabs
  let input: InputLine
  let changer: ViewChanger
  let panels: PanelStack
  let pivots: PivotActions

  /// `length` is asked for where it is empty. A bare number counts minutes.
  package func binTimes(length: String) throws {
    try chooseColumn(of: .date, as: .rows, titled: "bins of") { column in
      func bin(by length: String) throws { try self.bin(column, by: Expression.quoted(length)) }
      guard length.isEmpty else { return try bin(by: Int(length) == nil ? length : length + " minutes") }
      let choices = Choices(hint: "{enter} picks") { indexes in
        guard let chosen = Self.lengths[ifPresent: indexes[0]] else {
          return input.request(Prompt.Request("length, such as 30 minutes")) { try bin(by: $0) }
        }
        try bin(by: chosen)
      }
      try panels.offer(
        (Self.lengths + ["another length…"]).map { [$0] }, columns: ["length"], titled: "bins of \(column.name)",
        at: Self.lengths.firstIndex(of: Self.usualLength) ?? 0, choices)
    }
  }

  /// `width` is asked for where it is empty.
  package func binNumbers(width: String) throws {
    try chooseColumn(of: .number, as: .rows, titled: "bins of") { column in
      guard width.isEmpty else { return try bin(column, by: width) }
      input.request(Prompt.Request("width of the bins of \(column.name.abridged)")) { try bin(column, by: $0) }
    }
  }

  /// `percent` is asked for where it is empty.
  package func addPercentile(_ percent: String) throws {
    guard !percent.isEmpty else {
      return input.request(Prompt.Request("which percentile (\(Self.usualPercentile))")) { text in
        try addPercentile(text.isEmpty ? Self.usualPercentile : text)
      }
    }
    try chooseColumn(of: .number, as: .figure, titled: "p\(percent) of") { column in
      let source = "percentile(\(ColumnName.writtenAsOperand(column.name)), \(percent))"
      let figure = ColumnDefinition(name: ColumnName.plain("p\(percent) \(column.name)"), source: source).description
      _ = try Aggregate(parsing: figure)
      // The count that a pivot has by itself would go with the first figure that is asked for.
      let shownCount = pivots.editsPivot(by: .figure) ? [Aggregate.rowCount.name] : []
      try changer.change { options in
        options.editTerms { $0.figures = (($0.figures.isEmpty ? shownCount : $0.figures) + [figure]).withoutRepeats() }
      }
    }
  }

  /// It takes the place of any key that is made of the same column.
  private func bin(_ column: MarkedColumn, by size: String) throws {
    let key = "bin(\(ColumnName.writtenAsOperand(column.name)), \(size))"
    let stage = pivots.editsPivot(by: .rows) ? nil : window.options.steps.lastIndex
    try changer.change { options in
      options.editTerms(inStage: stage) { terms in
        for list in [\PivotTerms.rows, \.across] {
          guard let index = terms[keyPath: list].firstIndex(where: column.isBehind(key:)) else { continue }
          terms[keyPath: list][index] = key
          return
        }
        terms.rows.append(key)
      }
    }
  }

  /// The cursor's if it is of that kind, or the only one that is; else they are listed. A pivot has its source's.
  private func chooseColumn(
    of kind: ValueType.Kind, as role: PivotRole, titled title: String, then: @escaping (MarkedColumn) throws -> Void
  ) throws {
    guard let own = cursorColumn else { return }
    let isOfSource = pivots.editsPivot(by: role)
    let rows = isOfSource ? grid.result.source : grid.relation
    let fitting = (isOfSource ? rows.table.schema.columnIDs : grid.columns).filter { rows.types[$0].kind == kind }
    if !isOfSource, fitting.contains(own) { return try then(MarkedColumn(own, of: rows)) }
    let columns = fitting.map { MarkedColumn($0, of: rows) }
    guard let first = columns.first else { throw Failure("no column here has \(kind.rawValue)s") }
    guard columns.count > 1 else { return try then(first) }
    let example = rows.count > 0 ? rows.table.row(at: rows.rowIndex(at: 0)) : nil
    try panels.offer(
      columns.map { [$0.name, example?[$0.column.index] ?? ""] }, columns: ["column", "example"], titled: title,
      Choices(hint: "{enter} picks") { try then(columns[$0[0]]) })
  }
}
