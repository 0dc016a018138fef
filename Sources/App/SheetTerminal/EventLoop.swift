import CLinux
import Glibc
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetViewer

/// Runs a viewer on the terminal. It blocks in `poll`, and draws only when something has changed.
package enum EventLoop {
  /// How long progress may go undrawn. Keys and finished work are drawn at once.
  private static let progressInterval: Double = 0.1

  package static func run(documents: [Document], settings: Settings, signal: ProgressSignal) throws -> Viewer {
    let wakeup = Descriptor(owning: eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK)))
    let wake: @Sendable () -> Void = { eventfd_write(wakeup.number, 1) }
    // Bad flags are refused before the terminal is touched.
    let viewer = try Viewer(
      documents: documents, settings: settings, size: Pair(x: 80, y: 24), signal: signal, wake: wake)
    let screen = try Screen(settings: settings, wake: wakeup)
    defer { screen.leave() }
    let clipboard = Clipboard()
    viewer.clipboardLimit = clipboard.limit
    var decoder = InputDecoder(known: screen.keySequences)
    var (needsFrame, lastListen, lastInput) = (true, 0.0, 0.0)

    while true {
      let seen = signal.count
      if viewer.size != screen.size { (viewer.size, needsFrame) = (screen.size, true) }
      needsFrame = viewer.advance() || needsFrame
      if TerminalRestorer.takeContinuation() {
        screen.resume()
        needsFrame = true
      }
      if TerminalRestorer.takeSuspensionRequest() { viewer.effects.append(.suspend) }
      for effect in viewer.effects {
        switch effect {
        case .copy(let text): viewer.attempt { screen.send(try clipboard.copy(text)) }
        case .redraw: screen.forget()
        case .suspend: screen.suspend()
        }
        (viewer.size, needsFrame) = (screen.size, true)
      }
      viewer.effects = []
      guard viewer.ending == nil else { return viewer }
      if needsFrame { screen.draw(viewer.frame()) }
      needsFrame = false
      viewer.startBackgroundWork()

      // Reading beats thousands of times a second, so the loop listens again only after a pause.
      let pause = lastListen + progressInterval - Machine.now
      if pause <= 0 {
        signal.notify(after: seen, wake)
        lastListen = Machine.now
      }
      let patience = decoder.patience.map { lastInput + Double($0) / 1000 - Machine.now }
      let timeout = [pause > 0 ? pause : nil, patience, viewer.nextLook].compactMap { $0 }.min()
      var sources = [screen.terminal, wakeup].map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
      poll(&sources, 2, timeout.map { Int32(max(0, $0) * 1000) + 1 } ?? -1)
      var count: eventfd_t = 0
      eventfd_read(wakeup.number, &count)

      // All the keys that are waiting are handled before the next frame, so held keys never queue frames up.
      var bytes = [UInt8](repeating: 0, count: 4096)
      let length = sources[0].revents == 0 ? 0 : try screen.terminal.readSome(into: &bytes, count: 4096)
      guard length > 0 || sources[0].revents == 0 else { throw Failure("the terminal has gone away") }
      if length > 0 { lastInput = Machine.now }
      let isOverdue = length == 0 && decoder.patience.map { Machine.now >= lastInput + Double($0) / 1000 } == true
      for event in decoder.decode(bytes.prefix(length), isFinal: isOverdue) {
        viewer.handle(event)
        needsFrame = true
      }
      if let theme = decoder.theme, theme != screen.palette.theme { (screen.palette.theme, needsFrame) = (theme, true) }
    }
  }
}
