import SheetBase
import SheetGrid
import SheetLayout
import SheetQuery
import SheetTable
import SheetValues
import SheetWindow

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
    let parts: [SelectionAggregates.Part] = regions.map { (grid.positions(in: $0.rows), summedColumns(of: $0)) }
    let notices = grid.typeNotices(of: parts.flatMap(\.columns).withoutRepeats())
    summed.summary = SelectionSummary(regions: regions, notices: notices)
    guard needsJob(parts) else {
      summed.summary?.aggregates = aggregates(of: parts)
      return
    }
    jobs.start(.summary, for: summed, label: nil) { [relation = grid.relation] work in
      try SelectionAggregates(parts, in: relation, work)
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
