import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// How many of a column's values lie between some round edges, which are chosen for the bulk of them.
struct HistogramBins {
  private(set) var edges: [Tick]
  /// One for each two neighbouring edges.
  private(set) var counts: [Int] = []
  /// The tails: how many lie under the first edge, and how many at or above the last.
  private(set) var below: Int = 0
  private(set) var above: Int = 0

  /// The tails take the room of `binsPerTail` each, out of `most`. Only skewed values are read a second time.
  init(of column: ColumnID, in subject: Subject, _ ruler: Ruler, most: Int, binsPerTail: Int, _ work: WorkHandle) throws
  {
    let whole = subject.spread.least...subject.spread.greatest
    edges = ruler.ticks(from: whole.lowerBound, to: whole.upperBound, most: most, endsAbove: true)
    let range = try count(column, in: subject.rows, into: Bulk(within: whole), work).binnedRange {
      try count(column, in: subject.rows, into: $0, work)
    }
    guard range != whole else { return }
    let tails = [range.lowerBound > whole.lowerBound, range.upperBound < whole.upperBound].count { $0 }
    edges = ruler.ticks(from: range.lowerBound, to: range.upperBound, most: most - tails * binsPerTail, endsAbove: true)
    _ = try count(column, in: subject.rows, into: Bulk(within: range), work)
  }

  private mutating func count(_ column: ColumnID, in rows: Relation, into bulk: Bulk, _ work: WorkHandle) throws -> Bulk
  {
    let edges = edges.map(\.value)
    let parts = try rows.measuring([column], work) {
      (counts: [Int](repeating: 0, count: edges.count + 1), bulk: bulk)
    } visit: { state, _, measurements in
      for value in measurements.values[0].contents where !value.isNaN {
        state.counts[edges.indices.firstIndex { edges[$0] > value }] += 1
        state.bulk.add(value)
      }
    }.states
    let totals = (0...edges.count).map { bin in parts.map { $0.counts[bin] }.reduce(0, +) }
    below = totals[0]
    counts = Array(totals.dropFirst().dropLast())
    above = totals[edges.count]
    return parts.reduce(into: bulk) { $0.add($1.bulk) }
  }
}
