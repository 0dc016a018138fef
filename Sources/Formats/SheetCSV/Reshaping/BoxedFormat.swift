import SheetBase
import SheetText

/// Tables drawn with bars and rules: psql, mysql, sqlite3, DuckDB and Markdown.
struct BoxedFormat: LineFormat {
  /// The terminal columns of the bars between cells, which tell them from bars inside cells.
  private let junctions: [Int]
  private let ruleWidth: Int
  private let hasBorder: Bool
  private let isMarkdown: Bool
  /// Whether a rule follows every row, so that the lines between two rules are one row.
  private let rulesEveryRow: Bool
  /// The lines before the table, which are passed on whole.
  private var linesAbove: Int
  /// Markdown has one rule, so a later line of dashes is data.
  private var hasPassedRule: Bool = false
  private var held: [String]?
  /// The start of a row that mysql broke at a line end inside a cell.
  private var unfinished: String?

  private static let bars: Set<Unicode.Scalar> = ["|", "│", "┃", "║", "┆"]
  private static let dashes: Set<Unicode.Scalar> = ["-", "=", "─", "━", "═", "╌"]

  /// Nil unless the first lines have a rule above or below a header.
  init?(sample lines: [String]) {
    guard let first = lines.prefix(12).firstIndex(where: Self.isRule) else { return nil }
    let rule = lines[first].trimmed.unicodeScalars
    let isTopRule = rule.first.map { !Self.dashes.contains($0) && $0 != "|" && $0 != ":" } == true
    let headerPlace = isTopRule && lines[ifPresent: first + 1].map(Self.hasBar) == true ? first + 1 : first - 1
    guard let header = lines[ifPresent: headerPlace], !header.trimmed.isEmpty else { return nil }
    let placed = PlacedLine(lines[first])
    let crossings = (0..<placed.width).filter { column in
      placed.text(from: column, to: column + 1).unicodeScalars.contains {
        !Self.dashes.contains($0) && $0 != ":" && $0 != " "
      }
    }
    hasBorder = header.trimmed.unicodeScalars.first.map(Self.bars.contains) == true
    isMarkdown = rule.contains("|") && !rule.contains("+")
    junctions = crossings
    ruleWidth = placed.width
    if crossings.isEmpty {
      // One column from psql, which only its padding and its count of rows tell from an underlined title.
      guard header.first == " ", !rule.contains(" "), rule.count >= header.trimmed.displayWidth + 2, first < 3 else {
        return nil
      }
    } else {
      guard Self.hasBar(header) else { return nil }
    }
    let rules = lines.indices.filter { Self.isRule(lines[$0]) }
    let isEven = zip(rules, rules.dropFirst()).allSatisfy { $0 + 1 < $1 && lines[$0 + 1..<$1].allSatisfy(Self.hasBar) }
    rulesEveryRow =
      hasBorder && !isMarkdown && rules.count > 3 && isEven
      && !lines.contains { $0.contains("┴") && !$0.contains("┘") && !$0.contains("╯") }
    linesAbove = min(first, headerPlace)
  }

  mutating func records(in line: String) -> [[String]] {
    guard linesAbove == 0 else {
      linesAbove -= 1
      return [[line.trimmed]]
    }
    var line = line
    if let start = unfinished.take() {
      guard !Self.isRule(line) else { return [cells(in: start)] }
      line = start + "\n" + line
    }
    let text = line.trimmed
    let isEmptyRow = junctions.isEmpty && !line.isEmpty
    if text.isEmpty, isMarkdown { hasPassedRule = false }
    if isRule(line) || Self.isTrailer(text) || (text.isEmpty && !isEmptyRow) { return lastRecords() }
    guard junctions.isEmpty || Self.hasBar(line) else { return lastRecords() + [[text]] }
    if hasBorder, !isMarkdown, text.unicodeScalars.last.map(Self.bars.contains) == false, line.utf8.count < 1 << 20 {
      unfinished = line
      return []
    }
    var cells = cells(in: line)
    let continues = !hasBorder && !isMarkdown && removeContinuationMarks(from: &cells, in: line)
    if let above = held {
      cells = cells.enumerated().map {
        [above[ifPresent: $0] ?? "", $1].filter { !$0.isEmpty }.joined(separator: "\n")
      }
    }
    held = cells
    return continues || rulesEveryRow ? [] : lastRecords()
  }

  mutating func lastRecords() -> [[String]] {
    [held.take(), unfinished.take().map(cells)].compactMap { $0 }
  }

  /// A row whose cells are all dashes has bars and spaces where a rule has neither.
  private mutating func isRule(_ line: String) -> Bool {
    guard Self.isRule(line) else { return false }
    defer { hasPassedRule = true }
    return !hasPassedRule || !(isMarkdown || line.trimmed.contains(" ") || line.first == " ")
  }

  private func cells(in line: String) -> [String] {
    guard !junctions.isEmpty else { return [line.trimmed] }
    var cells =
      isMarkdown
      ? Self.markdownCells(in: line)
      : line.unicodeScalars.split(omittingEmptySubsequences: false, whereSeparator: Self.bars.contains).map {
        String($0)
      }
    if cells.count > junctions.count + 1 {
      let placed = PlacedLine(line)
      if junctions.allSatisfy({ Self.hasBar(placed.text(from: $0, to: $0 + 1)) }) {
        cells = zip([-1] + junctions, junctions + [.max]).map { placed.text(from: $0 + 1, to: $1) }
      }
    }
    cells = cells.map(\.trimmed)
    if hasBorder, cells.first == "" { cells.removeFirst() }
    if hasBorder, cells.last == "" { cells.removeLast() }
    return cells
  }

  /// psql puts a mark in a cell's right margin where the cell goes on in the next line.
  private func removeContinuationMarks(from cells: inout [String], in line: String) -> Bool {
    guard cells.contains(where: { $0.last == "+" || $0.last == "↵" }) else { return false }
    let placed = PlacedLine(line)
    var continues = false
    for (column, margin) in (junctions + [ruleWidth]).enumerated() where column < cells.count {
      guard ["+", "↵"].contains(placed.text(from: margin - 1, to: margin)) else { continue }
      cells[column] = String(cells[column].dropLast()).trimmed
      continues = true
    }
    return continues
  }

  private static func markdownCells(in line: String) -> [String] {
    var cells = [""]
    for scalar in line.unicodeScalars {
      if scalar != "|" {
        cells[cells.count - 1].unicodeScalars.append(scalar)
      } else if cells[cells.count - 1].unicodeScalars.last == "\\" {
        cells[cells.count - 1].unicodeScalars.removeLast()
        cells[cells.count - 1] += "|"
      } else {
        cells.append("")
      }
    }
    return cells
  }

  private static func hasBar(_ line: String) -> Bool { line.unicodeScalars.contains(where: bars.contains) }

  private static func isRule(_ line: String) -> Bool {
    let scalars = line.unicodeScalars
    let isDrawing = scalars.allSatisfy { "-=+|: ".unicodeScalars.contains($0) || (0x2500...0x257F).contains($0.value) }
    return isDrawing && scalars.count(where: dashes.contains) >= 2
  }

  /// `(3 rows)`, `3 rows in set (0.00 sec)`, and the end of a code fence.
  static func isTrailer(_ text: String) -> Bool {
    let words = text.split(separator: " ", maxSplits: 3)
    if words.count == 2, text.first == "(", text.last == ")" { return Int(words[0].dropFirst()) != nil }
    return text == "```" || (words.count == 4 && Int(words[0]) != nil && words[1].hasPrefix("row") && words[2] == "in")
  }
}
