import SheetBase
import SheetLayout
import SheetQuery

/// The count and sum of what is selected.
struct SelectionSummary {
  let regions: [Region]
  /// Nil while they are being worked out.
  var aggregates: SelectionAggregates?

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
        let spelled = value.spelled(decimal: aggregates.decimal, isGrouped: true, places: total.places)
        labels.append("\(name) \(spelled.abridged)")
      }
    }
    if let misfits = aggregates.misfits.summary { labels.insert(misfits, at: min(2, labels.count)) }
    return labels
  }
}
