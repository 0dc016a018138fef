import SheetBase

extension TimeZone {
  /// Appends an instant in ISO 8601, as its clocks show it and with their offset. False outside the years 1 to 9999.
  package func spell(_ instant: Moment, into text: Buffer<UInt8>) -> Bool {
    let offset = spelledOffset(at: instant.seconds)
    let local = instant.seconds + offset
    let day = local.dividedRoundingDown(by: Moment.secondsPerDay)
    let date = Moment.civil(day: day)
    guard (1...9999).contains(date.year) else { return false }
    let clock = local - day * Moment.secondsPerDay
    func append(_ field: Int, after mark: Unicode.Scalar) {
      text.append(UInt8(ascii: mark))
      text.append(digits: UInt64(field), atLeast: 2)
    }
    text.append(digits: UInt64(date.year), atLeast: 4)
    append(date.month, after: "-")
    append(date.day, after: "-")
    append(clock / 3600, after: "T")
    append(clock / 60 % 60, after: ":")
    append(clock % 60, after: ":")
    if instant.nanoseconds > 0 {
      text.append(UInt8(ascii: "."))
      text.append(digits: UInt64(instant.nanoseconds), atLeast: Moment.fractionDigits)
      while text[text.count - 1] == "0" { text.count -= 1 }
    }
    append(abs(offset) / 3600, after: offset < 0 ? "-" : "+")
    append(abs(offset) / 60 % 60, after: ":")
    return true
  }

  /// Before there were zones, a town's offset had seconds and could be wider than any today. ISO 8601 has neither, and
  /// the text must still name the same instant.
  func spelledOffset(at seconds: Int) -> Int {
    (offset(at: seconds) / 60 * 60).clamped(-Self.widestOffset, Self.widestOffset)
  }
}
