/// The commands that keep something for later, and those of the settings.
extension Commands {
  static let keeping: [Command] = [
    Command("write", argument: "FILE", "save the table as .csv, .xlsx, .json, .md or .html") {
      try $0.output.write(to: $1.argument)
    },
    Command("save-view", argument: "FILE", "save the sort, filters and layout, for another day") {
      try $0.recalling.saveView(to: $1.argument)
    },
    Command("view", argument: "FILE", "apply a saved view") { try $0.recalling.applyView(at: $1.argument) },
    Command("resume", keys: "U", argument: "", "apply the view that this file had last time") { workspace, _ in
      try workspace.recalling.resume()
    },
    Command("command", argument: "", "show and copy the command line that gives this view") { workspace, _ in
      try workspace.output.showCommandLine()
    },
    Command("bind", argument: "KEYS COMMAND", "give keys a command") { try $0.configuration.keymap.bind($1.argument) },
    Command("unbind", argument: "KEYS", "free keys") { try $0.configuration.keymap.unbind($1.argument) },
    Command("style", argument: "ROLE COLOUR", "set a colour") { try $0.configuration.styles.set($1.argument) },
  ]
}
