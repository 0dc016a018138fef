import CNcurses
import SheetKeys

/// What the terminal's description says, once ncurses has loaded it. terminfo(5) explains the names.
enum Terminfo {
  private static let keys: [(capability: String, key: Key)] = [
    ("kcuu1", .named(.up)), ("kcud1", .named(.down)), ("kcub1", .named(.left)), ("kcuf1", .named(.right)),
    ("khome", .named(.home)), ("kend", .named(.end)), ("kpp", .named(.pageUp)), ("knp", .named(.pageDown)),
    ("kdch1", .named(.delete)), ("kf1", .named(.f1)), ("kcbt", .shifted(.tab)), ("kLFT", .shifted(.left)),
    ("kRIT", .shifted(.right)), ("kri", .shifted(.up)), ("kind", .shifted(.down)),
  ]

  /// One that reports the mouse is taken to understand xterm's other sequences too.
  static var isLikeXterm: Bool { capability("kmous") != nil }

  static var canStrike: Bool { isLikeXterm && capability("smxx") != nil }

  static var keySequences: [(bytes: [UInt8], key: Key)] {
    keys.compactMap { name, key in
      guard let sequence = capability(name) else { return nil }
      return (Array(sequence.utf8), key)
    }
  }

  /// Resets the attributes, the colours, the cursor and the keypad, and leaves the alternate screen.
  static var resetSequence: String {
    ["sgr0", "op", "cnorm", "rmkx", "rmcup"].compactMap(capability).map(withoutDelay).joined()
  }

  /// A delay, as in `$<2>`, is meant for ncurses, and the terminal would print it.
  private static func withoutDelay(_ sequence: String) -> String { String(sequence.split(separator: "$<").first ?? "") }

  private static func capability(_ name: String) -> String? { curses_capability(name).map { String(cString: $0) } }
}
