import SheetBase
import SheetPlatform

/// The rows of a file that are not deleted, numbered without gaps.
struct KeptRows: Sendable {
  /// Each run of them, with how many come before it.
  private var runs: [(stored: Range<Int>, before: Int)] = []
  private(set) var count: Int = 0

  /// `deleted` are in order, and do not overlap.
  init(count total: Int, deleted: [Range<Int>]) throws {
    guard deleted.last?.upperBound ?? 0 <= total else { throw Failure("its deletion vector names rows that it lacks") }
    var start = 0
    for gap in deleted + [total..<total] {
      if gap.lowerBound > start { runs.append((start..<gap.lowerBound, count)) }
      count += gap.lowerBound - start
      start = gap.upperBound
    }
  }

  /// `index` is below `count`.
  func storedIndex(of index: Int) -> Int {
    let run = runs[runs.indices.firstIndex { runs[$0].before > index } - 1]
    return run.stored.lowerBound + index - run.before
  }

  func count(before storedIndex: Int) -> Int {
    guard let run = runs[ifPresent: runs.indices.firstIndex { runs[$0].stored.upperBound > storedIndex }] else {
      return count
    }
    return run.before + max(0, storedIndex - run.stored.lowerBound)
  }
}
