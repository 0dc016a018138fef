/// One option: how it is read from a flag or a `:` command, written back, explained and completed.
package struct Option: Sendable {
  /// What may be typed as its value.
  package enum Value: Equatable, Sendable {
    case none
    case free(String)
    case choice([String])
    case columns(String)
    case file(String)
  }

  package let name: String
  package var short: Character?
  package let value: Value
  /// Whether the value may be left out, and so has to follow `=`.
  package var isValueOptional: Bool = false
  package let summary: String
  package let apply: @Sendable (inout Settings, String) throws -> Void
  /// What the bare `:` command does to a view that has the option. Nil for options that do not shape a view.
  package var reset: (@Sendable (inout ViewOptions) -> Void)?
  /// The values that give a view's state: none if it is the default, and an empty one for a switch that is on.
  package var spell: @Sendable (ViewOptions) -> [String] = { _ in [] }

  package var placeholder: String {
    switch value {
    case .none: ""
    case .choice(let choices): choices.joined(separator: "|")
    case .free(let name), .columns(let name), .file(let name): name
    }
  }

  var longFlag: String { "--" + name }

  /// The long one first.
  var flags: [String] {
    guard let short else { return [longFlag] }
    return [longFlag, "-\(short)"]
  }

  /// What a command line needs to give it `text`.
  func words(giving text: String) -> [String] {
    guard value != .none else { return [longFlag] }
    guard isValueOptional else { return [longFlag, text] }
    return [text.isEmpty ? longFlag : "\(longFlag)=\(text)"]
  }

  func with(short: Character) -> Option {
    var option = self
    option.short = short
    return option
  }

  func withOptionalValue() -> Option {
    var option = self
    option.isValueOptional = true
    return option
  }
}
