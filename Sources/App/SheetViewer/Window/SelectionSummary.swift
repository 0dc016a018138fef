import SheetBase
import SheetLayout
import SheetQuery

/// The count and sum of what is selected.
struct SelectionSummary {
  private static let placeAfterSum: Int = 2

  let regions: [Region]
  /// Nil while they are being worked out.
  var aggregates: SelectionAggregates?

  /// The parts of the status line, most important first.
  var labels: [String] {
    guard let aggregates else { return ["summing…"] }
    var labels = ["count \(aggregates.filled.grouped)"] + aggregates.figures.map { "\($0.name) \($0.text.abridged)" }
    if let misfits = aggregates.misfits.summary { labels.insert(misfits, at: min(Self.placeAfterSum, labels.count)) }
    return labels
  }
}
