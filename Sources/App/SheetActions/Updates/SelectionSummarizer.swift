import SheetBase
import SheetGrid
import SheetLayout
import SheetQuery
import SheetTable
import SheetValues
import SheetWindow
import SheetWork

/// Keeps the count and the sum of the selection up to date.
package struct SelectionSummarizer: WindowAction {
  /// A selection of up to so many cells is added up at once, so that its figures keep pace with the cursor.
  private static let mostCellsAtOnce: Int = 4000
  /// Fetching a row costs about as much as adding this many cells.
  private static let cellsPerRowFetched: Int = 20

  let tabs: Tabs
  let jobs: Jobs

  package func update() {
    let summed = window
    let regions = summed.regions
    guard regions != summed.summary?.regions ?? [] else { return }
    jobs.stop(.summary, for: summed)
    summed.summary = nil
    guard !regions.isEmpty else { return }
    let whole: [SelectionAggregates.Part] = regions.map { (grid.positions(in: $0.rows), summedColumns(of: $0)) }
    let parts = withoutOtherRows(whole)
    let hasRule = grid.report?.rule != nil
    let notices = grid.typeNotices(of: parts.flatMap(\.columns).withoutRepeats())
    summed.summary = SelectionSummary(regions: regions, notices: notices)
    guard hasRule || needsJob(parts) else {
      summed.summary?.aggregates = aggregates(of: parts)
      return
    }
    jobs.start(.summary, for: summed, label: nil) { [relation = grid.relation] work in
      try hasRule
        ? Self.aggregates(ofRecordsIn: parts, of: relation, work) : SelectionAggregates(parts, in: relation, work)
    } done: { result in
      if summed.summary?.regions == regions { summed.summary?.aggregates = try result.get() }
    }
  }

  /// Totals would count their figures twice, so they are added only to each other.
  private func summedColumns(of region: Region) -> [ColumnID] {
    let columns = Array(grid.columns[region.columns])
    let others = columns.filter { !grid.schema.isTotal($0) }
    let hasFigures = others.contains { $0.index >= grid.schema.traits.keyColumns }
    return hasFigures ? others : columns
  }

  /// The same holds for a report's totals, headings and repeated headers.
  private func withoutOtherRows(_ parts: [SelectionAggregates.Part]) -> [SelectionAggregates.Part] {
    let records = parts.flatMap { part -> [SelectionAggregates.Part] in
      let others = (grid.positionsOfOtherRows(in: part.columns) ?? []).filter(part.positions.contains)
      let starts = [part.positions.lowerBound] + others.map { $0 + 1 }
      return zip(starts, others + [part.positions.upperBound]).filter { $0 < $1 }.map { ($0..<$1, part.columns) }
    }
    return records.isEmpty ? parts : records
  }

  /// In a long report, the rows have to be read to tell which are data.
  private static func aggregates(
    ofRecordsIn parts: [SelectionAggregates.Part], of relation: Relation, _ work: WorkHandle
  )
    throws -> SelectionAggregates
  {
    let records = try relation.table.records(work) as? RecordTable
    try records?.wait(forRows: parts.map(\.positions.upperBound).max() ?? 0, work)
    let own = parts.compactMap { part in
      records.map {
        (
          $0.index(ofWholeRow: part.positions.lowerBound)..<$0.index(ofWholeRow: part.positions.upperBound),
          part.columns
        )
      }
    }
    guard let records, own.contains(where: { !$0.0.isEmpty }) else {
      return try SelectionAggregates(parts, in: relation, work)
    }
    return try SelectionAggregates(own, in: Relation(records), work)
  }

  private func needsJob(_ parts: [SelectionAggregates.Part]) -> Bool {
    let rows = parts.map(\.positions).joinedWhereTouching.map(\.count).reduce(0, +)
    let width = parts.map(\.columns.count).max() ?? 0
    if rows * max(Self.cellsPerRowFetched, width) > Self.mostCellsAtOnce { return true }
    // Only the whole column can settle a doubt about its decimal mark.
    let types = grid.relation.types
    return grid.extent.phase == .done && parts.flatMap(\.columns).contains { types.guess($0).basis == .ambiguous }
  }

  private func aggregates(of parts: [SelectionAggregates.Part]) -> SelectionAggregates? {
    let positions = parts.map(\.positions).joinedWhereTouching.joined()
    let rows = positions.compactMap { position in grid.row(atPosition: position).map { (position, $0) } }
    return try? SelectionAggregates(parts, among: rows, types: grid.relation.types)
  }
}
