import SheetActions
import SheetKeys

/// Something that the user can ask for, by a key or by its name after `:`.
struct Command: Sendable {
  struct Invocation {
    /// The number typed before the key.
    var count: Int?
    /// What was typed after the name.
    var argument: String = ""

    var times: Int { count ?? 1 }
  }

  typealias Handler = @Sendable (Actions, Invocation) throws -> Void

  let info: CommandInfo
  let run: Handler

  init(
    _ name: String, keys: String = "", argument: String? = nil, _ summary: String, words: String = "",
    takesQuantity: Bool = false, run: @escaping Handler
  ) {
    var info = CommandInfo(name, keys: keys, argument: argument, summary: summary)
    info.words = words
    info.takesQuantity = takesQuantity
    self.info = info
    self.run = run
  }
}
