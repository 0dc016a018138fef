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
    Command("unmark", keys: "X", "take this key or figure away") { actions, _ in try actions.pivotTerms.unmark() },
    Command("add-section-key", keys: "Z", "divide the sections by this column too") { actions, _ in
      try actions.pivots.toggleSectionKey()
    },
  ]
}
