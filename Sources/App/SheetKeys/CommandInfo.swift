/// What the help, the prompts and the bindings know of a command: all but what it does.
package struct CommandInfo: Sendable {
  package let name: String
  /// Those that it has until the user says otherwise.
  package let keys: [Key]
  /// For one that is offered at the `:` prompt, what follows its name, if anything does.
  package let argument: String?
  /// A command's name in braces stands for its key.
  package let summary: String

  /// What else people call it, for the palette.
  package var words: String = ""
  /// Whether the palette hands it the number that is typed there, as in `top 3`.
  package var takesQuantity: Bool = false

  var takesFile: Bool { argument == "FILE" }

  /// `keys` are in the notation of `--keys`.
  package init(_ name: String, keys: String, argument: String?, summary: String) {
    self.name = name
    self.keys = (try? Key.sequence(keys)) ?? []
    self.argument = argument
    self.summary = summary
  }
}
