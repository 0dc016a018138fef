/// Finds the conditional formats of a row. Copying and pasting leaves some sheets with thousands, each of a few rows.
struct RuleRanges {
  struct Entry {
    /// The index of its format.
    let rule: Int
    let numbers: ClosedRange<Int>
    let columns: Range<Int>
  }

  private static var rowsPerBucket: Int { 64 }
  private static var longestInBuckets: Int { 1024 }

  private var long: [Entry] = []
  private var buckets: [Int: [Entry]] = [:]

  init(_ formats: [ConditionalFormat]) {
    for (rule, format) in formats.enumerated() {
      for range in format.ranges { add(Entry(rule: rule, numbers: range.numbers, columns: Range(range.columns))) }
    }
  }

  /// In the order of their formats.
  func holding(row number: Int) -> [Entry] {
    let candidates = long + buckets[number / Self.rowsPerBucket, default: []]
    return candidates.filter { $0.numbers.contains(number) }.sorted { $0.rule < $1.rule }
  }

  private mutating func add(_ entry: Entry) {
    let (first, last) = (entry.numbers.lowerBound, entry.numbers.upperBound)
    guard last - first < Self.longestInBuckets else { return long.append(entry) }
    for bucket in first / Self.rowsPerBucket...last / Self.rowsPerBucket { buckets[bucket, default: []].append(entry) }
  }
}
