import Glibc

/// The signals of resizing and of job control. Their handler only takes note, and wakes the event loop.
package enum TerminalSignals {
  private struct State {
    var wakeupNumber: Int32 = -1
    var wantsSuspension: Bool = false
    var wasContinued: Bool = false
  }

  // Written on the main thread before the handler is set, and otherwise only in single words.
  nonisolated(unsafe) private static var state: State = State()

  /// Call it before ncurses starts, since that sets handlers of its own for the signals that have none.
  package static func withholdFromCurses() {
    for number in [SIGINT, SIGTERM, SIGTSTP, SIGWINCH] { signal(number, SIG_IGN) }
  }

  package static func forward(to wakeup: Wakeup) {
    state = State(wakeupNumber: wakeup.file.number)
    SignalHandler.install(for: [SIGWINCH, SIGCONT, SIGTSTP], flags: SA_RESTART) { number in
      let interruptedError = errno
      if number == SIGTSTP { TerminalSignals.state.wantsSuspension = true }
      if number == SIGCONT { TerminalSignals.state.wasContinued = true }
      Wakeup.send(toDescriptor: TerminalSignals.state.wakeupNumber)
      errno = interruptedError
    }
  }

  package static func takeSuspensionRequest() -> Bool {
    guard state.wantsSuspension else { return false }
    state.wantsSuspension = false
    return true
  }

  /// SIGSTOP cannot be caught, so this is the only sign that the shell has had the terminal.
  package static func takeContinuation() -> Bool {
    guard state.wasContinued else { return false }
    state.wasContinued = false
    return true
  }

  /// Stops the process group, as Ctrl-Z would have, and returns when it is continued.
  package static func stopProcessGroup() {
    let ownGroup: pid_t = 0
    var defaultAction = sigaction()
    var ownAction = sigaction()
    sigaction(SIGTSTP, &defaultAction, &ownAction)
    kill(ownGroup, SIGTSTP)
    sigaction(SIGTSTP, &ownAction, nil)
  }
}
