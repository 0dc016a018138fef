import CNcurses
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetRender

/// ncurses on `/dev/tty`, so that standard input and output stay free for data.
package final class Screen {
  package static let defaultSize: Pair<Int> = Pair(x: 80, y: 24)
  private static let largestSize: Pair<Int> = Pair(x: 4000, y: 2000)
  /// A terminal that this machine has no description of, as is common over ssh, is very likely an xterm of some kind.
  private static let fallbackTypes: [String] = ["xterm-256color", "xterm", "vt100"]

  let terminal: TerminalDevice
  /// Turns on the modes that ncurses does not know of.
  private let greeting: String
  /// Turns them off again.
  private let farewell: String
  private var drawer: Drawer

  /// The size of the controlling terminal, if there is one.
  package static var terminalSize: Pair<Int>? { TerminalDevice().flatMap(size) }

  init(settings: Settings, wakeup: Wakeup) throws {
    guard let terminal = TerminalDevice() else {
      throw Failure("there is no terminal to show the table on; --to table prints it")
    }
    self.terminal = terminal
    guard CharacterLocale.isReady else { throw Failure("no UTF-8 locale is installed, not even C.UTF-8") }
    let originalModes = terminal.modes
    let terminalType = Machine.environment("TERM") ?? "xterm"
    TerminalSignals.withholdFromCurses()
    try Self.startCurses(on: terminal, type: terminalType)

    let modes = Self.xtermModes(usesMouse: settings.usesMouse)
    greeting = modes.map(EscapeSequence.turnOn).joined()
    farewell = modes.reversed().map(EscapeSequence.turnOff).joined()
    TerminalRestorer.install(on: terminal, modes: originalModes, farewell: farewell + Terminfo.resetSequence)
    TerminalSignals.forward(to: wakeup)
    TerminalRestorer.isActive = true
    Self.configureCurses()

    let colourCount = Self.startColours()
    let palette = Self.palette(colourCount: colourCount, theme: settings.theme ?? Palette.themeInEnvironment)
    // To ncurses, a colour's number on a direct-colour terminal is its RGB.
    drawer = Drawer(palette: palette, canUseCurses: colourCount <= Colour.fullCount)
    let isThemeGiven = settings.theme != nil || Machine.environment("SHEETVIEW_THEME") != nil
    let canTellBackground = Terminfo.isLikeXterm && !terminalType.hasPrefix("linux")
    let asksForBackground = canTellBackground && !isThemeGiven && palette.colourCount >= Colour.fullCount
    send(greeting)
    if asksForBackground { askForBackground() }
  }

  var size: Pair<Int> { Self.size(of: terminal) ?? Self.defaultSize }

  var theme: Settings.Theme? {
    get { drawer.theme }
    set { drawer.theme = newValue }
  }

  func send(_ text: String) { try? terminal.file.write(text) }

  func draw(_ canvas: Canvas, in styles: OwnStyles) {
    drawer.ownStyles = styles
    let rest = drawer.draw(canvas)
    if !rest.isEmpty { send(rest) }
  }

  /// Makes the next frame repaint everything.
  func invalidate() { drawer.invalidate() }

  /// Gives the terminal back to the shell.
  func leave() {
    guard TerminalRestorer.isActive else { return }
    send(farewell)
    // An answer or a mouse report that is still on its way must not reach the shell.
    terminal.discardUnreadInput()
    endwin()
    TerminalRestorer.isActive = false
  }

  func suspend() {
    leave()
    TerminalSignals.stopProcessGroup()
    resume()
  }

  /// Takes the terminal back from the shell. In the background, that waits for `fg`.
  func resume() {
    reset_prog_mode()
    TerminalRestorer.isActive = true
    send(greeting)
    invalidate()
  }

  /// A terminal may ignore this question, but all answer the second, and in order. So that answer is the last.
  private func askForBackground() {
    PendingAnswer.expect()
    send(EscapeSequence.askForBackground + EscapeSequence.askForDeviceAttributes)
  }

  private static func size(of terminal: TerminalDevice) -> Pair<Int>? {
    guard let size = terminal.size else { return nil }
    return Pair(x: min(size.columns, largestSize.x), y: min(size.rows, largestSize.y))
  }

  private static func startCurses(on terminal: TerminalDevice, type: String) throws {
    if type != "dumb", let stream = terminal.openStream() {
      for candidate in [type] + fallbackTypes {
        if newterm(candidate, stream, stream) != nil { return }
      }
    }
    throw Failure("the terminal '\(type)' cannot show a table; set TERM, or print it with --to table")
  }

  private static func xtermModes(usesMouse: Bool) -> [EscapeSequence.Mode] {
    guard Terminfo.isLikeXterm else { return [] }
    guard usesMouse else { return [.bracketedPaste] }
    return [.bracketedPaste, .mouseClicks, .mouseDrags, .decimalMouseReports]
  }

  private static func configureCurses() {
    // Until it has been suspended once, ncurses writes at every move of the cursor, and not once for each frame.
    endwin()
    raw()
    noecho()
    nonl()
    // Otherwise ncurses breaks off a frame when a key is waiting.
    let noDescriptor: Int32 = -1
    typeahead(noDescriptor)
    keypad(curses_window(), true)
    idlok(curses_window(), true)
  }

  /// Returns how many colours may be used.
  private static func startColours() -> Int {
    guard Machine.environment("NO_COLOR") == nil, has_colors() else { return 0 }
    guard start_color() == OK, use_default_colors() == OK else { return 0 }
    return Int(curses_colors())
  }

  private static func palette(colourCount: Int, theme: Settings.Theme?) -> Palette {
    // GNU screen hands the outer terminal's claim on, but garbles the colours.
    let claimsTrueColour = ["truecolor", "24bit"].contains(Machine.environment("COLORTERM")) && !GNUScreen.mayBeInUse
    let hasTrueColour = colourCount > Colour.fullCount || (claimsTrueColour && colourCount == Colour.fullCount)
    return Palette(
      colourCount: colourCount, hasTrueColour: hasTrueColour, canStrike: Terminfo.canStrike, theme: theme)
  }
}
