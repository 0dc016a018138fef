/// The keys that build a pivot.
extension Commands {
  static let pivot: [Command] = [
    Command("pivot-rows", keys: "P", "pivot: a row for each value of this column") {
      workspace, _ in
      try workspace.pivoting.mark(as: .rows)
    },
    Command("pivot-across", keys: "|", "pivot: a column for each value of this column") { workspace, _ in
      try workspace.pivoting.mark(as: .across)
    },
    Command("pivot-figure", keys: "#", "a figure of this column; with sections, under each") { workspace, _ in
      try workspace.pivoting.mark(as: .figure)
    },
    Command("next-function", keys: "%", "the figure's next function: sum, mean, median, min, max, distinct, count") {
      workspace, _ in
      try workspace.remarking.takeNextFunction()
    },
    Command("next-period", keys: "D", "dates by month, year, day or hour; outside a pivot, as sections") {
      workspace, _ in
      try workspace.remarking.takeNextPeriod()
    },
    Command("unmark", keys: "X", "take this key or figure away") { workspace, _ in try workspace.remarking.unmark() },
    Command("add-section-key", keys: "Z", "divide the sections by this column too") { workspace, _ in
      try workspace.pivoting.toggleSectionKey()
    },
  ]
}
