import SheetBase
import SheetQuery
import SheetValues

/// The count and sum of the selection.
extension Viewer {
  /// A small selection is added up at once, so that its figures keep pace with the cursor.
  func updateFigures() {
    let (sheet, view, regions) = (sheet, sheet.view, sheet.regions)
    guard regions != sheet.figures?.regions ?? [] else { return }
    jobs.stop { $0 == .figures && $1 === sheet }
    sheet.figures = regions.isEmpty ? nil : (regions, nil)
    guard !regions.isEmpty else { return }
    let parts = regions.map { (positions: view.positions(in: $0.rows), columns: Array(view.columns[$0.columns])) }
    let (projection, rows) = (view.projection, Self.joined(parts.map(\.positions)))
    let isDoubtful = parts.contains { $0.columns.contains { projection.types.guess($0).basis == .ambiguous } }
    guard
      rows.map(\.count).reduce(0, +) * max(20, parts.map(\.columns.count).max() ?? 0) > 4000
        || (isDoubtful && view.extent.phase == .done)
    else {
      var figures = SelectionAggregates()
      for position in rows.joined() {
        guard let row = view.row(atPosition: position) else { continue }
        for column in Set(parts.filter { $0.positions.contains(position) }.flatMap(\.columns)) {
          row.withValue(column.index) { figures.add($0, column: column, guess: projection.types.guess(column)) }
        }
      }
      sheet.figures?.result = figures
      return
    }
    jobs.start(.figures, for: sheet, label: nil) { work in
      try SelectionAggregates(parts, in: projection, work)
    } done: { [unowned self] result in
      attempt { if sheet.figures?.regions == regions { sheet.figures?.result = try result.get() } }
    }
  }
}

extension SelectionAggregates {
  /// The parts of the status line, most important first.
  var labels: [String] {
    var labels = ["count \(filled.grouped)"]
    if sum.count > 0, let mean = sum.mean, let least, let greatest {
      let total = sum.total
      let spell = { (value: BigDecimal) in
        value.spelled(decimal: decimal, isGrouped: true, places: total.places).abridged
      }
      labels += ["sum \(spell(total))", "mean \(spell(mean.rounded(places: max(2, total.places))))"]
      labels += ["min \(spell(least))", "max \(spell(greatest))"]
    }
    if let summary = misfits.summary { labels.insert(summary, at: min(2, labels.count)) }
    return labels
  }
}
