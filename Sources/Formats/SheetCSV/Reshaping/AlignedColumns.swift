/// Where the columns of some aligned lines are parted.
struct AlignedColumns: Sendable {
  private static let mostWords: Int = 500

  /// For each column but the last, a terminal column after it that is blank in nearly every line.
  private let cuts: [Int]
  /// Whether every cell but the last is one word, which holds even where a wide value has pushed the rest along.
  private(set) var areWords: Bool = false

  init?(_ lines: [PlacedLine]) {
    let names = lines[0].words
    guard names.count <= Self.mostWords else { return nil }
    let rows = lines.dropFirst().map(\.words)
    let columns = Self.columns(named: names, over: rows)
    guard Self.isBorneOut(columns, by: lines, rows: rows) else { return nil }
    cuts = zip(columns, columns.dropFirst()).map { left, right in
      func blankCount(at column: Int) -> Int { lines.count { $0.isBlank(at: column) } }
      return (left.upperBound..<right.lowerBound).reversed().max { blankCount(at: $0) < blankCount(at: $1) }
        ?? left.upperBound
    }
    areWords = lines.dropFirst().allSatisfy { line in
      slices(of: line)?.dropLast().allSatisfy { !$0.isEmpty && !$0.contains(" ") } ?? true
    }
  }

  var count: Int { cuts.count + 1 }

  /// Nil where a word lies across a cut.
  func slices(of line: PlacedLine) -> [String]? {
    guard cuts.allSatisfy(line.isBlank) else { return nil }
    return zip([0] + cuts, cuts + [.max]).map { line.text(from: $0, to: $1).withoutOuterBlanks }
  }

  /// For a line in which a value has outgrown its column: the cells before that by place, and the rest by their gaps.
  func cells(ofPushed line: PlacedLine) -> [String] {
    let kept = areWords ? [] : Array(cuts.prefix(while: line.isBlank))
    let rest = PlacedLine(line.text(from: kept.last ?? 0))
    let before = zip([0] + kept, kept).map { line.text(from: $0, to: $1).withoutOuterBlanks }
    return before + rest.splitAtGaps(into: count - kept.count, prefersWideGaps: !areWords)
  }

  /// Where the first line's names stand. Two words are one name unless the second has its own values under it.
  private static func columns(named names: [Range<Int>], over rows: [[Range<Int>]]) -> [Range<Int>] {
    var columns: [Range<Int>] = []
    for word in names {
      if let last = columns.last, word.lowerBound - last.upperBound == 1,
        support(for: word, after: last.upperBound, in: rows) * 3 < rows.count * 2
      {
        columns[columns.count - 1] = last.lowerBound..<word.upperBound
      } else {
        columns.append(word)
      }
    }
    // Labels stand under no name, as `free`, R and pandas print them.
    let labelEnds = rows.compactMap { $0.first?.upperBound }.filter { $0 < names[0].lowerBound }
    guard labelEnds.count == rows.count, let end = labelEnds.max() else { return columns }
    return support(for: columns[0], after: end, in: rows) * 2 > rows.count ? [0..<end] + columns : columns
  }

  /// How many rows have a word after `previous` that starts or ends where `name` does.
  private static func support(for name: Range<Int>, after previous: Int, in rows: [[Range<Int>]]) -> Int {
    rows.count { words in
      words.contains {
        $0.lowerBound > previous && ($0.lowerBound == name.lowerBound || $0.upperBound == name.upperBound)
      }
    }
  }

  private static func isBorneOut(_ columns: [Range<Int>], by lines: [PlacedLine], rows: [[Range<Int>]]) -> Bool {
    let paddedCount = lines.count { $0.wordsAfterWideGaps.count > 1 }
    guard columns.count > 1, paddedCount * 2 >= lines.count else { return false }
    let neighbours = Array(zip(columns, columns.dropFirst()))
    let supportedCount = neighbours.count { left, right in
      support(for: right, after: left.upperBound - 1, in: rows) * 10 >= rows.count * 7
    }
    let areApart = neighbours.allSatisfy { left, right in
      let straddling = lines.count { line in !(left.upperBound..<right.lowerBound).contains(where: line.isBlank) }
      return straddling * 4 <= rows.count
    }
    return supportedCount * 2 >= neighbours.count && areApart
  }
}
