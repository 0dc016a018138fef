import SheetBase
import SheetLayout
import SheetQuery

/// The count and sum of what is selected.
struct SelectionSummary {
  private static let placeAfterSum: Int = 2

  let regions: [Region]
  /// Nil while they are being worked out.
  var aggregates: SelectionAggregates?
  /// What the figures are in, where the cells are in several units.
  var unit: Notice?

  /// How a workbook writes the numbers of the selected columns, where they agree.
  var format: (@Sendable (Double) -> String)?

  /// The parts of the status line, most important first.
  var labels: [String] {
    guard let aggregates else { return ["summing…"] }
    var labels = ["count \(aggregates.filled.grouped)"]
    if let mean = aggregates.sum.mean, let least = aggregates.least, let greatest = aggregates.greatest {
      let total = aggregates.sum.total
      let figures = [
        ("sum", total), ("mean", mean.rounded(places: max(2, total.places))), ("min", least), ("max", greatest),
      ]
      for (name, value) in figures {
        let plain = value.spelled(decimal: aggregates.decimal, isGrouped: true, places: total.places)
        let spelled = value.formatted(by: format)?.trimmed ?? plain
        labels.append("\(name) \(spelled.abridged)")
      }
      if let unit { labels.insert(unit.summary, at: Self.placeAfterSum) }
    }
    if let misfits = aggregates.misfits.summary { labels.insert(misfits, at: min(Self.placeAfterSum, labels.count)) }
    return labels
  }
}
