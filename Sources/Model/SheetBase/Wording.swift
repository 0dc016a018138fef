extension Int {
  /// With commas between the thousands.
  package var grouped: String { (self < 0 ? "-" : "") + String(magnitude).groupingDigits(with: ",") }

  /// As in "1 row" and "2,000 rows".
  package func counted(_ noun: String, plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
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
    for (place, digit) in enumerated() {
      if place > 0, (total - place) % 3 == 0 { result.append(mark) }
      result.append(digit)
    }
    return result
  }

  /// Cut to a length that suits a one-line message.
  package var abridged: String { dropFirst(40).isEmpty ? self : prefix(39) + "…" }

  /// The candidate that is the fewest edits away.
  package func nearest(among candidates: some Sequence<String>) -> String? {
    let typed = Array(lowercased().utf8.prefix(64))
    let scored = candidates.map { candidate in
      let letters = Array(candidate.lowercased().utf8.prefix(64))
      let isPrefix = typed.count > 1 && letters.starts(with: typed)
      return (candidate, isPrefix ? 1 : Self.edits(from: typed, to: letters))
    }
    return scored.min { $0.1 < $1.1 }?.0
  }

  /// Insertions, deletions, changes and swaps of neighbours.
  private static func edits(from source: [UInt8], to target: [UInt8]) -> Int {
    var previous = Array(0...target.count)
    var earlier = previous
    for (row, letter) in source.enumerated() {
      var current = [row + 1]
      for (column, other) in target.enumerated() {
        var cost = Swift.min(
          previous[column + 1] + 1, current[column] + 1, previous[column] + (letter == other ? 0 : 1))
        if row > 0, column > 0, letter == target[column - 1], source[row - 1] == other {
          cost = Swift.min(cost, earlier[column - 1] + 1)
        }
        current.append(cost)
      }
      (earlier, previous) = (previous, current)
    }
    return previous[target.count]
  }
}
