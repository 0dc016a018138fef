import Glibc

/// Leaves the terminal as it was found, by calls that are safe in a signal handler, however the program ends.
enum TerminalRestorer {
  private struct State {
    var terminal: Int32 = -1
    var modes: termios = termios()
    var farewell: UnsafeMutablePointer<CChar>?
    var wake: Int32 = -1
    /// A stack overflow leaves no stack to run a handler on.
    var stack: stack_t = stack_t()
    var isActive: Bool = false
    var wantsSuspension: Bool = false
    var wasContinued: Bool = false
  }

  // Written on the main thread before the handlers are set, and otherwise only in single words.
  nonisolated(unsafe) private static var state: State = State()

  /// `farewell` undoes every mode that the program sets. `wake` is an eventfd for the signals that the loop handles.
  static func prepare(terminal: Int32, modes: termios, farewell: String, wake: Int32) {
    state = State(terminal: terminal, modes: modes, farewell: strdup(farewell), wake: wake)
    atexit { TerminalRestorer.restore() }
    state.stack = stack_t(ss_sp: malloc(64 << 10), ss_flags: 0, ss_size: 64 << 10)
    sigaltstack(&state.stack, nil)
    for number in [
      SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGSYS, SIGXCPU, SIGUSR1,
      SIGUSR2, SIGALRM,
    ] {
      handle(number, flags: SA_ONSTACK) { number in
        TerminalRestorer.restore()
        signal(number, SIG_DFL)
        raise(number)
      }
    }
    for number in [SIGWINCH, SIGCONT, SIGTSTP] {
      handle(number, flags: SA_RESTART) { number in
        let (saved, one) = (errno, UInt64(1))
        if number == SIGTSTP { TerminalRestorer.state.wantsSuspension = true }
        if number == SIGCONT { TerminalRestorer.state.wasContinued = true }
        withUnsafeBytes(of: one) { _ = write(TerminalRestorer.state.wake, $0.baseAddress, 8) }
        errno = saved
      }
    }
  }

  /// Whether the terminal is in the program's modes.
  static var isActive: Bool {
    get { state.isActive }
    set { state.isActive = newValue }
  }

  static func takeSuspensionRequest() -> Bool {
    defer { state.wantsSuspension = false }
    return state.wantsSuspension
  }

  /// SIGSTOP cannot be caught, so this is the only sign that the shell has had the terminal.
  static func takeContinuation() -> Bool {
    defer { state.wasContinued = false }
    return state.wasContinued
  }

  /// Stops the process group, as Ctrl-Z would have, and returns when it is continued.
  static func stopProcess() {
    var (plain, own) = (sigaction(), sigaction())
    sigaction(SIGTSTP, &plain, &own)
    kill(0, SIGTSTP)
    sigaction(SIGTSTP, &own, nil)
  }

  private static func restore() {
    guard state.isActive, let farewell = state.farewell, tcgetpgrp(state.terminal) == getpgrp() else { return }
    state.isActive = false
    write(state.terminal, farewell, strlen(farewell))
    tcsetattr(state.terminal, TCSANOW, &state.modes)
  }

  private static func handle(_ number: Int32, flags: Int32, _ handler: @escaping @convention(c) (Int32) -> Void) {
    var action = sigaction()
    action.__sigaction_handler.sa_handler = handler
    action.sa_flags = flags
    sigaction(number, &action, nil)
  }
}
