import SheetBase
import SheetDocument
import SheetExport
import SheetLayout
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetWork

/// Some cells of a grid, ready to be written on another thread.
package struct Excerpt: Sendable {
  /// One table of the output. Finding its rows is long work, so it is left to `write`.
  private struct Part {
    let export: Export
    /// Nil for all.
    let positions: [Range<Int>]?
  }

  /// Blocks that make one table together, by their places.
  private struct Group {
    var rows: [Range<Int>]
    let columns: [Int]
  }

  private let parts: [Part]

  package init(all rows: Relation, of grid: ViewGrid, as format: ExportFormat) throws {
    var options = grid.options
    // What is for people to look at has the totals that the screen has.
    if format.hasLayout { options.printsTotals = true }
    var columns = try grid.result.printedColumns(for: options, isLenient: true)
    if grid.schema.columns.contains(where: \.isDrawing) {
      columns = grid.schema.withoutDrawings(columns ?? grid.schema.columnIDs)
    }
    var export = Export(rows, as: format, columns: columns)
    export.footer = grid.result.printedFooter(for: options)
    export.guardsFormulas = grid.options.guardsFormulas
    export.isTyped = grid.options.writesTypes
    export.layout = ExportedView(grid.result, options: grid.options, isLenient: true).layout
    parts = [Part(export: export, positions: nil)]
  }

  package init(_ regions: [Region], of grid: ViewGrid, as format: ExportFormat) {
    parts = Self.groups(of: regions, mustBeOne: format == .json || format.hasLayout || format.isColumnar).map { group in
      func isChosen(_ place: Int) -> Bool { group.rows.contains { $0.contains(place) } }
      let columns = grid.schema.withoutDrawings(group.columns.map { grid.columns[$0] })
      var export = Export(grid.relation, as: format, columns: columns)
      if format == .tsv { export.header = grid.head.indices.filter(isChosen).map { grid.head[$0] } }
      let footer = grid.result.pivot?.exactFooter ?? grid.footer
      export.footer = footer.indices.filter { isChosen(grid.body.upperBound + $0) }.map { footer[$0] }
      export.guardsFormulas = grid.options.guardsFormulas
      export.isTyped = grid.options.writesTypes
      let positions = group.rows.map(grid.positions).joinedWhereTouching
      export.layout = ExportedView(grid.result, options: grid.options, positions: positions, isLenient: true).layout
      return Part(export: export, positions: positions)
    }
  }

  /// An empty line parts one table from the next. Returns how many cells were guarded.
  package func write(_ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void) throws -> Int {
    var guarded = 0
    for (index, part) in parts.enumerated() {
      if index > 0 { try "\n".withBytes(emit) }
      var export = part.export
      if let positions = part.positions { export.relation = export.relation.subset(positions) }
      guarded += try export.write(work, to: emit)
    }
    return guarded
  }

  /// Blocks that share their rows or their columns make one table.
  private static func groups(of regions: [Region], mustBeOne: Bool) -> [Group] {
    let shareRows = Set(regions.map(\.rows)).count == 1
    if shareRows || mustBeOne {
      return [Group(rows: regions.map(\.rows), columns: Set(regions.flatMap(\.columns)).sorted())]
    }
    var groups: [Group] = []
    for region in regions {
      let columns = Array(region.columns)
      if let same = groups.firstIndex(where: { $0.columns == columns }) {
        groups[same].rows.append(region.rows)
      } else {
        groups.append(Group(rows: [region.rows], columns: columns))
      }
    }
    return groups
  }
}

extension Schema {
  /// Unless they are all that was asked for.
  fileprivate func withoutDrawings(_ chosen: [ColumnID]) -> [ColumnID] {
    let others = chosen.filter { !self[$0].isDrawing }
    return others.isEmpty ? chosen : others
  }
}
