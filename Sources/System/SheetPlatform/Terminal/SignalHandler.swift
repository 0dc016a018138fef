import Glibc

enum SignalHandler {
  /// `handler` is given the signal's number, and may make only the calls that signal-safety(7) lists.
  static func install(for signals: [Int32], flags: Int32, _ handler: @escaping @convention(c) (Int32) -> Void) {
    var action = sigaction()
    action.__sigaction_handler.sa_handler = handler
    action.sa_flags = flags
    for number in signals { sigaction(number, &action, nil) }
  }
}
