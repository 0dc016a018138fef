import Glibc
import SheetCore
import SheetIO

/// Copies through OSC 52, which crosses ssh, and through whichever clipboard programs there are.
package struct Clipboard {
  /// What makes 100,000 bytes of base64, which some terminals take at most.
  private static let terminalLimit: Int = 74_994

  /// Each as a path and its arguments. They are run directly, never through a shell.
  private let programs: [[String]]
  private let reachesDesktop: Bool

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
  func copy(_ text: String) -> String {
    for program in programs { Self.run(program, input: text) }
    return text.utf8.count <= Self.terminalLimit ? "\u{1B}]52;c;\(Self.base64(Array(text.utf8)))\u{7}" : ""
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
  private static func run(_ words: [String], input: String) {
    guard let file = try? Descriptor.temporary(), (try? file.write(input)) != nil, lseek(file.number, 0, SEEK_SET) == 0
    else { return }
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, file.number, STDIN_FILENO)
    for output in [STDOUT_FILENO, STDERR_FILENO] {
      posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0)
    }
    let arguments = words.map { strdup($0) }
    defer { for argument in arguments { free(argument) } }
    var child = pid_t()
    guard withExtendedLifetime(file, { posix_spawn(&child, words[0], &actions, nil, arguments + [nil], environ) }) == 0
    else { return }
    Threads.detach { [child] in waitpid(child, nil, 0) }
  }
}
