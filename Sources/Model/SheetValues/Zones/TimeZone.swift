import SheetBase
import SheetPlatform

/// How far the clocks of some place are ahead of UTC, at any time. Offsets are in seconds, and times count from 1970.
///
/// The C library knows only the one zone of the whole process, so tzdata's files are read here.
package struct TimeZone: Equatable, Sendable {
  /// In ISO 8601's spellings, as dates are read.
  static var widestOffset: Int { 15 * 3600 - 60 }

  /// As `--zone` takes it.
  package let name: String
  private let history: ZoneFile

  /// `UTC`, an offset such as `+01:00`, or a name in tzdata, which lies in `folder`.
  package init(named name: String, in folder: String = ZoneFolder.usual) throws {
    if let offset = Self.fixedOffset(name) {
      self.init(name: name, history: ZoneFile(offset: offset))
    } else if name.first == "+" || name.first == "-" {
      throw Failure("expected an offset from -14:59 to +14:59, not '\(name.abridged)'")
    } else {
      self.init(name: name, history: try ZoneFolder(path: folder).file(named: name))
    }
  }

  package init(name: String, history: ZoneFile) {
    self.name = name
    self.history = history
  }

  package func offset(at seconds: Int) -> Int { history.offset(at: seconds) }

  /// For a time as its clocks show it. One that they skip or repeat has the offset from before the change.
  package func offset(ofLocal seconds: Int) -> Int {
    let before = offset(at: seconds - Moment.secondsPerDay)
    if offset(at: seconds - before) == before { return before }
    let after = offset(at: seconds + Moment.secondsPerDay)
    return offset(at: seconds - after) == after ? after : before
  }

  /// The same instant, as its clocks show it.
  package func showing(_ instant: Moment) -> Moment {
    guard instant.hasDate, instant.hasTime else { return instant }
    var shown = instant
    shown.offset = spelledOffset(at: instant.seconds)
    shown.hasOffset = true
    return shown
  }

  /// What someone who sees its clocks means by `literal`.
  package func instant(meantBy literal: Moment) -> Moment {
    guard literal.hasDate, literal.hasTime else { return literal }
    var instant = literal
    if !literal.hasOffset { instant.seconds -= offset(ofLocal: literal.seconds) }
    return showing(instant)
  }

  /// Of `UTC`, `Z`, `+01:00`, `+0100` and `+1`.
  private static func fixedOffset(_ name: String) -> Int? {
    if ["utc", "z"].contains(name.lowercased()) { return 0 }
    guard let sign = name.utf8.first, sign.isPlusOrMinus else { return nil }
    var digits = Array(name.utf8.dropFirst())
    if digits.count > 3, digits[digits.count - 3] == ":" { digits.remove(at: digits.count - 3) }
    guard (1...4).contains(digits.count), digits.allSatisfy(\.isDigit) else { return nil }
    let number = digits.reduce(0) { $0 * 10 + Int($1.digitValue) }
    let (hours, minutes) = digits.count > 2 ? (number / 100, number % 100) : (number, 0)
    let offset = (hours * 60 + minutes) * 60
    guard minutes < 60, offset <= widestOffset else { return nil }
    return sign == "-" ? -offset : offset
  }
}
