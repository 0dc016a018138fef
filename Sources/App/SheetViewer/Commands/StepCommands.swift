import SheetActions
import SheetKeys
import SheetSteps
import SheetWindow

/// The commands that build on a result. They take their columns from the cursor, so they need no syntax.
extension Commands {
  static let steps: [Command] = [list] + reports + choosing + reshaping + windows

  private static let list: Command = Command(
    "steps", keys: "S", argument: "", "the steps, with their rows: look at, edit, move or remove one",
    words: "chain pipeline history applied reorder"
  ) { actions, _ in try actions.stepsPanel.toggle() }

  private static let reports: [Command] = [
    Command(
      "tidy", keys: "W", argument: "", "the long table that this layout stands for, by ordinary steps",
      words: "clean normalize wide report records headings"
    ) { actions, _ in actions.reports.tidy() },
    Command("check-table", keys: "C", "list what looks wrong; {enter} goes there", words: words(of: CheckStep.flag)) {
      actions, _ in actions.reports.check()
    },
  ]

  private static let choosing: [Command] = [
    Command(
      "unique-rows", "drop duplicate rows; with a selection, by its columns",
      words: words(of: UniqueStep.flag, "remove dropping")
    ) { actions, _ in try actions.reshape.dropDuplicates() },
    Command(
      "unique-values", "drop duplicates of this column: the first row of each value",
      words: words(of: UniqueStep.flag, "remove dropping")
    ) { actions, _ in try actions.reshape.apply(UniqueStep.flag) },
    Command(
      "top-rows", "the rows with the largest values here, of all or of each group",
      words: "best highest most greatest biggest latest per", takesQuantity: true
    ) { try $0.ranking.keepTop(.largest, count: $1.argument) },
    Command(
      "bottom-rows", "the rows with the smallest values here, of all or of each group",
      words: "worst lowest least fewest earliest per", takesQuantity: true
    ) { try $0.ranking.keepTop(.smallest, count: $1.argument) },
    Command(
      "head-rows", "the first rows as they come, of all or of each group", words: "first limit per",
      takesQuantity: true
    ) { try $0.ranking.keepTop(.first, count: $1.argument) },
  ]

  private static let reshaping: [Command] = [
    Command(
      "join-table", keys: "J", "join another table: look up its columns, or find rows with no match",
      words: words(of: JoinStep.flag)
    ) { actions, _ in try actions.joins.begin() },
    Command(
      "unpivot-columns", "wide to long: rows of the selected columns, or of all from this one on",
      words: words(of: UnpivotStep.flag)
    ) { actions, _ in try actions.reshape.unpivot() },
    Command("fill-down", "give the empty cells of this column the value above them", words: words(of: FillStep.flag)) {
      actions, _ in try actions.reshape.apply(FillStep.flag)
    },
    Command("explode-column", "a row for each element or part of this column", words: words(of: ExplodeStep.flag)) {
      actions, _ in try actions.reshape.explode()
    },
    Command("rename-column", "give this column another name", words: words(of: RenameStep.flag)) { actions, _ in
      actions.reshape.rename()
    },
  ]

  private static let windows: [Command] = [
    window("running-total", .running, "the sum of this column so far", words: "cumulative cumsum accumulate balance"),
    window(
      "share-of-total", .share, "this column as a percent of its total, or of its group's",
      words: "percent percentage total proportion fraction part"),
    window("rank-rows", .rank, "rank by this column, 1 for the greatest", words: "ranking position place standing"),
    window(
      "change-from-previous", .change, "the change in this column from the previous row",
      words: "difference delta increase month week year day over row"),
    window(
      "growth-from-previous", .growth, "that change in percent, as for month on month",
      words: "change percent percentage rate month week year day over row mom yoy"),
    window("previous-value", .previous, "this column's value in the previous row", words: "lag shift before above"),
    window("row-number", .row, "number the rows, of all or of each group", words: "index counter sequence enumerate"),
  ]

  private static func window(_ name: String, _ column: WindowColumn, _ summary: String, words: String) -> Command {
    Command(name, summary, words: words + " window") { actions, _ in try actions.ranking.add(column) }
  }

  private static func words(of flag: StepFlag, _ others: String = "") -> String {
    ((flag.kind?.searchWords ?? []) + [others]).joined(separator: " ")
  }
}
