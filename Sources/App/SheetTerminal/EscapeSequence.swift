import SheetBase

/// The xterm sequences that the program sends itself, since ncurses has no call for them.
enum EscapeSequence {
  enum Mode: Int {
    case mouseClicks = 1000
    case mouseDrags = 1002
    /// Mouse reports in decimal, which have no limit on their coordinates.
    case decimalMouseReports = 1006
    case bracketedPaste = 2004
  }

  /// OSC 11. The answer is a `ColourReport`.
  static let askForBackground: String = "\u{1B}]11;?\u{1B}\\"
  /// DA1, which asks what kind of terminal it is.
  static let askForDeviceAttributes: String = "\u{1B}[c"

  /// Counted from 0.
  static func move(x: Int, y: Int) -> String { "\u{1B}[\(y + 1);\(x + 1)H" }

  /// SGR, which sets colours and attributes.
  static func rendition(_ codes: [String]) -> String { "\u{1B}[\(codes.joined(separator: ";"))m" }

  static func turnOn(_ mode: Mode) -> String { "\u{1B}[?\(mode.rawValue)h" }

  static func turnOff(_ mode: Mode) -> String { "\u{1B}[?\(mode.rawValue)l" }

  /// OSC 52.
  static func copy(_ text: String) -> String { "\u{1B}]52;c;\(Base64.encoded(Array(text.utf8)))\u{7}" }
}
