extension Range where Bound == Int {
  /// The first index at which `isPast` holds, given that it then holds to the end; else `upperBound`.
  @inlinable @inline(__always) package func firstIndex(past isPast: (Int) throws -> Bool) rethrows -> Int {
    var low = lowerBound
    var high = upperBound
    while low < high {
      let middle = low + (high - low) / 2
      if try isPast(middle) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}

extension RandomAccessCollection where Index == Int {
  @inlinable package subscript(ifPresent index: Int) -> Element? {
    index >= startIndex && index < endIndex ? self[index] : nil
  }
}

extension Sequence where Element: Hashable {
  /// In order, with each element once.
  package func withoutRepeats() -> [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
