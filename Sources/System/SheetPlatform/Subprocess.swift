import Glibc

/// Another program, run directly and never through a shell. Its output is thrown away.
///
/// It has a session of its own, so it runs on while this process is suspended.
package struct Subprocess: Sendable {
  /// `POSIX_SPAWN_SETSID`, which Swift's Glibc module leaves out.
  private static let startsOwnSession: Int32 = 0x80

  private let identifier: pid_t

  /// Where `PATH` has the program. Its relative folders are passed over.
  package static func path(ofProgram name: String) -> String? {
    let folders = (Machine.environment("PATH") ?? "/usr/bin").split(separator: ":")
    let paths = folders.filter { $0.first == "/" }.map { "\($0)/\(name)" }
    return paths.first { access($0.systemText, X_OK) == 0 }
  }

  /// Nil where it cannot be started.
  package init?(path: String, arguments: [String], input: String) {
    guard let inputFile = Self.unnamedFile(holding: input) else { return nil }
    defer { withExtendedLifetime(inputFile) {} }
    var actions = Self.redirections(input: inputFile)
    defer { posix_spawn_file_actions_destroy(&actions) }
    var attributes = Self.detachingAttributes()
    defer { posix_spawnattr_destroy(&attributes) }
    let words = ([path] + arguments).map { strdup($0.systemText) }
    defer { for word in words { free(word) } }

    var child = pid_t()
    guard posix_spawn(&child, path.systemText, &actions, &attributes, words + [nil], environ) == 0 else { return nil }
    identifier = child
  }

  /// Blocks until it ends. True where it succeeded.
  package func wait() -> Bool {
    var status: Int32 = 0
    while waitpid(identifier, &status, 0) < 0, errno == EINTR {}
    return status == 0
  }

  /// Unlike a pipe, a file gives the program all of its input even if this process quits first.
  private static func unnamedFile(holding text: String) -> Descriptor? {
    do {
      let file = try Descriptor.temporary()
      try file.write(text)
      let isRewound = lseek(file.number, 0, SEEK_SET) == 0
      return isRewound ? file : nil
    } catch {
      return nil
    }
  }

  private static func redirections(input: Descriptor) -> posix_spawn_file_actions_t {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    posix_spawn_file_actions_adddup2(&actions, input.number, STDIN_FILENO)
    for output in [STDOUT_FILENO, STDERR_FILENO] {
      posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0)
    }
    return actions
  }

  /// A new session, in which no signal is ignored just because this process ignores it.
  private static func detachingAttributes() -> posix_spawnattr_t {
    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    var allSignals = sigset_t()
    sigfillset(&allSignals)
    posix_spawnattr_setsigdefault(&attributes, &allSignals)
    posix_spawnattr_setflags(&attributes, Int16(startsOwnSession | POSIX_SPAWN_SETSIGDEF))
    return attributes
  }
}
