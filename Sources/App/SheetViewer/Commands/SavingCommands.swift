import SheetActions
import SheetKeys
import SheetRender
import SheetWindow

/// The commands that save something, and those of the settings.
extension Commands {
  static let saving: [Command] = [
    Command("write", argument: "FILE", "save the table as .csv, .xlsx, .parquet, .json, .md, .html and more") {
      try $0.output.write(to: $1.argument)
    },
    Command("save-view", argument: "FILE", "save the sort, filters and layout, for another day") {
      try $0.savedViews.saveView(to: $1.argument)
    },
    Command("view", argument: "FILE", "apply a saved view") { try $0.savedViews.applyView(at: $1.argument) },
    Command("resume", keys: "U", argument: "", "apply the view that this file had last time") { actions, _ in
      try actions.savedViews.resume()
    },
    Command("command", argument: "", "show and copy the command line that gives this view") { actions, _ in
      try actions.output.showCommandLine()
    },
    Command("bind", argument: "KEYS COMMAND", "give keys a command") {
      try $0.workspace.bindings.keymap.bind($1.argument)
    },
    Command("unbind", argument: "KEYS", "free keys") { try $0.workspace.bindings.keymap.unbind($1.argument) },
    Command("style", argument: "ROLE COLOUR", "set a colour") { try $0.workspace.styles.set($1.argument) },
  ]
}
