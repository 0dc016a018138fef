import SheetOptions
import SheetPlatform
import SheetViewer
import SheetWindow

/// Runs a viewer on the terminal. It sleeps until a key or a wakeup, and draws only when something has changed.
package struct EventLoop {
  /// How long progress may go undrawn. Keys and finished work are drawn at once.
  private static let progressInterval: Double = 0.1
  private static let readSize: Int = 4096

  private let viewer: Viewer
  private let screen: Screen
  private let signal: ProgressSignal
  private let wakeup: Wakeup
  private let clipboard: Clipboard = Clipboard()
  private var decoder: InputDecoder
  private var needsFrame: Bool = true
  private var lastListenTime: Double = 0
  private var lastInputTime: Double = 0

  /// Returns once the viewer has ended. `wakeup` is what wakes it.
  package static func run(_ viewer: Viewer, settings: Settings, signal: ProgressSignal, wakeup: Wakeup) throws {
    let screen = try Screen(settings: settings, wakeup: wakeup)
    defer { screen.leave() }
    var loop = EventLoop(viewer: viewer, screen: screen, signal: signal, wakeup: wakeup)
    try loop.runUntilViewerEnds()
  }

  private init(viewer: Viewer, screen: Screen, signal: ProgressSignal, wakeup: Wakeup) {
    self.viewer = viewer
    self.screen = screen
    self.signal = signal
    self.wakeup = wakeup
    decoder = InputDecoder(known: Terminfo.keySequences)
    viewer.clipboardLimit = clipboard.limit
  }

  private mutating func runUntilViewerEnds() throws {
    while true {
      let seenProgress = signal.count
      if viewer.size != screen.size { fitViewerToScreen() }
      if viewer.advance() { needsFrame = true }
      followJobControl()
      performEffects()
      guard viewer.feedback.ending == nil else { return }
      viewer.display.isDark = screen.theme == .dark
      if needsFrame { screen.draw(viewer.frame(), in: viewer.styles) }
      needsFrame = false
      viewer.startBackgroundWork()

      let listeningPause = listenForProgress(after: seenProgress)
      let sequenceTimeout = sequenceDeadline.map { $0 - Machine.now }
      let timeouts = [listeningPause, sequenceTimeout, viewer.nextLook].compactMap { $0 }
      handle(try waitForInput(timeout: timeouts.min()))
      adoptReportedTheme()
    }
  }

  private mutating func fitViewerToScreen() {
    viewer.size = screen.size
    needsFrame = true
  }

  private mutating func followJobControl() {
    if TerminalSignals.takeContinuation() {
      screen.resume()
      needsFrame = true
    }
    if TerminalSignals.takeSuspensionRequest() { viewer.feedback.request(.suspend) }
  }

  private mutating func performEffects() {
    for effect in viewer.feedback.takeEffects() {
      switch effect {
      case .copy(let text):
        viewer.feedback.attempt { screen.send(try clipboard.copy(text)) }
        // GNU screen prints the end of a long sequence that was meant for tmux.
        if GNUScreen.mayBeInUse { screen.invalidate() }
      case .redraw: screen.invalidate()
      case .suspend: screen.suspend()
      }
      fitViewerToScreen()
    }
  }

  /// Reading signals thousands of times a second, so the loop listens again only after a pause.
  /// Returns what is left of the pause, or nil where it is listening.
  private mutating func listenForProgress(after seenProgress: Int) -> Double? {
    let pause = lastListenTime + Self.progressInterval - Machine.now
    guard pause <= 0 else { return pause }
    signal.notify(after: seenProgress) { [wakeup] in wakeup.send() }
    lastListenTime = Machine.now
    return nil
  }

  /// When to stop waiting for the rest of an escape sequence; nil where none is begun.
  private var sequenceDeadline: Double? { decoder.patience.map { lastInputTime + $0 } }

  private var isSequenceOverdue: Bool {
    guard let sequenceDeadline else { return false }
    return Machine.now >= sequenceDeadline
  }

  /// Empty where something other than input ended the wait.
  private func waitForInput(timeout: Double?) throws -> ArraySlice<UInt8> {
    let terminal = screen.terminal.file
    guard wakeup.wait(orForInputOn: terminal, timeout: timeout) else { return [] }
    var bytes = [UInt8](repeating: 0, count: Self.readSize)
    let length = try terminal.readSome(into: &bytes, count: Self.readSize)
    guard length > 0 else { throw Failure("the terminal has gone away") }
    return bytes.prefix(length)
  }

  /// All the keys that are waiting are handled before the next frame, so held keys never queue frames up.
  private mutating func handle(_ input: ArraySlice<UInt8>) {
    if !input.isEmpty { lastInputTime = Machine.now }
    let isFinal = input.isEmpty && isSequenceOverdue
    for event in decoder.decode(input, isFinal: isFinal) {
      viewer.handle(event)
      needsFrame = true
    }
    if decoder.hasDeviceAttributes { PendingAnswer.stopExpecting() }
  }

  private mutating func adoptReportedTheme() {
    guard let theme = decoder.theme, theme != screen.theme else { return }
    screen.theme = theme
    needsFrame = true
  }
}
