import SheetPlatform
import SheetWork

/// Copies through OSC 52, which crosses ssh, and through whichever clipboard programs there are.
struct Clipboard {
  /// A program that copies its standard input.
  private struct Copier {
    let path: String
    let arguments: [String]

    /// Nil unless it is installed, and the environment has the `variable` that says it has something to talk to.
    init?(_ name: String, _ arguments: [String] = [], needs variable: String) {
      guard Machine.environment(variable) != nil, let path = Subprocess.path(ofProgram: name) else { return nil }
      self.path = path
      self.arguments = arguments
    }
  }

  private enum CopierState { case running, succeeded, failed }

  /// What makes 100,000 bytes of base64, which some terminals take at most.
  private static let terminalLimit: Int = 74_994
  private static let desktopLimit: Int = 64 << 20
  private static let secondsToWaitForFailure: Double = 1

  private let desktop: Copier? =
    Copier("wl-copy", needs: "WAYLAND_DISPLAY")
    ?? Copier("xclip", ["-selection", "clipboard"], needs: "DISPLAY")
    ?? Copier("xsel", ["--clipboard", "--input"], needs: "DISPLAY")
  /// By default tmux drops OSC 52 from its panes, but sends its own.
  private let tmux: Copier? = Copier("tmux", ["load-buffer", "-w", "-"], needs: "TMUX")
  /// Sent when one of the programs ends.
  private let signal: ProgressSignal = ProgressSignal()

  /// The most bytes that can be copied.
  var limit: Int { desktop == nil ? Self.terminalLimit : Self.desktopLimit }

  /// Starts the programs, and returns what to send to the terminal.
  func copy(_ text: String) throws -> String {
    let copiers = [desktop, tmux].compactMap { $0 }
    let states = copiers.map { start($0, input: text) }
    if text.utf8.count <= Self.terminalLimit { return Self.sequence(copying: text) }
    // Only the desktop's program can take this much. One that is still running is taken to be holding the text.
    guard let copier = copiers.first, let state = states.first else { return "" }
    let deadline = Machine.now + Self.secondsToWaitForFailure
    try WorkHandle(signal: signal).wait(deadline: deadline) { state.current != .running }
    guard state.current != .failed else {
      throw Failure("not copied: \(Path.name(of: copier.path)) failed, and the terminal takes less; :write saves it")
    }
    return ""
  }

  private static func sequence(copying text: String) -> String {
    let sequence = EscapeSequence.copy(text)
    guard GNUScreen.mayBeInUse else { return sequence }
    // Each of GNU screen and tmux drops the form that the other needs.
    return GNUScreen.passingThrough(sequence) + (GNUScreen.isInUse ? "" : sequence)
  }

  private func start(_ copier: Copier, input: String) -> Locked<CopierState> {
    guard let process = Subprocess(path: copier.path, arguments: copier.arguments, input: input) else {
      return Locked(.failed)
    }
    let state = Locked(CopierState.running)
    NativeThread.detach { [signal] in
      let hasSucceeded = process.wait()
      state.with { $0 = hasSucceeded ? .succeeded : .failed }
      signal.send()
    }
    return state
  }
}
