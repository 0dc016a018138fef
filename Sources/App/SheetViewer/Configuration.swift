import SheetBase
import SheetDocument
import SheetKeys
import SheetOptions
import SheetPlatform
import SheetRender
import SheetStore

/// What the settings file says: defaults, keys and colours.
package struct Configuration: Sendable {
  /// With a notice for each bad line.
  package private(set) var defaults: Settings = Settings()
  package var styles: OwnStyles = OwnStyles()
  var keymap: Keymap = Keymap(Commands.catalog)

  package init() {}

  /// The usual file shapes only the screen, so that no script depends on who runs it. Nil where none is read.
  package init?(_ choice: Settings.ConfigurationChoice, in folders: UserFolders, isForScreen: Bool) throws {
    switch choice {
    case .ignored:
      return nil
    case .file(let path):
      let text = try Document.naming(path) { try StoredText(path: path, as: .config) }
      read(text, name: Path.name(of: path))
    case .usual:
      guard isForScreen, let path = folders.configuration.map({ $0 + "/config" }) else { return nil }
      do {
        if let text = try StoredText.found(at: path, as: .config) { read(text, name: "config") }
      } catch {
        defaults.notices = [Notice("\(path) is not read: \(error)")]
      }
    }
  }

  package mutating func read(_ text: StoredText, name: String) {
    do { try text.checkNotNewer() } catch { defaults.notices.append(Notice("\(name) may be misread: \(error)")) }
    let faults = text.readCommands(naming: name) { try run($0) }
    defaults.notices += faults
  }

  private mutating func run(_ command: CommandText) throws {
    let argument = command.withoutComment(takesValue: true).written
    switch command.name {
    case "bind": try keymap.bind(argument)
    case "unbind": try keymap.unbind(argument)
    case "style": try styles.set(argument)
    default:
      guard let option = Option.named(command.name), option.canBeDefault else { throw Self.refusal(of: command.name) }
      try defaults.apply(command, as: option)
    }
  }

  private static func refusal(of name: String) -> Failure {
    guard Option.named(name) == nil, Commands.named(name) == nil else {
      return Failure("'\(name)' cannot be a setting")
    }
    let settings = Option.all.filter(\.canBeDefault).map(\.name) + ["bind", "unbind", "style"]
    let hint = name.nearest(among: settings).map { "; did you mean '\($0)'?" } ?? ""
    return Failure("unknown setting '\(name.abridged)'\(hint)")
  }
}
