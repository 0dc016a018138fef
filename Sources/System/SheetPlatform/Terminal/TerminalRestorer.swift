import Glibc

/// Leaves the terminal as it was found, by calls that are safe in a signal handler, when the program exits or a
/// signal ends it. Only the main thread has a spare stack for the handler.
package enum TerminalRestorer {
  private struct State {
    var terminal: Int32 = -1
    var modes: termios = termios()
    var farewell: UnsafeMutablePointer<CChar>?
    var handlerStack: stack_t = stack_t()
    var isActive: Bool = false
  }

  private static let fatalSignals: [Int32] = [
    SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGSYS, SIGXCPU, SIGUSR1,
    SIGUSR2, SIGALRM,
  ]
  private static let handlerStackSize: Int = 64 << 10

  // Written on the main thread before the handlers are set, and otherwise only in single words.
  nonisolated(unsafe) private static var state: State = State()

  /// `modes` are those to go back to. `farewell` undoes every escape sequence by which the program sets a mode.
  package static func install(on terminal: TerminalDevice, modes: TerminalDevice.Modes, farewell: String) {
    state = State(terminal: terminal.file.number, modes: modes.settings, farewell: strdup(farewell))
    atexit { TerminalRestorer.restore() }
    // A stack overflow leaves no stack to run a handler on.
    state.handlerStack = stack_t(ss_sp: malloc(handlerStackSize), ss_flags: 0, ss_size: handlerStackSize)
    sigaltstack(&state.handlerStack, nil)
    SignalHandler.install(for: fatalSignals, flags: SA_ONSTACK) { number in
      TerminalRestorer.restore()
      signal(number, SIG_DFL)
      raise(number)
    }
  }

  /// Whether the terminal is in the program's modes.
  package static var isActive: Bool {
    get { state.isActive }
    set { state.isActive = newValue }
  }

  static func restore() {
    guard state.isActive, let farewell = state.farewell else { return }
    let isInForeground = tcgetpgrp(state.terminal) == getpgrp()
    guard isInForeground else { return }
    state.isActive = false
    PendingAnswer.wait(onDescriptor: state.terminal)
    write(state.terminal, farewell, strlen(farewell))
    tcflush(state.terminal, TCIFLUSH)
    tcsetattr(state.terminal, TCSANOW, &state.modes)
  }
}
