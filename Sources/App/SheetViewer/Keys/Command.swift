/// Something that the user can ask for, by a key or by its name after `:`.
struct Command: Sendable {
  struct Invocation {
    /// The number typed before the key.
    var count: Int?
    /// What was typed after the name.
    var argument: String = ""

    var times: Int { count ?? 1 }
  }

  typealias Handler = @Sendable (Workspace, Invocation) throws -> Void

  let name: String
  /// Those that it has until the user says otherwise.
  let keys: [Key]
  /// For one that is offered at the `:` prompt, what follows its name, if anything does.
  let argument: String?
  /// A command's name in braces stands for its key.
  let summary: String
  let run: Handler

  /// `keys` are in the notation of `--keys`.
  init(_ name: String, keys: String = "", argument: String? = nil, _ summary: String, run: @escaping Handler) {
    self.name = name
    self.keys = (try? Key.sequence(keys)) ?? []
    self.argument = argument
    self.summary = summary
    self.run = run
  }
}
