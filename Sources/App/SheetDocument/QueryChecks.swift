import SheetBase
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

extension QueryResult {
  /// Throws for whatever is wrong in `wanted` and can be told without reading a row.
  /// Only what is new is checked, since a live file may have lost a column that an older part names.
  /// With `reading`, it does read where only that can tell.
  package func check(_ wanted: Query, reading: WorkHandle? = nil) throws {
    let added = wanted.without(query)
    guard added.having.isEmpty || wanted.isPivot else {
      throw Failure("--having keeps rows of a pivot, and there is none; --where keeps those of the table")
    }
    func checkParts(_ work: WorkHandle) throws {
      var rows = source.table
      if wanted.additions != query.additions {
        rows = try ComputedTable(document.table, adding: wanted.additions, matching: wanted.matching, work)
      }
      try added.ofSource.check(against: rows)
      if let pivot, wanted.hasSamePivot(as: query) { return try pivot.part(of: added).check(against: pivot) }
      let hasNewFigures = !wanted.hasSamePivot(as: query) || wanted.aggregates != query.aggregates
      if hasNewFigures { _ = try PivotPlan(wanted, over: rows, work) }
      guard reading != nil, added.ofSource.group != nil else { return }
      _ = try Terms(added.groupKeys(in: rows.schema), in: rows, matching: wanted.matching, work)
    }
    if let reading { try checkParts(reading) } else { try WorkHandle.withoutReading(checkParts) }
  }

  /// As `check`, but a column that rows not yet read may add gets the benefit of the doubt.
  package func checkBeforeReading(_ wanted: Query) throws {
    do {
      try check(wanted)
    } catch {
      guard LateColumns.mayMend(error) else { throw error }
    }
  }
}

extension Query {
  /// Without the filters, sorts and sections that `earlier` has too.
  fileprivate func without(_ earlier: Query) -> Query {
    var added = self
    if matching == earlier.matching {
      added.filters.removeAll(where: earlier.filters.contains)
      added.having.removeAll(where: earlier.having.contains)
    }
    added.sort.removeAll(where: earlier.sort.contains)
    // A sort may name a key of the sections that is no column.
    if group == earlier.group, added.sort.isEmpty { added.group = nil }
    return added
  }
}

extension ColumnDefinition {
  /// With the type that the last of the rules which name it gives.
  func typed(by rules: [ReadingOptions.TypeRule]) -> ColumnDefinition {
    var typed = self
    typed.kind = rules.last(where: isNamed)?.kind ?? kind
    return typed
  }

  func isNamed(by rule: ReadingOptions.TypeRule) -> Bool {
    [name, ColumnName.written(name)].contains { $0.lowercased() == rule.column.trimmed.lowercased() }
  }
}

extension ViewOptions {
  /// Without the types of added columns, which a reader would not find.
  var readingOfSource: ReadingOptions {
    var reading = reading
    reading.types.removeAll { rule in query.additions.contains { $0.isNamed(by: rule) } }
    return reading
  }
}
