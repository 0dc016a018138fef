import SheetBase

/// Tells versions, among which `1.10` follows `1.9`, from numbers, among which it is `1.1`.
struct VersionEvidence: Sendable {
  /// Prices soon have higher cents than this, and versions seldom get so far.
  private static var highestMinor: Int { 30 }
  private static var highestMajor: Int { 127 }

  private var isRuledOut: Bool = false
  /// A bit for each major version that has a minor one from 2 to 9, and for each that has 10, 20 or 30.
  private var withShortMinor: UInt128 = 0
  private var withRoundMinor: UInt128 = 0

  /// Whoever writes the zero of `1.10` in a number does not write `1.9`.
  var areVersions: Bool { !isRuledOut && withShortMinor & withRoundMinor != 0 }

  /// `text` can be read as a number.
  mutating func add(_ text: Bytes) {
    guard !isRuledOut else { return }
    guard let point = text.position(of: UInt8(ascii: ".")),
      let major = Self.part(text.part(0, point)), major <= Self.highestMajor,
      let minor = Self.part(text.part(from: point + 1)), minor <= Self.highestMinor
    else {
      isRuledOut = true
      return
    }
    if (2...9).contains(minor) { withShortMinor |= 1 << major }
    if minor > 0, minor.isMultiple(of: 10) { withRoundMinor |= 1 << major }
  }

  mutating func add(_ other: VersionEvidence) {
    isRuledOut = isRuledOut || other.isRuledOut
    withShortMinor |= other.withShortMinor
    withRoundMinor |= other.withRoundMinor
  }

  private static func part(_ digits: Bytes) -> Int? {
    guard digits.allSatisfy(\.isDigit), !digits.hasLeadingZero else { return nil }
    return Int(digits.string)
  }
}
