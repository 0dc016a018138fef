import CNcurses
import SheetOptions
import SheetRender

/// An ncurses cell for each style, made once, so that drawing has only to put a character in it.
struct StyledBlanks {
  private static let mostPairs: Int32 = 256
  /// ncurses has this pair from the start, in the terminal's own colours.
  private static let defaultPair: Int16 = 0

  private(set) var palette: Palette
  /// By `Style.code`.
  private var blanks: [cchar_t?] = Array(repeating: nil, count: Style.codes)
  private var pairNumbers: [ColourPair: Int16] = [ColourPair(): defaultPair]

  init(palette: Palette) { self.palette = palette }

  mutating func adopt(_ theme: Settings.Theme) {
    palette.theme = theme
    blanks = Array(repeating: nil, count: Style.codes)
  }

  @inline(__always) mutating func blank(in style: Style) -> cchar_t {
    if let blank = blanks[style.code] { return blank }
    return makeBlank(in: style)
  }

  private mutating func makeBlank(in style: Style) -> cchar_t {
    let look = palette.look(for: style)
    var attributes: attr_t = 0
    if look.isBold { attributes |= curses_bold() }
    if look.isDim { attributes |= curses_dim() }
    if look.isReversed { attributes |= curses_reverse() }
    if look.isUnderlined { attributes |= curses_underline() }
    if style.isItalic { attributes |= curses_italic() }
    let space = Int32(UInt8(ascii: " "))
    var blank = cchar_t()
    setcchar(&blank, [space, 0], attributes, pairNumber(for: look.colours), nil)
    blanks[style.code] = blank
    return blank
  }

  private mutating func pairNumber(for colours: ColourPair) -> Int16 {
    if let number = pairNumbers[colours] { return number }
    guard pairNumbers.count < min(Self.mostPairs, curses_color_pairs()) else { return Self.defaultPair }
    let number = Int16(pairNumbers.count)
    init_pair(number, colours.foreground.rawValue, colours.background.rawValue)
    pairNumbers[colours] = number
    return number
  }
}
