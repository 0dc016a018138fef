/// The keys that add columns.
extension Commands {
  static let computing: [Command] = [
    Command("new-column", keys: "e", "a computed column: total = price * qty") { workspace, _ in
      workspace.prompting.open(.addition)
    }
  ]
}
