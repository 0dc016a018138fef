import SheetBase
import SheetText

/// A table in Markdown, whose bars need not line up.
struct MarkdownFormat: LineFormat {
  let linesAbove: Int
  let isQueryResult: Bool = false
  private let hasBorder: Bool
  /// The terminal columns of the rule's bars. Where a line has its bars there, any others are text.
  private let bars: [Int]
  /// It has one rule, so a later line of dashes is data.
  private var linesRead: Int = 0

  init?(sample lines: [String], rule: Int) {
    guard rule > 0, lines[rule].contains("|"), !lines[rule].contains("+"), lines[rule - 1].contains("|") else {
      return nil
    }
    linesAbove = rule - 1
    let placed = PlacedLine(lines[rule])
    bars = (0..<placed.width).filter { placed[$0] == "|" }
    hasBorder = lines[rule - 1].trimmed.first == "|"
  }

  mutating func records(in line: String, before next: String?) -> [[String]]? {
    guard line.contains("|") else { return nil }
    linesRead += 1
    let isRule = linesRead == 2
    guard !isRule else { return [] }
    var cells = Self.cells(in: line)
    if cells.count > bars.count + 1, case let placed = PlacedLine(line), bars.allSatisfy({ placed[$0] == "|" }) {
      cells = zip([-1] + bars, bars + [.max]).map { placed.text(from: $0 + 1, to: $1) }
    }
    cells = cells.map(\.withoutOuterBlanks)
    if hasBorder, cells.first == "" { cells.removeFirst() }
    if hasBorder, cells.last == "" { cells.removeLast() }
    return [cells]
  }

  func heldRecords() -> [[String]] { [] }

  private static func cells(in line: String) -> [String] {
    var cells: [String] = []
    var cell = ""
    for scalar in line.unicodeScalars {
      if scalar != "|" {
        cell.unicodeScalars.append(scalar)
      } else if cell.unicodeScalars.last == "\\" {
        cell.unicodeScalars.removeLast()
        cell += "|"
      } else {
        cells.append(cell)
        cell = ""
      }
    }
    return cells + [cell]
  }
}
