import SheetBase
import SheetOptions
import SheetPlatform

/// Which keys run which commands. Whatever names a key to the user asks here.
package struct Keymap: Sendable {
  package struct Binding: Equatable, Sendable {
    /// Typed one after the other.
    package let keys: [Key]
    package let command: CommandText
  }

  private static let longestSequence: Int = 8

  package let commands: CommandCatalog
  /// The user's, which are named first.
  package private(set) var own: [Binding] = []
  private var standard: [Binding]

  package init(_ commands: CommandCatalog) {
    self.commands = commands
    standard = commands.all.flatMap { command in
      command.keys.map { Binding(keys: [$0], command: CommandText(name: command.name, value: nil)) }
    }
  }

  package func command(for keys: [Key]) -> CommandText? { first { $0.keys == keys }?.command }

  /// Whether some binding has more keys after these.
  package func awaitsMore(after keys: [Key]) -> Bool {
    own.contains { $0.keys.count > keys.count && $0.keys.starts(with: keys) }
  }

  /// Of all the keys of a command, or of an option without a value.
  package func labels(for name: String) -> [String] { (own + standard).filter { $0.runs(name) }.map(\.keys.label) }

  /// How a message tells the user to run a command.
  package func key(for name: String) -> String { first { $0.runs(name) }?.keys.label ?? ":" + name }

  /// With the key in place of each command's name in braces.
  package func spelling(_ text: String) -> String {
    let pieces = text.split(separator: "{", omittingEmptySubsequences: false)
    let spelled = pieces.dropFirst().map { piece in
      let name = piece.prefix { $0 != "}" }
      return key(for: String(name)) + piece.dropFirst(name.count + 1)
    }
    return pieces[0] + spelled.joined()
  }

  /// From `KEYS COMMAND`. No key waits to see whether another follows, so a sequence takes its first keys' meaning away.
  package mutating func bind(_ text: String) throws {
    let notation = text.prefix { !$0.isWhitespace }
    var line = String(text[notation.endIndex...]).trimmed
    // Vim's mappings end so.
    if let ending = ["<cr>", "<enter>"].first(where: line.lowercased().hasSuffix) { line.removeLast(ending.count) }
    let command = CommandText(line)
    guard !command.name.isEmpty else { throw Failure("bind needs keys and a command, as in: bind <C-s> sort-down") }
    let keys = try Self.keys(notation)
    let checked = try commands.checked(command)
    remove { $0.keys.starts(with: keys) || keys.starts(with: $0.keys) }
    own.append(Binding(keys: keys, command: checked))
  }

  /// One or more, with spaces between them.
  package mutating func unbind(_ text: String) throws {
    let sequences = try text.split(whereSeparator: \.isWhitespace).map(Self.keys)
    guard !sequences.isEmpty else { throw Failure("unbind needs keys, as in: unbind Q") }
    remove { binding in sequences.contains { binding.keys.starts(with: $0) } }
  }

  private static func keys(_ notation: Substring) throws -> [Key] {
    let keys = try Key.sequence(String(notation))
    guard keys.count <= longestSequence else { throw Failure("at most \(longestSequence) keys can be bound together") }
    return keys
  }

  private func first(where isWanted: (Binding) -> Bool) -> Binding? {
    own.first(where: isWanted) ?? standard.first(where: isWanted)
  }

  private mutating func remove(where isGone: (Binding) -> Bool) {
    own.removeAll(where: isGone)
    standard.removeAll(where: isGone)
  }
}

extension Keymap.Binding {
  fileprivate func runs(_ name: String) -> Bool { command.name == name && !command.hasValue }
}
