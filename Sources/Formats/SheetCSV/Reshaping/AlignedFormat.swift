import SheetBase

/// Columns lined up with spaces, as `ps`, `df` and `kubectl` print them.
struct AlignedFormat: LineFormat {
  /// For each column but the last, a terminal column after it that is blank in nearly every line.
  private let cuts: [Int]
  /// Whether every cell but the last is one word, which holds even where a wide value has pushed the rest along.
  private let splitsAtWords: Bool
  private var linesAbove: Int
  private var isAtHeader: Bool = true

  /// Nil unless the words of nearly every line stand under those of the first.
  init?(sample: [String]) {
    let all = sample.prefix(120).map(PlacedLine.init)
    let filled = all.indices.filter { all[$0].width > 0 && !all[$0].words.isEmpty && !Self.isRule(sample[$0]) }
    for (skipped, start) in filled.prefix(3).enumerated() {
      let lines = filled.dropFirst(skipped).map { all[$0] }
      guard lines.count > (skipped == 0 ? 1 : 3), let columns = Self.columns(in: lines),
        filled.prefix(skipped).allSatisfy({ all[$0].words.count < columns.count || sample[$0].first == "#" })
      else { continue }
      let cuts = zip(columns, columns.dropFirst()).map { left, right in
        (left.upperBound..<right.lowerBound).reversed().max { one, other in
          lines.count { $0.isBlank(at: one) } < lines.count { $0.isBlank(at: other) }
        } ?? left.upperBound
      }
      let plain = lines.dropFirst().count { line in
        Self.slices(of: line, at: cuts)?.dropLast().allSatisfy { !$0.isEmpty && !$0.contains(" ") } ?? true
      }
      (self.cuts, splitsAtWords, linesAbove) = (cuts, plain == lines.count - 1, start)
      return
    }
    return nil
  }

  mutating func records(in line: String) -> [[String]] {
    guard linesAbove == 0 else {
      linesAbove -= 1
      return Self.isRule(line) ? [] : [[line.trimmed]]
    }
    guard !Self.isRule(line), line != "```" else { return [] }
    let placed = PlacedLine(line)
    let words = placed.words
    defer { isAtHeader = false }
    if isAtHeader || !splitsAtWords || words.count <= cuts.count, let cells = Self.slices(of: placed, at: cuts) {
      return [cells]
    }
    // A value has outgrown its column, so the gaps have to tell the cells apart.
    let spaced = words.indices.filter { $0 == 0 || words[$0].lowerBound - words[$0 - 1].upperBound > 1 }.map {
      words[$0]
    }
    let starts = (!splitsAtWords && spaced.count > cuts.count ? spaced : words).prefix(cuts.count + 1).map(\.lowerBound)
    return [zip(starts, starts.dropFirst() + [.max]).map { placed.text(from: $0, to: $1).trimmed }]
  }

  func lastRecords() -> [[String]] { [] }

  private static func slices(of line: PlacedLine, at cuts: [Int]) -> [String]? {
    guard cuts.allSatisfy(line.isBlank) else { return nil }
    return zip([0] + cuts, cuts + [.max]).map { line.text(from: $0, to: $1).trimmed }
  }

  /// The dashes that sqlite3 and sqlcmd put under the names.
  private static func isRule(_ line: String) -> Bool {
    line.contains("--") && line.utf8.allSatisfy { $0 == "-" || $0 == .space }
  }

  /// Where the first line's names stand. Two words are one name unless the second has its own values under it.
  private static func columns(in lines: [PlacedLine]) -> [Range<Int>]? {
    let rows = lines.dropFirst().map(\.words)
    func aligned(with name: Range<Int>, after previous: Int) -> Int {
      rows.count { words in
        words.contains {
          $0.lowerBound > previous && ($0.lowerBound == name.lowerBound || $0.upperBound == name.upperBound)
        }
      }
    }
    var columns: [Range<Int>] = []
    guard lines[0].words.count <= 500 else { return nil }
    for word in lines[0].words {
      if let last = columns.last, word.lowerBound - last.upperBound == 1,
        aligned(with: word, after: last.upperBound) * 3 < rows.count * 2
      {
        columns[columns.count - 1] = last.lowerBound..<word.upperBound
      } else {
        columns.append(word)
      }
    }
    // Labels stand under no name, as `free`, R and pandas print them.
    let labelEnds = rows.compactMap { $0.first?.upperBound }.filter { $0 < lines[0].words[0].lowerBound }
    if labelEnds.count == rows.count, let end = labelEnds.max(), aligned(with: columns[0], after: end) * 2 > rows.count
    {
      columns.insert(0..<end, at: 0)
    }
    let padded = ([lines[0].words] + rows).count { words in
      zip(words, words.dropFirst()).contains { $1.lowerBound - $0.upperBound > 1 }
    }
    guard columns.count > 1, padded * 2 >= lines.count else { return nil }
    let support = zip(columns.dropFirst(), columns).map { aligned(with: $0, after: $1.upperBound - 1) }
    let straddled = zip(columns, columns.dropFirst()).map { left, right in
      lines.count { line in !(left.upperBound..<right.lowerBound).contains(where: line.isBlank) }
    }
    let isSupported = support.count { $0 * 10 >= rows.count * 7 } * 2 >= support.count
    return isSupported && straddled.allSatisfy { $0 * 4 <= rows.count } ? columns : nil
  }
}
