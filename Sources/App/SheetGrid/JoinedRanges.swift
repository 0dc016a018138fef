extension [Range<Int>] {
  /// In order, with overlaps taken once.
  package var joinedWhereTouching: [Range<Int>] {
    var joined: [Range<Int>] = []
    for range in filter({ !$0.isEmpty }).sorted(by: { $0.lowerBound < $1.lowerBound }) {
      guard let last = joined.last, last.upperBound >= range.lowerBound else {
        joined.append(range)
        continue
      }
      joined[joined.count - 1] = last.lowerBound..<Swift.max(last.upperBound, range.upperBound)
    }
    return joined
  }
}
