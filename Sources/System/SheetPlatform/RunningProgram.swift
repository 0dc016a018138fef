import Glibc

/// This process: how it starts and how it ends.
package enum RunningProgram {
  private static let errorStatus: Int32 = 2

  /// Call it before any file is opened.
  package static func prepare() {
    // A closed pipe or a file that has reached its size limit is then an error from `write`, not the end of the process.
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
    occupyClosedStreams()
  }

  package static func exit(status: Int32) -> Never { Glibc.exit(status) }

  static func exitForLackOfMemory() -> Never {
    let message: StaticString = "sheetview: out of memory\n"
    write(STDERR_FILENO, message.utf8Start, message.utf8CodeUnitCount)
    exit(status: errorStatus)
  }

  /// A file that got the number of a closed standard stream would be read or written instead of it.
  /// Each is opened the wrong way round, so that using it still fails.
  private static func occupyClosedStreams() {
    for stream in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] where fcntl(stream, F_GETFD) < 0 {
      _ = open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY)
    }
  }
}
