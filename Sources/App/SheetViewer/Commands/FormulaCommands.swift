import SheetActions
import SheetFormula

/// The commands for reviewing a workbook.
extension Commands {
  static let formulas: [Command] = [
    Command("toggle-formulas", keys: "`", "show formulas in place of their results", words: "inputs typed hardcoded") {
      actions, _ in try actions.formulas.toggleFormulas()
    },
    Command(
      "precedents", keys: "E", "light up what this formula reads; again chooses the next, {enter} goes there",
      words: "references inputs source where from"
    ) { actions, _ in try actions.formulas.light(.precedents) },
    Command("readers", keys: "d", "the same for the formulas that read this cell", words: "dependents uses feeds") {
      actions, _ in try actions.formulas.light(.dependents)
    },
    Command("go-back", keys: "<C-o>", "back to the cell that a reference was followed from", words: "return jump") {
      actions, _ in try actions.formulas.goBack()
    },
    Command(
      "trace-cell", keys: "K", "the tree of all that this cell rests on, or of all that an input feeds",
      words: "precedents dependents why"
    ) {
      actions, _ in try actions.formulas.showTree()
    },
    Command(
      "set-cell", keys: "O", "try another value here, and see all that moves",
      words: "what if change edit input scenario"
    ) {
      actions, _ in try actions.formulas.askForValue()
    },
    Command("names", argument: "", "the workbook's defined names; {enter} goes to one", words: "named ranges") {
      actions, _ in
      try actions.formulas.listNames()
    },
  ]
}
