import SheetBase
import SheetLayout
import SheetQuery
import SheetTable

/// The count and sum of what is selected.
package struct SelectionSummary {
  private static let placeAfterSum: Int = 2

  package let regions: [Region]
  /// About the types of the columns that are summed.
  package let notices: [Notice]
  /// Nil while they are being worked out.
  package var aggregates: SelectionAggregates?

  package init(regions: [Region], notices: [Notice]) {
    self.regions = regions
    self.notices = notices
  }

  /// The parts of the status line, most important first.
  package var labels: [String] {
    guard let aggregates else { return ["summing…"] }
    var labels = ["count \(aggregates.filled.grouped)"] + aggregates.figures.map { "\($0.name) \($0.text.abridged)" }
    if let misfits = aggregates.misfits.summary { labels.insert(misfits, at: min(Self.placeAfterSum, labels.count)) }
    return labels
  }
}
