import SheetBase
import SheetGrid
import SheetLayout
import SheetOptions
import SheetTable

/// What arranging a window has found to say.
struct LayoutNotices {
  /// How many of a merge's rows are looked at for values that it hides.
  private static let checkedRows: Int = 500

  private var ofFrozenCells: [Notice] = []
  private var ofMerges: [Notice] = []
  private var checkedMerges: Set<CellRange> = []

  var all: [Notice] { ofMerges + ofFrozenCells }

  mutating func update(for layout: Layout, of grid: ViewGrid) {
    ofFrozenCells = [
      Self.notice(ofFrozen: "row", on: layout.axes.y), Self.notice(ofFrozen: "column", on: layout.axes.x),
    ]
    .compactMap { $0 }
    guard !grid.options.merges.isEmpty else { return }
    for cell in layout.cells where !cell.whole.isSingle { checkMerge(at: cell.whole.first, in: grid) }
  }

  private static func notice(ofFrozen noun: String, on axis: Axis) -> Notice? {
    let wanted = min(axis.rules.frozen, axis.count)
    guard axis.frozen < wanted else { return nil }
    return Notice.routine("\(axis.frozen) of \(wanted.counted(noun)) frozen, to leave room to scroll")
  }

  private mutating func checkMerge(at place: Place, in grid: ViewGrid) {
    guard let merge = grid.statedMerge(at: place), grid.options.merges.contains(merge) else { return }
    guard checkedMerges.insert(merge).inserted else { return }
    let harmless = [grid.content(of: Region(place)).text.trimmed, ""]
    let rows = merge.numbers.prefix(Self.checkedRows).lazy.compactMap(grid.row(numbered:))
    let hidesValues = rows.contains { row in
      merge.columns.prefix(row.count).contains { !harmless.contains(row[$0].trimmed) }
    }
    if hidesValues { ofMerges.append(Notice("the merge \(merge) hides different values")) }
  }
}
