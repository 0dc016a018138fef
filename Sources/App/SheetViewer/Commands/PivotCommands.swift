import SheetActions
import SheetWindow

/// The keys that build a pivot.
extension Commands {
  static let pivot: [Command] = [
    Command("pivot-rows", keys: "P", "pivot: a row for each value of this column") {
      actions, _ in
      try actions.pivots.mark(as: .rows)
    },
    Command("pivot-across", keys: "|", "pivot: a column for each value of this column") { actions, _ in
      try actions.pivots.mark(as: .across)
    },
    Command("pivot-figure", keys: "#", "a figure of this column; with sections, under each") { actions, _ in
      try actions.pivots.mark(as: .figure)
    },
    Command("next-function", keys: "%", "the figure's next function: sum, mean, median, min, max, distinct, count") {
      actions, _ in
      try actions.pivotTerms.takeNextFunction()
    },
    Command("next-period", keys: "D", "dates by month, year, day or hour; outside a pivot, as sections") {
      actions, _ in
      try actions.pivotTerms.takeNextPeriod()
    },
    Command(
      "bin-times", "pivot: a row for each 5 minutes, or any other length of time",
      words: "bucket interval resample period timeline seconds minutes hours days weeks months years",
      takesQuantity: true
    ) { try $0.bins.binTimes(length: $1.argument) },
    Command(
      "bin-numbers", "pivot: a row for each range of this column's numbers", words: "bucket band bracket",
      takesQuantity: true
    ) { try $0.bins.binNumbers(width: $1.argument) },
    Command("percentile", "a figure such as p95 of this column", words: "quantile quartile tail", takesQuantity: true) {
      try $0.bins.addPercentile($1.argument)
    },
    Command("unmark", keys: "X", "take this key or figure away") { actions, _ in try actions.pivotTerms.unmark() },
    Command("add-section-key", keys: "Z", "divide the sections by this column too") { actions, _ in
      try actions.pivots.toggleSectionKey()
    },
  ]
}
