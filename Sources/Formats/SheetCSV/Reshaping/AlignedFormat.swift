import SheetBase
import SheetGuess

/// Columns lined up with spaces, as `ps`, `df` and `kubectl` print them.
struct AlignedFormat: LineFormat {
  private static let mostLines: Int = 120
  private static let mostLinesAbove: Int = 8

  let linesAbove: Int
  let isDrawn: Bool = false
  let hasHeader: Bool = false
  private let columns: AlignedColumns
  private var isAtFirstLine: Bool = true

  /// Nil unless the words of nearly every line stand under those of one of the first.
  init?(sample: [String]) {
    let all = sample.prefix(Self.mostLines).map(PlacedLine.init(_:))
    let filled = all.indices.filter { !all[$0].words.isEmpty && !Self.isNoRow(sample[$0]) }
    var best: (start: Int, columns: AlignedColumns)?
    for (skipped, start) in filled.prefix(Self.mostLinesAbove + 1).enumerated() {
      let lines = filled.dropFirst(skipped).map { all[$0] }
      guard lines.count > (skipped == 0 ? 1 : max(2, skipped)), let found = AlignedColumns(lines) else { continue }
      let areTitles = filled.prefix(skipped).allSatisfy { index in
        all[index].words.count < found.count || sample[index].first == "#" || found.slices(of: all[index]) == nil
      }
      guard areTitles, found.count > (best?.columns.count ?? 0) * 3 / 2 else { continue }
      best = (start, found)
      // Names settle it. A line with numbers may be one more remark above the readings.
      if !sample[start].split(separator: " ").contains(where: { Double($0) != nil }) { break }
    }
    guard let best else { return nil }
    linesAbove = best.start
    columns = best.columns
  }

  mutating func records(in line: String, before next: String?) -> [[String]]? {
    let placed = PlacedLine(line)
    guard !TailFinder.isTrailer(line.trimmed) || columns.slices(of: placed) != nil else { return nil }
    guard !Self.isNoRow(line) else { return [] }
    defer { isAtFirstLine = false }
    let goesByPlace = isAtFirstLine || !columns.areWords || placed.words.count < columns.count
    if goesByPlace, let cells = columns.slices(of: placed) { return [cells] }
    return [columns.cells(ofPushed: placed)]
  }

  func heldRecords() -> [[String]] { [] }

  private static func isNoRow(_ line: String) -> Bool {
    let isRule = line.contains("--") && line.utf8.allSatisfy { $0 == "-" || $0 == .space }
    return isRule || line == Preamble.fence
  }
}
