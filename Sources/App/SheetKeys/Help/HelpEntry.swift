import SheetBase
import SheetOptions
import SheetSteps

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
  /// What else people call it.
  var words: String = ""
  var takesQuantity: Bool = false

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
    words = command.words
    takesQuantity = command.takesQuantity
  }

  init(_ option: Option, keymap: Keymap) {
    self.init(named: option.name, placeholder: option.placeholder, text: option.summary, keymap: keymap)
    if let kind = StepFlag.named(option.name)?.kind, kind.flags.first?.name == option.name {
      words = kind.searchWords.joined(separator: " ")
    }
    // A key runs an option bare, which for one with a value only resets it.
    if option.value != .none { keys = "" }
    guard case .choice(let choices) = option.value else { return }
    placeholder = ""
    text += ": " + choices.joined(separator: ", ")
  }

  /// The same, to be run with `quantity` if it takes one.
  func given(_ quantity: String?) -> HelpEntry {
    guard takesQuantity, let quantity else { return self }
    var entry = self
    entry.name += " " + quantity
    entry.action = .run(CommandText(entry.name))
    return entry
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
