import SheetBase
import SheetOptions

/// Something that the user can do, as the help and the palette list it.
package struct HelpEntry: Sendable {
  package enum Action: Equatable, Sendable {
    case run(CommandText)
    /// Opens the `:` prompt with this text, for the user to finish.
    case start(String)
  }

  /// The user's own, with spaces between them.
  package var keys: String = ""
  package var text: String
  /// What it is called after `:`, and what follows that.
  package var name: String = ""
  var placeholder: String = ""
  package var action: Action?

  /// Its keys, or else how it is typed.
  package var trigger: String {
    guard keys.isEmpty, !name.isEmpty else { return keys }
    return ":\(name) \(placeholder)".trimmed
  }
}

extension HelpEntry {
  init(_ command: CommandInfo, keymap: Keymap) {
    self.init(
      named: command.name, placeholder: command.keys.isEmpty ? command.argument ?? "" : "",
      text: keymap.spelling(command.summary), keymap: keymap)
  }

  init(_ option: Option, keymap: Keymap) {
    self.init(named: option.name, placeholder: option.placeholder, text: option.summary, keymap: keymap)
    // A key runs an option bare, which for one with a value only resets it.
    if option.value != .none { keys = "" }
    guard case .choice(let choices) = option.value else { return }
    placeholder = ""
    text += ": " + choices.joined(separator: ", ")
  }

  init(_ binding: Keymap.Binding) {
    self.init(keys: binding.keys.label, text: ":\(binding.command)", action: .run(binding.command))
  }

  private init(named name: String, placeholder: String, text: String, keymap: Keymap) {
    let action: Action = placeholder.isEmpty ? .run(CommandText(name)) : .start(name + " ")
    let keys = keymap.labels(for: name).joined(separator: " ")
    self.init(keys: keys, text: text, name: name, placeholder: placeholder, action: action)
  }
}
