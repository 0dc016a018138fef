import SheetBase
import SheetDocument
import SheetExport
import SheetFormats
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetTable
import SheetWork

/// Gives an export the merges, frozen panes and widths that its view has on screen.
package struct ExportedView: Sendable {
  /// Merges are looked for in so many lines at a time, so that the work can be stopped.
  private static let linesAtOnce: Int = 4096

  private let result: QueryResult
  private var options: ViewOptions
  private let positions: [Range<Int>]?
  private let isLenient: Bool

  /// `positions` are those that are exported, in order; nil for all. Unknown columns are passed over if `isLenient`.
  package init(_ result: QueryResult, options: ViewOptions, positions: [Range<Int>]? = nil, isLenient: Bool) {
    self.result = result
    self.options = options
    self.positions = positions
    self.isLenient = isLenient
    // Folded rows are exported too.
    self.options.foldsSections = false
    self.options.foldExceptions = []
    self.options.toggledGroups = []
    self.options.reading.revealedRows = [Address.validNumbers]
    self.options.showsUnchanged = true
  }

  /// It makes a grid of its own, since the screen's belongs to another thread.
  @Sendable package func layout(for export: Export, _ work: WorkHandle) throws -> ExportLayout {
    // A workbook's merges come at its end.
    if result.table.design != nil { try result.table.wait(forRows: .max, work) }
    let grid = try ViewGrid(result.withSectionSummaries(work), options: options, isLenient: isLenient)
    let places = ExportedPlaces(grid, export: export, positions: positions)
    var layout = ExportLayout(frozenRows: places.rows(before: grid.frozen.y))
    layout.frozenColumns = places.columns(before: grid.frozen.x)
    for region in try merges(of: grid, work) {
      try work.check()
      layout.merges.append(places.merge(region))
      layout.substitutes += places.substitutes(in: region)
    }
    for (index, column) in places.columns.enumerated() { layout.widths[index] = Self.width(of: column, in: grid) }
    let document = result.document
    layout.title = document.opened.name ?? Self.withoutEndings(Path.name(of: document.name))
    if positions == nil { layout.lines = grid.exportedLines(at: places) }
    layout.mayHaveNotes = grid.design?.notes.isEmpty == false
    layout.decorate = try grid.decorator(work)
    return layout
  }

  /// `v1.2 report` for `v1.2 report.csv.gz`. An ending is a short word that starts with a letter.
  private static func withoutEndings(_ name: String) -> String {
    let longestEnding = 8
    var parts = name.split(separator: ".")
    while parts.count > 1, let last = parts.last, last.count <= longestEnding, last.first?.isLetter ?? false,
      last.allSatisfy({ $0.isLetter || $0.isNumber })
    {
      parts.removeLast()
    }
    return parts.joined(separator: ".")
  }

  /// Nil where it goes by the cells or by the screen.
  private static func width(of column: ColumnID, in grid: ViewGrid) -> Int? {
    switch grid.widthRules[column] ?? grid.widthRules[nil] {
    case .fixed(let width): width
    case nil: grid.design?.widths[column]
    default: nil
    }
  }

  private func merges(of grid: ViewGrid, _ work: WorkHandle) throws -> [Region] {
    var found: [Region] = []
    // By their first column: where in `found` the latest merge is, which the next lines may carry on.
    var latest: [Int: Int] = [:]
    for lines in linesWithMerges(in: grid) {
      for start in stride(from: lines.lowerBound, to: lines.upperBound, by: Self.linesAtOnce) {
        try work.check()
        let area = Region(rows: (start..<lines.upperBound).prefix(Self.linesAtOnce), columns: grid.columns.indices)
        for merge in grid.merges(crossing: area).sorted(by: { $0.rows.lowerBound < $1.rows.lowerBound }) {
          if let index = latest[merge.columns.lowerBound], found[index].overlaps(merge) {
            found[index] = found[index].union(merge)
          } else {
            latest[merge.columns.lowerBound] = found.count
            found.append(merge)
          }
        }
      }
    }
    return found
  }

  /// The body is read row by row, so as little of it as can be.
  private func linesWithMerges(in grid: ViewGrid) -> [Range<Int>] {
    let lastHeadNumber = grid.head.last?.number ?? 0
    let hasMergedBody = grid.mergesEqualCells || grid.merges.merges.contains { $0.last.number > lastHeadNumber }
    guard hasMergedBody else { return [grid.head.indices] }
    let chosen = positions?.filter { !$0.isEmpty }.map {
      grid.place(ofPosition: $0.lowerBound)..<grid.place(ofPosition: $0.upperBound - 1) + 1
    }
    return [grid.head.indices] + (chosen ?? [grid.body]) + [grid.body.upperBound..<grid.tableEnd]
  }
}
