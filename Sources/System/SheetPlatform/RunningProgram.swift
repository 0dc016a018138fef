import CLinux
import Glibc

/// This process: how it starts and how it ends.
package enum RunningProgram {
  private static let errorStatus: Int32 = 2
  /// Eight times what each of malloc's arenas reserves.
  private static let addressSpacePerArena: Int = 512 << 20

  /// Call it before any file is opened.
  package static func prepare() {
    // A closed pipe or a file that has reached its size limit is then an error from `write`, not the end of the process.
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
    occupyClosedStreams()
    fitArenasToAddressSpace()
  }

  /// Those after the program's name.
  package static var arguments: [String] {
    let all = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
    return all.dropFirst().compactMap { $0.map { String(systemText: $0) } }
  }

  package static func exit(status: Int32) -> Never { Glibc.exit(status) }

  package static func exitForLackOfMemory() -> Never { exitAtOnce(saying: "sheetview: out of memory\n") }

  static func exitForLackOfThreads() -> Never { exitAtOnce(saying: "sheetview: out of memory or of threads\n") }

  /// For any thread, whatever locks it holds: no exit handlers run.
  private static func exitAtOnce(saying message: StaticString) -> Never {
    // The message would vanish with the alternate screen.
    TerminalRestorer.restore()
    write(STDERR_FILENO, message.utf8Start, message.utf8CodeUnitCount)
    _exit(errorStatus)
  }

  /// Under a limit, an arena for each thread would use it up. A thread that gets none maps a page for each allocation.
  private static func fitArenasToAddressSpace() {
    guard let limit = Machine.addressSpaceLimit else { return }
    mallopt(M_ARENA_MAX, Int32(clamping: max(1, limit / addressSpacePerArena)))
  }

  /// A file that got the number of a closed standard stream would be read or written instead of it.
  /// Each is opened the wrong way round, so that using it still fails.
  private static func occupyClosedStreams() {
    for stream in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] where fcntl(stream, F_GETFD) < 0 {
      _ = open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY)
    }
  }
}
