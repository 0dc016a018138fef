extension Int {
  /// With commas between the thousands.
  package var grouped: String { (self < 0 ? "-" : "") + String(magnitude).groupingDigits(with: ",") }

  /// As in "1 row" and "2,000 rows".
  package func counted(_ noun: String, plural: String? = nil) -> String {
    guard self != 1 else { return "1 \(noun)" }
    return "\(grouped) \(plural ?? noun + "s")"
  }

  package func padded(to digits: Int) -> String {
    let text = String(self)
    return String(repeating: "0", count: Swift.max(0, digits - text.utf8.count)) + text
  }
}

extension Comparable {
  /// The lower bound wins where the bounds cross.
  @inlinable package func clamped(_ lowest: Self, _ highest: Self) -> Self { max(lowest, min(self, highest)) }
}

extension String {
  package func groupingDigits(with mark: Character) -> String {
    var result = ""
    let total = utf8.count
    for (index, digit) in enumerated() {
      let startsGroup = index > 0 && (total - index) % 3 == 0
      if startsGroup { result.append(mark) }
      result.append(digit)
    }
    return result
  }

  /// Cut to a length that suits a one-line message.
  package var abridged: String {
    let longest = 40
    let fits = dropFirst(longest).isEmpty
    return fits ? self : prefix(longest - 1) + "…"
  }
}
