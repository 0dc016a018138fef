import Glibc
import SheetBase
import SheetPlatform
import SheetWork

/// Copies through OSC 52, which crosses ssh, and through whichever clipboard programs there are.
package struct Clipboard {
  /// What makes 100,000 bytes of base64, which some terminals take at most.
  private static let terminalLimit: Int = 74_994

  /// Each as a path and its arguments. They are run directly, never through a shell.
  private let programs: [[String]]
  private let reachesDesktop: Bool
  /// Sent when one of the programs ends.
  private let signal: ProgressSignal = ProgressSignal()

  init() {
    let candidates = [
      ("WAYLAND_DISPLAY", ["wl-copy"]), ("DISPLAY", ["xclip", "-selection", "clipboard"]),
      ("DISPLAY", ["xsel", "--clipboard", "--input"]),
    ]
    let desktop = candidates.lazy.compactMap(Self.installed).first
    // By default tmux drops OSC 52 from its panes, but sends its own.
    programs = [desktop, Self.installed("TMUX", ["tmux", "load-buffer", "-w", "-"])].compactMap { $0 }
    reachesDesktop = desktop != nil
  }

  var limit: Int { reachesDesktop ? 64 << 20 : Self.terminalLimit }

  /// Starts the programs, and returns what to send to the terminal.
  func copy(_ text: String) throws -> String {
    let statuses = programs.map { run($0, input: text) }
    guard text.utf8.count > Self.terminalLimit else { return "\u{1B}]52;c;\(Self.base64(Array(text.utf8)))\u{7}" }
    // Only the desktop's program can take this much. One that is still running is taken to be holding the text.
    try WorkHandle(signal: signal).wait(deadline: Machine.now + 1) { statuses.first?.current != nil }
    guard statuses.first?.current ?? 0 == 0 else {
      throw Failure("not copied: \(Path.name(of: programs[0][0])) failed, and the terminal takes less; :write saves it")
    }
    return ""
  }

  package static func base64(_ bytes: [UInt8]) -> String {
    let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    let letters = stride(from: 0, to: bytes.count, by: 3).flatMap { start in
      let word = (0..<3).reduce(0) { $0 << 8 | Int(bytes[ifPresent: start + $1] ?? 0) }
      return (0..<4).map { $0 <= bytes.count - start ? alphabet[word >> (18 - 6 * $0) & 63] : 61 }
    }
    return String(decoding: letters, as: UTF8.self)
  }

  private static func installed(_ variable: String, _ words: [String]) -> [String]? {
    guard Machine.environment(variable) != nil else { return nil }
    let paths = (Machine.environment("PATH") ?? "/usr/bin").split(separator: ":").filter { $0.first == "/" }.map {
      "\($0)/\(words[0])"
    }
    return paths.first { access($0, X_OK) == 0 }.map { [$0] + words.dropFirst() }
  }

  /// The text is handed over in an unnamed file, so that the program has all of it even if the viewer quits first.
  /// Returns the place where its status will be.
  private func run(_ words: [String], input: String) -> Locked<Int32?> {
    guard let file = try? Descriptor.temporary(), (try? file.write(input)) != nil, lseek(file.number, 0, SEEK_SET) == 0
    else { return Locked(-1) }
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, file.number, STDIN_FILENO)
    for output in [STDOUT_FILENO, STDERR_FILENO] {
      posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0)
    }
    // In a session of its own (0x80), it goes on serving the clipboard while the viewer is suspended.
    var (attributes, signals) = (posix_spawnattr_t(), sigset_t())
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    posix_spawnattr_setflags(&attributes, Int16(0x80 | POSIX_SPAWN_SETSIGDEF))
    let arguments = words.map { strdup($0) }
    defer { for argument in arguments { free(argument) } }
    var child = pid_t()
    guard
      withExtendedLifetime(file, { posix_spawn(&child, words[0], &actions, &attributes, arguments + [nil], environ) })
        == 0
    else { return Locked(-1) }
    let outcome = Locked<Int32?>(nil)
    NativeThread.detach { [child, signal] in
      var status: Int32 = 0
      while waitpid(child, &status, 0) < 0, errno == EINTR {}
      outcome.with { $0 = status }
      signal.send()
    }
    return outcome
  }
}
