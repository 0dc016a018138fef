extension String {
  /// The candidate that is the fewest edits away, if that is near enough to be what was meant.
  /// `status` is none away from `http.status`, and `delay` is near `dep_delay`.
  package func nearest(among candidates: some Sequence<String>) -> String? {
    let typed = comparedLetters
    let lastPart = "." + lowercased()
    let mostEdits = (typed.count + 1) / Self.lettersPerEdit
    let scored = candidates.compactMap { candidate -> (name: String, edits: Int)? in
      guard !candidate.lowercased().hasSuffix(lastPart) else { return (candidate, 0) }
      let letters = candidate.comparedLetters
      let isPrefix = typed.count > 1 && letters.starts(with: typed)
      let edits = isPrefix ? 1 : Self.edits(from: typed, to: letters)
      let isPart = typed.count >= Self.lettersPerEdit && letters.firstRange(of: typed) != nil
      let isStem = letters.count >= Self.lettersPerEdit && typed.starts(with: letters)
      return edits <= mostEdits || isPart || isStem ? (candidate, edits) : nil
    }
    return scored.min { $0.edits < $1.edits }?.name
  }

  private static var lettersPerEdit: Int { 3 }

  /// Cut short, since the work grows with the square of the length.
  private var comparedLetters: [UInt8] { Array(lowercased().utf8.prefix(64)) }

  /// Insertions, deletions, changes and swaps of neighbours.
  private static func edits(from source: [UInt8], to target: [UInt8]) -> Int {
    var previous = Array(0...target.count)
    var beforePrevious = previous
    for (row, letter) in source.enumerated() {
      var current = [row + 1]
      for (column, other) in target.enumerated() {
        let byDeleting = previous[column + 1] + 1
        let byInserting = current[column] + 1
        let byChanging = previous[column] + (letter == other ? 0 : 1)
        var cost = Swift.min(byDeleting, byInserting, byChanging)
        let isSwap = row > 0 && column > 0 && letter == target[column - 1] && source[row - 1] == other
        if isSwap { cost = Swift.min(cost, beforePrevious[column - 1] + 1) }
        current.append(cost)
      }
      beforePrevious = previous
      previous = current
    }
    return previous[target.count]
  }
}
