/// A colour by its number in xterm's table of 256.
enum Colour: Int16 {
  case terminalDefault = -1

  // The first eight, which every colour terminal has, and which its theme may change.
  case black, red, green, yellow, blue, magenta, cyan, white

  case pureBlack = 16
  case deepTeal = 24
  case deepBlue = 25
  case royalBlue = 26
  case forestGreen = 28
  case azure = 32
  case skyBlue = 75
  case purple = 91
  case paleGreen = 114
  case deepRed = 124
  case brown = 130
  case orchid = 133
  case paleBlue = 153
  case orange = 166
  case brickRed = 167
  case paleViolet = 176
  case sand = 179
  case salmon = 210
  case gold = 220
  case pureWhite = 231

  // By their brightness, in percent.
  case grey15 = 235
  case grey19 = 236
  case grey30 = 239
  case grey35 = 240
  case grey42 = 242
  case grey50 = 244
  case grey58 = 246
  case grey74 = 250
  case grey78 = 251
  case grey89 = 254
  case grey93 = 255

  static let basicCount: Int = 8
  static let fullCount: Int = 256
}

struct ColourPair: Hashable {
  var foreground: Colour = .terminalDefault
  var background: Colour = .terminalDefault
}

extension ColourPair {
  init(_ foreground: Colour, on background: Colour) { self.init(foreground: foreground, background: background) }
}
