import SheetBase
import SheetDocument
import SheetLayout
import SheetQuery
import SheetTable

/// Merges live in the source. In a view, one is drawn over each run of its rows and columns that are still neighbours.
extension ViewGrid {
  /// A merge of the source, and places that it covers.
  private typealias RowRun = (merge: CellRange, rows: Range<Int>)

  /// Each widening of a selection may reach merges that widen it again.
  private static let mostWidenings: Int = 200
  /// Up to so many rows are read, to spare a search of the table for each merge among them.
  private static let screenful: Int = 256

  package var hasMerges: Bool { !merges.isEmpty || mergesEqualCells }

  package var mergesEqualCells: Bool { !repeatColumns.isEmpty || !blockColumns.isEmpty }

  /// How far beyond a region a run is followed row by row, so that a frame's cost stays bounded.
  package var reach: Int { relation.order == nil ? 2000 : 100 }

  /// Whether numbers rise from line to line, so that a merge's rows can be found without reading them.
  private var isInSourceOrder: Bool { relation.order == nil && bodyLines.isPlain && result.diff == nil }

  package func merges(crossing region: Region) -> [Region] {
    guard hasMerges else { return [] }
    let region = Region(
      rows: region.rows.clamped(to: 0..<rowCount), columns: region.columns.clamped(to: columns.indices))
    guard !region.rows.isEmpty, !region.columns.isEmpty else { return [] }
    return statedMerges(crossing: region) + repeatMerges(crossing: region) + blockMerges(crossing: region)
  }

  /// The merge that holds `place`, or else that cell alone.
  package func cell(at place: Place) -> Region { merges(crossing: Region(place)).first ?? Region(place) }

  /// The source's merge that `place` lies in.
  package func statedMerge(at place: Place) -> CellRange? {
    guard !merges.isEmpty, let number = number(at: place.row), let column = columns[ifPresent: place.column] else {
      return nil
    }
    return merges.crossing(CellRange(numbers: number...number, columns: column.index...column.index)).first
  }

  /// `region`, widened until it cuts no merge.
  package func holdingWholeMerges(_ region: Region) -> Region {
    guard hasMerges else { return region }
    var grown = region
    for _ in 0..<Self.mostWidenings {
      let wider = mergesOnRim(of: grown).reduce(grown) { $0.union($1) }
      // A run of repeats is followed only so far at a time, and could otherwise grow a selection without end.
      guard wider != grown, wider.rows.count - grown.rows.count < reach else { return wider }
      grown = wider
    }
    return grown
  }

  /// Only these can stick out of it.
  private func mergesOnRim(of region: Region) -> [Region] {
    let rows = region.rows
    var found = [rows.prefix(1), rows.suffix(1)].flatMap { merges(crossing: Region(rows: $0, columns: region.columns)) }
    let canLookDownSides = (isInSourceOrder || rows.count <= reach) && rows.upperBound <= rowCount
    guard region.columns != columns.indices, canLookDownSides else { return found }
    for side in [region.columns.prefix(1), region.columns.suffix(1)] {
      found += statedMerges(crossing: Region(rows: rows, columns: side), needsOnlyWidths: true)
    }
    return found
  }

  /// With `needsOnlyWidths`, one merge may stand for all that span the same columns, since a side can be very long.
  private func statedMerges(crossing region: Region, needsOnlyWidths: Bool = false) -> [Region] {
    let indexes = columns[region.columns].map(\.index)
    guard !merges.isEmpty, let left = indexes.min(), let right = indexes.max() else { return [] }
    let runs =
      isInSourceOrder
      ? runsByNumber(in: region.rows, columns: left...right, needsOnlyWidths: needsOnlyWidths)
      : runsByReading(region.rows, columns: left...right)
    let regions = runs.flatMap { merge, rows in
      columnRuns(of: merge, crossing: region.columns).map { Region(rows: rows, columns: $0) }
    }
    return regions.filter { $0.overlaps(region) }
  }

  private func runsByNumber(in places: Range<Int>, columns: ClosedRange<Int>, needsOnlyWidths: Bool) -> [RowRun] {
    guard let top = number(at: places.lowerBound), let bottom = number(at: places.upperBound - 1),
      top <= bottom
    else { return [] }
    let numbers = places.count <= Self.screenful ? places.compactMap(number(at:)) : []
    func place(of number: Int) -> Int {
      guard numbers.count == places.count, (top...bottom).contains(number) else { return self.place(ofNumber: number) }
      return places.lowerBound + numbers.indices.firstIndex { numbers[$0] >= number }
    }
    var runs: [RowRun] = []
    var foundWidths: Set<ClosedRange<Int>> = []
    for merge in merges.crossing(CellRange(numbers: top...bottom, columns: columns)) {
      if needsOnlyWidths, foundWidths.contains(merge.columns) { continue }
      let start = place(of: merge.numbers.lowerBound)
      let rows = start..<max(start, place(of: merge.numbers.upperBound + 1))
      if needsOnlyWidths, rows.overlaps(places) { foundWidths.insert(merge.columns) }
      runs.append((merge, rows))
    }
    return runs
  }

  private func runsByReading(_ places: Range<Int>, columns: ClosedRange<Int>) -> [RowRun] {
    var runs: [RowRun] = []
    var runEnds: [CellRange: Int] = [:]
    for place in places {
      guard let number = number(at: place) else { continue }
      let crossing = merges.crossing(CellRange(numbers: number...number, columns: columns))
      for merge in crossing where runEnds[merge, default: 0] <= place {
        func isInside(_ place: Int) -> Bool { self.number(at: place).map(merge.numbers.contains) ?? false }
        var rows = place..<place + 1
        if merge.numbers.count > 1 { rows = run(around: place, near: places) { isInside($0) && isInside($0 - 1) } }
        runEnds[merge] = rows.upperBound
        runs.append((merge, rows))
      }
    }
    return runs
  }

  private func columnRuns(of merge: CellRange, crossing places: Range<Int>) -> [Range<Int>] {
    func isInside(_ place: Int) -> Bool { columns[ifPresent: place].map { merge.columns.contains($0.index) } ?? false }
    var runs: [Range<Int>] = []
    for place in places where isInside(place) {
      if let last = runs.last, last.contains(place) { continue }
      var start = place
      while isInside(start - 1) { start -= 1 }
      var end = place + 1
      while isInside(end) { end += 1 }
      runs.append(start..<end)
    }
    return runs
  }

  /// The places around `place` that each join the one above.
  package func run(around place: Int, near rows: Range<Int>, joinsAbove: (Int) -> Bool) -> Range<Int> {
    var start = place
    while start > max(0, rows.lowerBound - reach), joinsAbove(start) { start -= 1 }
    var end = place + 1
    while end < min(rowCount, rows.upperBound + reach), joinsAbove(end) { end += 1 }
    return start..<end
  }
}
