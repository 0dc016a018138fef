import SheetBase
import SheetTable
import SheetWorkbook

/// Reads a colour scale, a data bar or an icon set, from the end of a rule that Excel 2007 or later has saved.
struct GradedRule {
  enum Kind: Int {
    case scale = 3
    case bar = 4
    case icons = 6
  }

  private enum ColourKind: Int { case automatic, indexed, exact }

  /// By their numbers, which an .xlsb has too.
  static let iconSets: [String] = [
    "3Arrows", "3ArrowsGray", "3Flags", "3TrafficLights1", "3TrafficLights2", "3Signs", "3Symbols", "3Symbols2",
    "4Arrows", "4ArrowsGray", "4RedToBlack", "4Rating", "4TrafficLights", "5Arrows", "5ArrowsGray", "5Rating",
    "5Quarters",
  ]
  private static let stopKinds: [Int: ConditionalFormat.Stop.Kind] = [
    2: .lowest, 3: .highest, 4: .percent, 5: .percentile,
  ]
  private static let reservedSize: Int = 3

  var fields: Fields
  let palette: IndexedColours
  /// Gives the text of a formula's tokens.
  let spell: (Bytes) throws -> String

  mutating func test(of kind: Kind) throws -> ConditionalFormat.Test {
    try fields.skip(Self.reservedSize)
    switch kind {
    case .scale: return try scale()
    case .bar: return try bar()
    case .icons: return try icons()
    }
  }

  /// Each stop and each colour comes with its place on the scale, which their order tells as well.
  private mutating func scale() throws -> ConditionalFormat.Test {
    let (stopCount, colourCount) = (try fields.byte(), try fields.byte())
    _ = try fields.byte()  // Its flags.
    var (stops, colours): ([ConditionalFormat.Stop], [RGB]) = ([], [])
    for _ in 0..<stopCount {
      stops.append(try stop())
      _ = try fields.double()
    }
    for _ in 0..<colourCount {
      _ = try fields.double()
      colours.append(try colour())
    }
    return .scale(stops, colours)
  }

  private mutating func bar() throws -> ConditionalFormat.Test {
    let flagsAndLengthsSize = 3
    try fields.skip(flagsAndLengthsSize)
    let colour = try colour()
    return .bar([try stop(), try stop()], colour)
  }

  private mutating func icons() throws -> ConditionalFormat.Test {
    let (count, set, isReversed) = (try fields.byte(), try fields.byte(), try fields.byte().bit(2))
    var stops: [ConditionalFormat.Stop] = []
    for _ in 0..<count {
      var stop = try stop()
      stop.isExclusive = try fields.byte() == 0
      _ = try fields.long()  // Unused.
      stops.append(stop)
    }
    let icons = IconSet.icons(named: Self.iconSets[ifPresent: set] ?? "")
    return .icons(stops, isReversed ? Array(icons.reversed()) : icons)
  }

  private mutating func stop() throws -> ConditionalFormat.Stop {
    let kind = Self.stopKinds[try fields.byte()] ?? .number
    let tokens = try fields.take(fields.word())
    guard tokens.isEmpty else { return ConditionalFormat.Stop(kind, value: try spell(tokens)) }
    let hasNumber = kind != .lowest && kind != .highest
    return ConditionalFormat.Stop(kind, value: hasNumber ? ConstantReader.spelling(of: try fields.double()) : "")
  }

  /// One of the theme cannot be read, and leaves the rule out.
  private mutating func colour() throws -> RGB {
    let (kind, value) = (ColourKind(rawValue: try fields.long()), try fields.take(4))
    _ = try fields.double()  // Its tint.
    if kind == .exact { return RGB(red: value[0], green: value[1], blue: value[2]) }
    guard kind == .indexed, let colour = palette[Int(value[0])] else { throw Fields.Malformed() }
    return colour
  }
}
