import SheetBase
import SheetValues

/// Reading the serial numbers of dates that are spelled out.
extension DateSystem {
  /// Of a date, a time or a length of time as strict workbooks write them: `10:59:59.9999999999984`, `PT36H0M0.000S`.
  package func serial(ofISO text: Bytes) -> Double? {
    if let seconds = Self.seconds(ofDuration: text) { return seconds / Double(Moment.secondsPerDay) }
    let mostDecimals = 9
    let decimals = text.reversed().prefix(while: \.isDigit).count
    let isLongFraction = decimals > mostDecimals && text.dropLast(decimals).last == "."
    let kept = isLongFraction ? text.count - decimals + mostDecimals : text.count
    return Moment(text.part(0, kept), order: .ymd).flatMap(serial)
  }

  /// Of what `DatePattern.writeStored` writes, where a length of time is as in `-36:00:00.5`.
  func serial(ofStored text: Bytes) -> Double? {
    let isNegative = text.first == "-"
    let fields = text.dropFirst(isNegative ? 1 : 0).split(separator: UInt8(ascii: ":"))
    let numbers = fields.compactMap { Bytes(rebasing: $0).spelledNumber }
    guard numbers.count == 3 else { return serial(ofISO: text) }
    let seconds = numbers.reduce(0) { $0 * 60 + $1 }
    return (isNegative ? -seconds : seconds) / Double(Moment.secondsPerDay)
  }

  private static func seconds(ofDuration text: Bytes) -> Double? {
    if text.starts(with: "-P".utf8) { return seconds(ofDuration: text.part(from: 1)).map { -$0 } }
    guard text.first == "P", text.count > 2 else { return nil }
    let units: [Character: Double] = ["D": 86_400, "H": 3600, "M": 60, "S": 1]
    var total = 0.0
    var digits = ""
    var isInTime = false
    for character in text.string.dropFirst() {
      if character == "T" {
        isInTime = true
      } else if let unit = units[character] {
        // Before the T, an M counts months, which have no one length.
        guard let count = Double(digits), isInTime || character == "D" else { return nil }
        total += count * unit
        digits = ""
      } else {
        digits.append(character)
      }
    }
    return digits.isEmpty ? total : nil
  }
}
