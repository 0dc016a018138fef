import SheetActions
import SheetKeys
import SheetWindow

/// The commands that build on a result.
extension Commands {
  static let steps: [Command] = [
    Command("steps", keys: "S", argument: "", "the steps, with their rows: look at, edit, move or remove one") {
      actions, _ in
      try actions.stepsPanel.toggle()
    }
  ]
}
