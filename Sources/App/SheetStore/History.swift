import SheetBase
import SheetOptions
import SheetPlatform

/// What has been typed at the prompts. Viewers add to it in turn, each to what the file has by then.
package struct History: Sendable {
  package struct Entry: Hashable, Sendable {
    package let prompt: String
    package let text: String

    package init(prompt: String, text: String) {
      self.prompt = prompt
      self.text = text
    }
  }

  package static let mostForEachPrompt: Int = 200
  /// Of one entry's line, and of them all.
  private static let longestLine: Int = 8 << 10
  private static let mostBytes: Int = 256 << 10
  /// How many seconds another viewer is waited for.
  private static let patience: Double = 3

  private let folder: String
  private var path: String { folder + "/history" }

  package init?(in folders: UserFolders) {
    guard let state = folders.state else { return nil }
    folder = state
  }

  /// The oldest first. Of a damaged file, those that can be read.
  package func read() -> (entries: [Entry], notices: [Notice]) {
    do {
      guard let text = try StoredText.found(at: path, as: .history) else { return ([], []) }
      try text.checkVersion()
      var entries: [Entry] = []
      let notices = text.readCommands(naming: "history") { entries.append(try Self.entry(of: $0)) }
      return (entries, notices)
    } catch {
      return ([], [Notice("the history is not read: \(error)", remedy: "removing \(path) starts a new one")])
    }
  }

  package func add(_ new: [Entry]) throws {
    guard !new.isEmpty else { return }
    do {
      try Folder.makePrivate(folder)
      try LockFile.holding(path + ".lock", patience: Self.patience) {
        let (old, faults) = read()
        guard faults.isEmpty else { throw Failure("what is there is damaged or newer; remove it to start again") }
        let text = StoredText.text(of: Self.latestCommands(of: old + new), as: .history)
        try AtomicFile.write(to: path, isPrivate: true) { try $0.write(text) }
      }
    } catch {
      throw Failure("the history is not kept in \(path): \(error)")
    }
  }

  /// A prompt that only a later release has is kept like any other.
  private static func entry(of command: CommandText) throws -> Entry {
    guard command.hasValue, command.name.utf8.allSatisfy(\.isLetter) else { throw Failure("it is no entry") }
    return Entry(prompt: command.name, text: command.value)
  }

  private static func latestCommands(of entries: [Entry]) -> [CommandText] {
    var counts: [String: Int] = [:]
    var room = mostBytes
    var kept: [CommandText] = []
    for entry in entries.reversed().withoutRepeats() where counts[entry.prompt, default: 0] < mostForEachPrompt {
      let command = CommandText(name: entry.prompt, value: entry.text)
      let length = command.description.utf8.count + 1
      guard length <= min(longestLine, room) else { continue }
      room -= length
      counts[entry.prompt, default: 0] += 1
      kept.append(command)
    }
    return kept.reversed()
  }
}
