import CNcurses
import Glibc
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetRender
import SheetViewer

/// ncurses on `/dev/tty`, so that standard input and output stay free for data.
package final class Screen {
  let terminal: Descriptor
  var palette: Palette {
    didSet { if palette != oldValue { (blanks, shown) = (blanks.map { _ in nil }, nil) } }
  }
  private let greeting: String
  private let farewell: String
  private var shown: Canvas?
  /// By the code of each style that has been drawn, a space in it.
  private var blanks: [cchar_t?] = Array(repeating: nil, count: Style.codes)
  private var pairs: [[Int]: Int16] = [[-1, -1]: 0]

  /// The size of the controlling terminal, if there is one.
  package static var terminalSize: Pair<Int>? { (try? Descriptor(path: "/dev/tty", flags: O_RDWR)).flatMap(size) }

  init(settings: Settings, wake: Descriptor) throws {
    do { terminal = try Descriptor(path: "/dev/tty", flags: O_RDWR) } catch {
      throw Failure("there is no terminal to show the table on; --to table prints it")
    }
    guard CharacterLocale.isReady else { throw Failure("no UTF-8 locale is installed, not even C.UTF-8") }
    var modes = termios()
    tcgetattr(terminal.number, &modes)
    // ncurses sets its own handlers only for signals that have none.
    for number in [SIGINT, SIGTERM, SIGTSTP, SIGWINCH] { signal(number, SIG_IGN) }
    let name = Machine.environment("TERM") ?? "xterm"
    // A terminal that this machine has no description of, as is common over ssh, is very likely an xterm of some kind.
    guard let stream = fdopen(fcntl(terminal.number, F_DUPFD_CLOEXEC, 0), "r+"), name != "dumb",
      [name, "xterm-256color", "xterm", "vt100"].contains(where: { (type: String) in
        newterm(type, stream, stream) != nil
      })
    else { throw Failure("the terminal '\(name)' cannot show a table; set TERM, or print it with --to table") }
    let isModern = Self.capability("kmous") != nil
    let modesOn = ["2004"] + (settings.usesMouse ? ["1000", "1002", "1006"] : [])
    greeting = isModern ? modesOn.map { "\u{1B}[?\($0)h" }.joined() : ""
    farewell = isModern ? modesOn.reversed().map { "\u{1B}[?\($0)l" }.joined() : ""
    let reset = ["sgr0", "op", "cnorm", "rmkx", "rmcup"].compactMap(Self.capability).map {
      String($0.split(separator: "$<").first ?? "")
    }
    TerminalRestorer.prepare(
      terminal: terminal.number, modes: modes, farewell: farewell + reset.joined(), wake: wake.number)
    TerminalRestorer.isActive = true
    // Until it has been suspended once, ncurses writes at every move of the cursor, and not once for each frame.
    endwin()
    raw()
    noecho()
    nonl()
    typeahead(-1)
    keypad(curses_window(), true)
    idlok(curses_window(), true)
    let hasColours =
      Machine.environment("NO_COLOR") == nil && has_colors() && start_color() == OK && use_default_colors() == OK
    // A direct-colour terminal takes its numbers as RGB, apart from the first eight.
    let colours = !hasColours ? 0 : curses_colors() > 256 ? 8 : Int(curses_colors())
    palette = Palette(colours: colours, theme: settings.theme ?? Palette.themeInEnvironment)
    let asksTheme =
      isModern && colours >= 256 && settings.theme == nil && Machine.environment("SHEETVIEW_THEME") == nil
      && !name.hasPrefix("linux")
    send(greeting + (asksTheme ? "\u{1B}]11;?\u{1B}\\" : ""))
  }

  var size: Pair<Int> { Self.size(of: terminal) ?? Pair(x: 80, y: 24) }

  /// The sequences that the terminal's description gives for its keys.
  var keySequences: [(bytes: [UInt8], key: Key)] {
    let keys: [(String, Key)] = [
      ("kcuu1", .named(.up)), ("kcud1", .named(.down)), ("kcub1", .named(.left)), ("kcuf1", .named(.right)),
      ("khome", .named(.home)), ("kend", .named(.end)), ("kpp", .named(.pageUp)), ("knp", .named(.pageDown)),
      ("kdch1", .named(.delete)), ("kf1", .named(.f1)), ("kcbt", .shifted(.tab)), ("kLFT", .shifted(.left)),
      ("kRIT", .shifted(.right)), ("kri", .shifted(.up)), ("kind", .shifted(.down)),
    ]
    return keys.compactMap { name, key in Self.capability(name).map { (Array($0.utf8), key) } }
  }

  func send(_ text: String) { try? terminal.write(text) }

  func draw(_ canvas: Canvas) {
    let (window, bounds) = (curses_window(), canvas.bounds)
    if getmaxx(window) != bounds.width || getmaxy(window) != bounds.height {
      resize_term(Int32(bounds.height), Int32(bounds.width))
      forget()
    }
    var line = [cchar_t](repeating: cchar_t(), count: bounds.width + 1)
    for y in bounds.ys {
      guard let (x, cells) = shown.map({ canvas.difference(from: $0, inLine: y) }) ?? (0, canvas.line(y)) else {
        continue
      }
      var count = 0
      for cell in cells where cell.glyph.width > 0 {
        line[count] = blank(in: cell.style)
        curses_set_text(&line[count], cell.glyph.scalar, cell.glyph.marks)
        count += 1
      }
      line[count] = cchar_t()
      mvwadd_wchnstr(window, Int32(y), Int32(x), line, Int32(count))
    }
    if shown == nil || (canvas.caret == nil) != (shown?.caret == nil) { curs_set(canvas.caret == nil ? 0 : 1) }
    wmove(window, Int32(canvas.caret?.y ?? bounds.height - 1), Int32(canvas.caret?.x ?? 0))
    wrefresh(window)
    shown = canvas
  }

  /// Makes the next frame repaint everything.
  func forget() {
    shown = nil
    clearok(curses_window(), true)
  }

  func leave() {
    guard TerminalRestorer.isActive else { return }
    send(farewell)
    // An answer or a mouse report that is still on its way must not reach the shell.
    tcflush(terminal.number, TCIFLUSH)
    endwin()
    TerminalRestorer.isActive = false
  }

  func suspend() {
    leave()
    TerminalRestorer.stopProcess()
    resume()
  }

  /// Takes the terminal back from the shell. In the background, that waits for `fg`.
  func resume() {
    reset_prog_mode()
    TerminalRestorer.isActive = true
    send(greeting)
    forget()
  }

  @inline(__always) private func blank(in style: Style) -> cchar_t { blanks[style.code] ?? makeBlank(in: style) }

  private func makeBlank(in style: Style) -> cchar_t {
    let look = palette.look(for: style)
    let flags = [
      (look.isBold, curses_bold()), (look.isDim, curses_dim()), (look.isReversed, curses_reverse()),
      (look.isUnderlined, curses_underline()), (style.isItalic, curses_italic()),
    ]
    let colours = [look.foreground, look.background]
    if pairs[colours] == nil, pairs.count < min(256, curses_color_pairs()) {
      init_pair(Int16(pairs.count), Int16(look.foreground), Int16(look.background))
      pairs[colours] = Int16(pairs.count)
    }
    var made = cchar_t()
    setcchar(&made, [32, 0], flags.reduce(0) { $1.0 ? $0 | $1.1 : $0 }, pairs[colours] ?? 0, nil)
    blanks[style.code] = made
    return made
  }

  private static func capability(_ name: String) -> String? { curses_capability(name).map { String(cString: $0) } }

  private static func size(of terminal: Descriptor) -> Pair<Int>? {
    var size = winsize()
    guard ioctl(terminal.number, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
    return Pair(x: min(Int(size.ws_col), 4000), y: min(Int(size.ws_row), 2000))
  }
}
