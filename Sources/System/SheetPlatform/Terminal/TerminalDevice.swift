import Glibc

/// The controlling terminal, which is there even when standard input and output are redirected.
package struct TerminalDevice {
  /// The line discipline's settings, such as echo and line editing.
  package struct Modes {
    var settings: termios = termios()
  }

  package let file: Descriptor

  /// Nil where the process has no terminal.
  package init?() {
    guard let file = try? Descriptor(path: "/dev/tty", flags: O_RDWR) else { return nil }
    self.file = file
  }

  /// Nil where the terminal does not say.
  package var size: (columns: Int, rows: Int)? {
    var window = winsize()
    guard ioctl(file.number, UInt(TIOCGWINSZ), &window) == 0 else { return nil }
    guard window.ws_col > 0, window.ws_row > 0 else { return nil }
    return (columns: Int(window.ws_col), rows: Int(window.ws_row))
  }

  package var modes: Modes {
    var modes = Modes()
    tcgetattr(file.number, &modes.settings)
    return modes
  }

  /// A C stream for ncurses, on a descriptor of its own. It stays open until the program ends.
  package func openStream() -> UnsafeMutablePointer<FILE>? {
    let duplicate = fcntl(file.number, F_DUPFD_CLOEXEC, 0)
    return fdopen(duplicate, "r+")
  }

  /// With the answer that is still on its way, if one is.
  package func discardUnreadInput() {
    PendingAnswer.wait(onDescriptor: file.number)
    tcflush(file.number, TCIFLUSH)
  }
}
