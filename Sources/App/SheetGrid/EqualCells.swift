import SheetBase
import SheetLayout
import SheetTable

/// What a grid has found out about neighbours that are equal, which `--merge-repeats` and `--merge-blocks` draw as one.
final class EqualCells {
  /// Some rows that no block runs out of, and their blocks.
  fileprivate struct Stretch {
    let rows: Range<Int>
    var blocks: [Region] = []
  }

  private static let mostRemembered: Int = 200_000

  fileprivate var repeats: [Place: Bool] = [:] {
    didSet { if repeats.count > Self.mostRemembered { forget() } }
  }
  /// By each of their rows.
  fileprivate var stretches: [Int: Stretch] = [:]

  func forget() {
    repeats.removeAll()
    stretches = [:]
  }
}

extension ViewGrid {
  func repeatMerges(crossing region: Region) -> [Region] {
    var found: [Region] = []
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

  func blockMerges(crossing region: Region) -> [Region] {
    guard columns[region.columns].contains(where: blockColumns.contains) else { return [] }
    var found: [Region] = []
    var rest = region.rows.clamped(to: body)
    while let place = rest.first {
      let stretch = stretch(holding: place)
      found += stretch.blocks.filter(region.overlaps)
      rest = rest.clamped(to: stretch.rows.upperBound..<Int.max)
    }
    return found
  }

  /// Whether a cell is filled, and the same as the one above it. A key repeats only where those before it do.
  private func repeatsAbove(_ place: Place) -> Bool {
    guard body.contains(place.row), body.contains(place.row - 1) else { return false }
    if let known = equalCells.repeats[place] { return known }
    let above = unmergedText(at: Place(row: place.row - 1, column: place.column))
    var isSame = !above.isEmpty && above == unmergedText(at: place)
    if isSame, place.column > 0, columns[place.column].index < schema.traits.keyColumns {
      isSame = repeatsAbove(Place(row: place.row, column: place.column - 1))
    }
    equalCells.repeats[place] = isSame
    return isSame
  }

  private func unmergedText(at place: Place) -> String {
    guard statedMerge(at: place) == nil else { return "" }
    let column = columns[place.column]
    return row(at: place.row, with: column)?[column.index].trimmed ?? ""
  }

  /// Blocks are made from the top, so the search starts at a row that no block can run into from above.
  private func stretch(holding place: Int) -> EqualCells.Stretch {
    if let known = equalCells.stretches[place] { return known }
    let places = columns.indices.filter { blockColumns.contains(columns[$0]) }
    func isFresh(_ row: Int) -> Bool { !places.contains { repeatsAbove(Place(row: row, column: $0)) } }
    // Where there is none for long, blocks are cut at fixed rows, so that a frame's cost stays bounded.
    func startsStretch(_ row: Int) -> Bool {
      isFresh(row) || (row % reach == 0 && !(row - reach..<row).contains(where: isFresh))
    }
    var start = place
    while !startsStretch(start) { start -= 1 }
    var end = place + 1
    while !startsStretch(end) { end += 1 }
    let stretch = EqualCells.Stretch(rows: start..<end, blocks: blocks(in: start..<end, places: places))
    for row in stretch.rows { equalCells.stretches[row] = stretch }
    return stretch
  }

  /// Each is made as wide as it can be, and then as tall.
  private func blocks(in rows: Range<Int>, places: [Int]) -> [Region] {
    var blocks: [Region] = []
    // For each column, the first row that no block has taken.
    var firstFree = Dictionary(uniqueKeysWithValues: places.map { ($0, rows.lowerBound) })
    for row in rows {
      func freeText(at column: Int) -> String {
        firstFree[column, default: .max] <= row ? unmergedText(at: Place(row: row, column: column)) : ""
      }
      for left in places {
        let text = freeText(at: left)
        guard !text.isEmpty else { continue }
        var right = left + 1
        while freeText(at: right) == text { right += 1 }
        var bottom = row + 1
        while bottom < rows.upperBound, (left..<right).allSatisfy({ repeatsAbove(Place(row: bottom, column: $0)) }) {
          bottom += 1
        }
        for column in left..<right { firstFree[column] = bottom }
        let block = Region(rows: row..<bottom, columns: left..<right)
        if !block.isSingle { blocks.append(block) }
      }
    }
    return blocks
  }
}
