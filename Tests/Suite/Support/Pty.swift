import Glibc
import Testing

@testable import SheetPlatform

/// A shell script on a real pseudo-terminal, in which `$sv` is the built program and `$file` a table.
final class Pty {
  private let folder = Scratch()
  private var (master, slave) = (Int32(0), Int32(0))
  private var shell = pid_t()
  private var unread: [UInt8] = []

  init(_ script: String, table: String = stock, environment: [String] = []) throws {
    var size = winsize(ws_row: 12, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0)
    try #require(openpty(&master, &slave, nil, nil, &size) == 0)
    let tests = try #require(Path.resolved("/proc/self/exe"))
    let variables = ["sv=\(tests[..<tests.lastIndex(of: "/")!])/sheetview", "file=" + folder.write(table)]
    let leaks = "LSAN_OPTIONS=print_suppressions=0:suppressions=\(projectRoot)/Tests/leaks.supp"
    let all =
      environment + variables + [leaks] + ["TERM=xterm-256color", "PATH=/usr/bin:/bin", "SWIFT_BACKTRACE=enable=no"]
    var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawnattr_init(&attributes)
    var (every, none) = (sigset_t(), sigset_t())
    sigfillset(&every)
    posix_spawnattr_setsigdefault(&attributes, &every)
    posix_spawnattr_setsigmask(&attributes, &none)
    // 0x80 starts a session, and the first terminal that it opens becomes its own.
    posix_spawnattr_setflags(&attributes, Int16(0x80 | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK))
    posix_spawn_file_actions_addopen(&actions, 0, "/proc/self/fd/\(slave)", O_RDWR, 0)
    for output: Int32 in [1, 2] { posix_spawn_file_actions_adddup2(&actions, 0, output) }
    let line = "ulimit -c 0; set -m; \(script); echo \"status $?\"; read"
    let lists = [["bash", "-c", line], all].map { $0.map { (text: String) in strdup(text) } + [nil] }
    defer { for string in lists.joined() { free(string) } }
    try #require(posix_spawn(&shell, "/bin/bash", &actions, &attributes, lists[0], lists[1]) == 0)
  }

  deinit {
    for group in [tcgetpgrp(master), shell] where group > 1 { kill(-group, SIGKILL) }
    waitpid(shell, nil, 0)
    close(master)
    close(slave)
  }

  /// Whether the terminal echoes and reads by lines, as a shell expects.
  var isCooked: Bool {
    var modes = termios()
    tcgetattr(slave, &modes)
    return modes.c_lflag & tcflag_t(ECHO | ICANON) == tcflag_t(ECHO | ICANON)
  }

  func type(_ keys: String) { write(master, keys, keys.utf8.count) }

  func signal(_ number: Int32) { kill(-tcgetpgrp(master), number) }

  func resize(columns: UInt16, rows: UInt16) {
    var size = winsize(ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
    _ = ioctl(master, UInt(TIOCSWINSZ), &size)
  }

  /// Returns what was printed before `wanted`, and forgets both.
  @discardableResult func expect(_ wanted: String, at place: SourceLocation = #_sourceLocation) throws -> String {
    while true {
      if let found = unread.firstRange(of: wanted.utf8) {
        defer { unread.removeFirst(found.upperBound) }
        return String(decoding: unread[..<found.lowerBound], as: UTF8.self)
      }
      var (ready, bytes) = (pollfd(fd: master, events: Int16(POLLIN), revents: 0), [UInt8](repeating: 0, count: 4096))
      let count = poll(&ready, 1, 60_000) == 1 ? read(master, &bytes, bytes.count) : 0
      try #require(
        count > 0, "no \(wanted) in \(String(decoding: unread, as: UTF8.self).debugDescription)", sourceLocation: place)
      unread += bytes[..<count]
    }
  }
}
