import SheetBase

/// A colour by its number in xterm's table of 256, and exactly where the terminal can show any.
struct Colour: Hashable {
  static let terminalDefault: Colour = Colour(-1)

  // The first eight, which every colour terminal has, and which its theme may change.
  static let black: Colour = Colour(0)
  static let red: Colour = Colour(1)
  static let green: Colour = Colour(2)
  static let yellow: Colour = Colour(3)
  static let blue: Colour = Colour(4)
  static let magenta: Colour = Colour(5)
  static let cyan: Colour = Colour(6)
  static let white: Colour = Colour(7)

  static let pureBlack: Colour = Colour(16)
  static let deepTeal: Colour = Colour(24)
  static let deepBlue: Colour = Colour(25)
  static let royalBlue: Colour = Colour(26)
  static let forestGreen: Colour = Colour(28)
  static let azure: Colour = Colour(32)
  static let skyBlue: Colour = Colour(75)
  static let purple: Colour = Colour(91)
  static let paleGreen: Colour = Colour(114)
  static let deepRed: Colour = Colour(124)
  static let brown: Colour = Colour(130)
  static let orchid: Colour = Colour(133)
  static let paleBlue: Colour = Colour(153)
  static let orange: Colour = Colour(166)
  static let brickRed: Colour = Colour(167)
  static let paleViolet: Colour = Colour(176)
  static let sand: Colour = Colour(179)
  static let lavender: Colour = Colour(189)
  static let hotPink: Colour = Colour(205)
  static let amber: Colour = Colour(208)
  static let salmon: Colour = Colour(210)
  static let gold: Colour = Colour(220)
  static let pureWhite: Colour = Colour(231)

  // By their brightness, in percent.
  static let grey15: Colour = Colour(235)
  static let grey19: Colour = Colour(236)
  static let grey23: Colour = Colour(237)
  static let grey30: Colour = Colour(239)
  static let grey35: Colour = Colour(240)
  static let grey42: Colour = Colour(242)
  static let grey50: Colour = Colour(244)
  static let grey58: Colour = Colour(246)
  static let grey74: Colour = Colour(250)
  static let grey78: Colour = Colour(251)
  static let grey89: Colour = Colour(254)
  static let grey93: Colour = Colour(255)

  static let basicCount: Int = 8
  static let fullCount: Int = 256

  /// After the basic and the bright colours comes a cube of these levels, and then a ramp of greys.
  private static let cubeLevels: [UInt8] = [0, 95, 135, 175, 215, 255]
  private static let cubeStart: Int16 = 16
  private static let greysStart: Int16 = 232
  private static let darkestGrey: Int16 = 8
  private static let greyStep: Int16 = 10

  let number: Int16
  private(set) var exact: RGB?

  private init(_ number: Int16) { self.number = number }

  init(numbered number: UInt8) { self.init(Int16(number)) }

  /// The nearest of those that no theme changes. With `isExact`, a terminal of true colours gets `wanted` itself.
  init(near wanted: RGB, isExact: Bool) {
    let fixed = (Self.cubeStart..<Int16(Self.fullCount)).map(Colour.init)
    // A pale tint is nearest to a grey, but its hue is what it means.
    let candidates = wanted.isGreyish ? fixed : fixed.filter { !($0.rgb?.isGreyish ?? true) }
    let distances = candidates.map { $0.rgb?.distance(to: wanted) ?? .infinity }
    let nearest = distances.indices.min { distances[$0] < distances[$1] } ?? 0
    number = candidates[nearest].number
    exact = isExact ? wanted : nil
  }

  /// The basic colour of the same hue; nil for a grey.
  init?(basicNear wanted: RGB) {
    guard !wanted.isGreyish else { return nil }
    let channels = [wanted.red, wanted.green, wanted.blue].map(Int.init)
    let middle = ((channels.min() ?? 0) + (channels.max() ?? 0)) / 2
    // Their numbers have a bit each for red, green and blue.
    let bits = channels.enumerated().map { $1 > middle ? 1 << $0 : 0 }
    self.init(Int16(bits.reduce(0, +)))
  }

  /// Nil for one that the terminal's theme decides.
  var rgb: RGB? {
    if let exact { return exact }
    guard number >= Self.cubeStart else { return nil }
    guard number < Self.greysStart else {
      let level = UInt8(Self.darkestGrey + (number - Self.greysStart) * Self.greyStep)
      return RGB(red: level, green: level, blue: level)
    }
    let levels = Self.cubeLevels
    let (redAndGreen, blue) = Int(number - Self.cubeStart).quotientAndRemainder(dividingBy: levels.count)
    let (red, green) = redAndGreen.quotientAndRemainder(dividingBy: levels.count)
    return RGB(red: levels[red], green: levels[green], blue: levels[blue])
  }
}

struct ColourPair: Hashable {
  var foreground: Colour = .terminalDefault
  var background: Colour = .terminalDefault
}

extension ColourPair {
  init(_ foreground: Colour, on background: Colour) { self.init(foreground: foreground, background: background) }
}
