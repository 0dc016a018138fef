import SheetBase
import SheetLayout
import SheetTable

/// Merges live in the source. In a view, one is drawn over each run of its rows and columns that are still neighbours.
extension SheetView {
  var hasMerges: Bool { !merges.isEmpty || !repeatColumns.isEmpty }

  /// How far beyond a region a run is followed row by row, so that a frame's cost stays bounded.
  private var reach: Int { projection.order == nil ? 2000 : 100 }

  /// Whether numbers rise from line to line, so that a merge's rows can be found without reading them.
  private var isInSourceOrder: Bool { projection.order == nil && outline.isPlain && document.diff == nil }

  func merges(crossing region: Region) -> [Region] {
    guard hasMerges else { return [] }
    let region = Region(
      rows: region.rows.clamped(to: 0..<rowCount), columns: region.columns.clamped(to: columns.indices))
    guard !region.rows.isEmpty, !region.columns.isEmpty else { return [] }
    return statedMerges(crossing: region) + repeatMerges(crossing: region)
  }

  /// The merge that holds `place`, or else that cell alone.
  func cell(at place: Place) -> Region { merges(crossing: Region(place)).first ?? Region(place) }

  /// The source's merge that `place` lies in.
  func statedMerge(at place: Place) -> CellRange? {
    guard !merges.isEmpty, let number = row(at: place.row)?.number, let column = columns[ifPresent: place.column] else {
      return nil
    }
    return merges.crossing(CellRange(numbers: number...number, columns: column.index...column.index)).first
  }

  /// `region`, widened until it cuts no merge.
  func holdingWholeMerges(_ region: Region) -> Region {
    guard hasMerges else { return region }
    var grown = region
    for _ in 0..<200 {
      // Only a merge on the rim can stick out.
      let (rows, columns) = (grown.rows, grown.columns)
      var found = [rows.prefix(1), rows.suffix(1)].flatMap { merges(crossing: Region(rows: $0, columns: columns)) }
      if columns != self.columns.indices, isInSourceOrder || rows.count <= reach, rows.upperBound <= rowCount {
        found += [columns.prefix(1), columns.suffix(1)].flatMap {
          statedMerges(crossing: Region(rows: rows, columns: $0))
        }
      }
      let wider = found.reduce(grown) { $0.union($1) }
      // A run of repeats is followed only so far at a time, and could otherwise grow a selection without end.
      guard wider != grown, wider.rows.count - rows.count < reach else { return wider }
      grown = wider
    }
    return grown
  }

  private func statedMerges(crossing region: Region) -> [Region] {
    let ids = columns[region.columns].map(\.index)
    guard !merges.isEmpty, let left = ids.min(), let right = ids.max() else { return [] }
    var found: [(merge: CellRange, rows: Range<Int>)] = []
    if isInSourceOrder {
      guard let top = row(at: region.first.row)?.number, let bottom = row(at: region.last.row)?.number, top <= bottom
      else { return [] }
      let numbers = region.rows.count <= 256 ? region.rows.compactMap { row(at: $0)?.number } : []
      func place(of number: Int) -> Int {
        guard numbers.count == region.rows.count, (top...bottom).contains(number) else {
          return self.place(ofNumber: number)
        }
        return region.rows.lowerBound + numbers.indices.firstIndex { numbers[$0] >= number }
      }
      found = merges.crossing(CellRange(numbers: top...bottom, columns: left...right)).map { merge in
        let start = place(of: merge.numbers.lowerBound)
        return (merge, start..<max(start, place(of: merge.numbers.upperBound + 1)))
      }
    } else {
      var ends: [CellRange: Int] = [:]
      for place in region.rows {
        guard let number = row(at: place)?.number else { continue }
        for merge in merges.crossing(CellRange(numbers: number...number, columns: left...right))
        where ends[merge, default: 0] <= place {
          let isInside = { (place: Int) in self.row(at: place).map { merge.numbers.contains($0.number) } == true }
          let rows =
            merge.numbers.count == 1
            ? place..<place + 1 : run(around: place, near: region.rows) { isInside($0) && isInside($0 - 1) }
          ends[merge] = rows.upperBound
          found.append((merge, rows))
        }
      }
    }
    return found.flatMap { merge, rows in
      columnRuns(of: merge, crossing: region.columns).map { Region(rows: rows, columns: $0) }
    }.filter { $0.overlaps(region) }
  }

  private func columnRuns(of merge: CellRange, crossing places: Range<Int>) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    let isInside = { (place: Int) in self.columns[ifPresent: place].map { merge.columns.contains($0.index) } == true }
    for place in places where runs.last?.contains(place) != true && isInside(place) {
      var (start, end) = (place, place + 1)
      while isInside(start - 1) { start -= 1 }
      while isInside(end) { end += 1 }
      runs.append(start..<end)
    }
    return runs
  }

  private func repeatMerges(crossing region: Region) -> [Region] {
    var found: [Region] = []
    if repeats.count > 200_000 { repeats = [:] }
    for column in region.columns where repeatColumns.contains(columns[column]) {
      var place = region.rows.lowerBound
      while place < region.rows.upperBound {
        let rows = run(around: place, near: region.rows) { repeatsAbove(Place(row: $0, column: column)) }
        if rows.count > 1 { found.append(Region(rows: rows, columns: column..<column + 1)) }
        place = rows.upperBound
      }
    }
    return found
  }

  private func repeatsAbove(_ place: Place) -> Bool {
    guard body.contains(place.row), body.contains(place.row - 1) else { return false }
    if let known = repeats[place] { return known }
    let pair = [Place(row: place.row - 1, column: place.column), place]
    let texts = pair.map { statedMerge(at: $0) == nil ? row(at: $0.row)?[columns[$0.column].index].trimmed : nil }
    let isSame = texts[0]?.isEmpty == false && texts[0] == texts[1]
    repeats[place] = isSame
    return isSame
  }

  /// The places around `place` that each join the one above.
  private func run(around place: Int, near rows: Range<Int>, joinsAbove: (Int) -> Bool) -> Range<Int> {
    var (start, end) = (place, place + 1)
    while start > max(0, rows.lowerBound - reach), joinsAbove(start) { start -= 1 }
    while end < min(rowCount, rows.upperBound + reach), joinsAbove(end) { end += 1 }
    return start..<end
  }
}
