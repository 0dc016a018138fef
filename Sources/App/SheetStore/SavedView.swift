import SheetBase
import SheetOptions
import SheetPlatform

/// A view as text. It holds only options that shape a view, so one that was handed over can do nothing else.
package struct SavedView: Sendable {
  package private(set) var commands: [CommandText] = []
  /// About what is left out.
  package private(set) var notices: [Notice] = []

  package init(commands: [CommandText]) { self.commands = commands }

  /// Throws for a file that is no view at all.
  package init(path: String) throws {
    do {
      let text = try StoredText(path: path, as: .view)
      guard text.version != nil else {
        throw Failure("not a saved view, whose first line is '\(StoredText.Kind.view.firstLine)'")
      }
      self.init(text, name: Path.name(of: path))
    } catch {
      throw Failure("\(path): \(error)")
    }
  }

  package init(_ text: StoredText, name: String) {
    do {
      try text.checkVersion()
    } catch {
      self.init(unreadable: name, for: error)
      return
    }
    self.init(commands: [])
    var trial = Settings()
    var accepted: [CommandText] = []
    notices = text.readCommands(naming: name) { command in
      try trial.apply(command, as: Self.option(for: command))
      accepted.append(command)
    }
    commands = accepted
  }

  init(unreadable name: String, for error: any Error) { notices = [Notice("\(name) is not applied: \(error)")] }

  package func apply(to settings: inout Settings) {
    var faults = notices
    for command in commands {
      do {
        try settings.apply(command, as: Self.option(for: command))
      } catch {
        faults.append(Notice("'\(command.description.abridged)' is not applied: \(error)"))
      }
    }
    settings.notices += faults
    settings.faultsOfView += faults
  }

  package func write(to path: String, remark: String? = nil, isPrivate: Bool = false) throws {
    let text = StoredText.text(of: commands, as: .view, remark: remark)
    guard text.utf8.count <= StoredText.mostBytes else { throw Failure("the view is too large to be read again") }
    do {
      try AtomicFile.write(to: path, isPrivate: isPrivate) { try $0.write(text) }
    } catch {
      throw Failure(error)
    }
  }

  private static func option(for command: CommandText) throws -> Option {
    let name = command.name
    if command.namesJoinedFile { throw Failure("a view cannot name the file of a join") }
    if let option = Option.named(name), option.isPartOfViews { return option }
    throw Failure("'\(name.abridged)' is not a command that shapes a view")
  }
}
