import SheetKeys
import SheetOptions
import SheetWindow

/// From a key to what it means just now: an answer, a letter at a prompt, a count, or a command.
struct KeyDispatcher {
  /// Their control keys work at a prompt too.
  private static let commandsOfTerminal: [String] = ["suspend", "redraw"]

  let feedback: Feedback
  let bindings: Bindings
  let input: InputLine
  let prompts: PromptHandler
  let commands: CommandRunner

  private var keymap: Keymap { bindings.keymap }

  func press(_ key: Key) throws {
    if case .control = key, let command = keymap.command(for: [key]), Self.commandsOfTerminal.contains(command.name) {
      return try commands.run(command)
    }
    if let question = input.takeQuestion() {
      guard case .character(let answer) = key else { return }
      try question.answers[answer.lowercased().first ?? answer]?()
      return
    }
    if input.prompt != nil { return try prompts.type(key) }
    let keys = input.takeBegunKeys() + [key]
    let command = keymap.command(for: keys)
    let awaitsMore = keymap.awaitsMore(after: keys)
    let mayCount = keys.count == 1 && (input.count != nil || (command == nil && !awaitsMore))
    if mayCount, input.addToCount(key) { return }
    if awaitsMore { return input.begin(keys) }
    let count = input.takeCount()
    if let command { return try commands.run(command, count: count) }
    guard key != .named(.escape) else { return }
    feedback.say("\(keys.label) does nothing; \(bindings.key(for: "help")) lists the keys")
  }
}
