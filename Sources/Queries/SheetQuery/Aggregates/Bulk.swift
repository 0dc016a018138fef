/// Finds where most of some values lie, so that a few far ones do not crowd the rest into one bin of a histogram.
package struct Bulk: Sendable {
  private static var bucketCount: Int { 4096 }
  /// One value in so many may lie beyond it on each side.
  private static var valuesPerOutlier: Int { 40 }
  /// Fewer values have no shape to tell.
  private static var fewestValues: Int { 20 }
  /// A range that spans fewer buckets is counted again, in finer ones.
  private static var fewestBuckets: Int { 64 }
  private static var mostRecounts: Int { 3 }

  private let range: ClosedRange<Double>
  /// The first also has the values below `range`, and the last those above it.
  private var counts: [Int] = Array(repeating: 0, count: bucketCount)

  package init(within range: ClosedRange<Double>) { self.range = range }

  package mutating func add(_ value: Double, times: Int = 1) {
    let share = value > range.lowerBound ? min(1, (value - range.lowerBound) / range.length) : 0
    counts[min(Self.bucketCount - 1, Int(share * Double(Self.bucketCount)))] += times
  }

  package mutating func add(_ other: Bulk) {
    for index in counts.indices { counts[index] += other.counts[index] }
  }

  /// The range to make bins for: the whole, unless the bulk has under a third of that. A short tail stays in it.
  /// `recount` adds all the values to the one that it is given.
  package func binnedRange(recount: (Bulk) throws -> Bulk) rethrows -> ClosedRange<Double> {
    var counted = self
    for _ in 0...Self.mostRecounts {
      guard let (found, buckets) = counted.middle, found.length > 0 else { break }
      guard buckets >= Self.fewestBuckets else {
        counted = try recount(Bulk(within: found))
        continue
      }
      guard found.length * 3 < range.length else { break }
      let reach = found.length / 4
      let lower = found.lowerBound - range.lowerBound < reach ? range.lowerBound : found.lowerBound
      return lower...(range.upperBound - found.upperBound < reach ? range.upperBound : found.upperBound)
    }
    return range
  }

  /// From the first bucket to the last that has any of the bulk.
  private var middle: (range: ClosedRange<Double>, buckets: Int)? {
    let total = counts.reduce(0, +)
    guard total >= Self.fewestValues else { return nil }
    let outliers = max(1, total / Self.valuesPerOutlier)
    func firstPastOutliers(_ indices: some Sequence<Int>) -> Int? {
      var passed = 0
      return indices.first {
        passed += counts[$0]
        return passed > outliers
      }
    }
    guard let first = firstPastOutliers(counts.indices), let last = firstPastOutliers(counts.indices.reversed()) else {
      return nil
    }
    func edge(_ index: Int) -> Double { range.lowerBound + range.length / Double(Self.bucketCount) * Double(index) }
    return (edge(first)...edge(last + 1), last + 1 - first)
  }
}

extension ClosedRange<Double> {
  fileprivate var length: Double { upperBound - lowerBound }
}
