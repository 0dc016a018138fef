import SheetActions
import SheetKeys
import SheetWindow

/// The keys that add columns.
extension Commands {
  static let computing: [Command] = [
    Command("new-column", keys: "e", "a computed column: total = price * qty") { actions, _ in
      actions.workspace.input.open(.addition)
    }
  ]
}
