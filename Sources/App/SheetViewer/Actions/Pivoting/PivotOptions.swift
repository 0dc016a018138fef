import SheetLayout
import SheetOptions
import SheetPivot
import SheetQuery
import SheetTable

/// Keeping a view's options in step as a pivot comes, changes and goes.
extension ViewOptions {
  mutating func removePivot() {
    query.pivot = []
    query.across = []
    query.aggregates = []
  }

  /// A test of the columns that are shown, which in a pivot are not those of the source.
  mutating func keepShownRows(passing expression: String) {
    if query.isPivot { query.having.append(expression) } else { query.filters.append(.expression(expression)) }
  }

  mutating func setSectionKeys(_ keys: [String]) {
    query.group = keys.isEmpty ? nil : keys.joined(separator: ",")
    foldsSections = false
    foldExceptions = []
  }

  /// Drops what was said in `before` of columns that the change since has taken out of the view.
  mutating func forgetLostColumns(since before: ViewOptions) {
    if sql != before.sql, query == before.query { return forgetEveryColumn() }
    let old = before.query
    let hasLostSections = !old.isPivot && old.group != nil && query.group == nil
    // Left alone, the figures of the sections would make a pivot.
    if hasLostSections, query.hasSameKeysAndFigures(as: old) { query.aggregates = [] }
    guard !query.hasSamePivot(as: old) else { return }
    let new = query
    func isLost(_ name: String?) -> Bool { name.map { !new.keepsColumn(named: $0, of: old) } ?? false }
    if query.group == old.group, Expression.split(old.group ?? "").contains(where: isLost) { setSectionKeys([]) }
    if !query.isPivot { query.having = [] }
    query.sort.removeAll { old.sort.contains($0) && isLost($0.column) }
    widths.removeAll { before.widths.contains($0) && isLost($0.target) }
    for list in [\ViewOptions.hidden, \.mergeRepeats, \.mergeBlocks] where self[keyPath: list] == before[keyPath: list]
    {
      self[keyPath: list].removeAll(where: isLost)
    }
    for list in [\ViewOptions.shade, \.plot] where self[keyPath: list] == before[keyPath: list] {
      let names = self[keyPath: list].compactMap { new.figure(succeeding: $0, of: old) ?? (isLost($0) ? nil : $0) }
      self[keyPath: list] = names.withoutRepeats()
    }
    if against == before.against, isLost(against) { against = nil }
    if columns == before.columns { columns = [] }
    if merges == before.merges { merges = [] }
    if frozen == before.frozen { frozen = ViewOptions().frozen }
  }
}

extension Query {
  private var figureNames: [String] {
    guard !aggregates.isEmpty else { return [Aggregate(.count, of: nil).name] }
    return aggregates.map { (try? Aggregate(parsing: $0))?.name ?? $0 }
  }

  /// The same figure, or the one that has taken its place. Nil where `written` names none of the old pivot's.
  fileprivate func figure(succeeding written: String, of old: Query) -> String? {
    let name = ColumnName.unbracketed(written)
    guard isPivot, old.isPivot, let index = old.figureNames.firstIndex(of: name) else { return nil }
    return figureNames.contains(name) ? written : ColumnName.written(figureNames[min(index, figureNames.count - 1)])
  }

  /// The keys and figures of a pivot, as in `mean(delay) by route × month`.
  var pivotSummary: String {
    let keys = [pivot, across].filter { !$0.isEmpty }.map { $0.map(Self.shortName).joined(separator: ", ") }
    let figures = aggregates.isEmpty ? Aggregate(.count, of: nil).name : aggregates.joined(separator: ", ")
    return keys.isEmpty ? figures : "\(figures) by \(keys.joined(separator: " × "))"
  }

  private static func shortName(ofKey key: String) -> String {
    MarkedColumn.period(ofKey: key) ?? ColumnName.unbracketed(key)
  }

  fileprivate func hasSameKeysAndFigures(as other: Query) -> Bool {
    pivot == other.pivot && across == other.across && aggregates == other.aggregates
  }

  /// Whether a column of the view under `old` is sure to be there still.
  fileprivate func keepsColumn(named written: String, of old: Query) -> Bool {
    guard isPivot, old.isPivot else { return false }
    func isAmong(_ terms: [String]) -> Bool {
      terms.map(ColumnName.unbracketed).contains(ColumnName.unbracketed(written))
    }
    if isAmong(old.pivot) { return isAmong(pivot) }
    guard !across.isEmpty else { return isAmong(figureNames) }
    let areNamedByValueAlone = aggregates.count <= 1 && old.aggregates.count <= 1
    guard areNamedByValueAlone || figureNames == old.figureNames, !old.across.isEmpty else { return false }
    return across == old.across || written == PivotTable.totalName
  }
}

extension ViewOptions {
  /// For another query, whose result has other columns.
  private mutating func forgetEveryColumn() {
    var kept = withoutColumnNames
    kept.reading = reading
    kept.sql = sql
    kept.concatenates = concatenates
    kept.diff = diff
    kept.find = find
    self = kept
  }
}
