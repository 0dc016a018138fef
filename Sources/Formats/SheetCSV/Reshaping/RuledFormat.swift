import SheetBase
import SheetGuess

/// Columns with a run of dashes under each name, as sqlite3, SQL*Plus, dpkg and psql without borders print them.
struct RuledFormat: LineFormat {
  let linesAbove: Int
  private let header: String
  private let headerWidth: Int
  private let rule: String
  /// The terminal columns of each run.
  private let runs: [Range<Int>]
  /// Whether an empty line follows every row, so that the lines between two are one row.
  private var spacesEveryRow: Bool = false
  private var joiner: RowJoiner = RowJoiner()
  private var hasPassedHeader: Bool = false
  private var isAfterGap: Bool = false

  /// Nil unless the lines under line `rule` keep to its runs.
  init?(sample lines: [String], rule index: Int) {
    guard index > 0 else { return nil }
    header = lines[index - 1]
    let names = PlacedLine(header)
    headerWidth = names.width
    rule = lines[index]
    linesAbove = index - 1
    // dpkg parts its runs of = with dashes.
    runs = PlacedLine(rule.contains("=-=") ? rule.replacing("-", with: " ") : rule).words
    let body = lines[(index + 1)...].prefix { !TailFinder.isTrailer($0.trimmed) && !Drawing.isRule($0) }
    let first = body.prefix { !$0.isEmpty }
    guard runs.count > 1, fits(names), first.allSatisfy({ fits(PlacedLine($0)) }) else { return nil }
    let paragraphs = body.split(separator: "")
    let haveOneStart = paragraphs.allSatisfy {
      $0.allSatisfy { $0.utf8.count >= rule.utf8.count } && $0.count < Drawing.latestRule
    }
    let goesOn = paragraphs.contains { $0.dropFirst().contains { $0.first == " " } }
    spacesEveryRow = paragraphs.count > 1 && haveOneStart && goesOn && !body.contains(header)
  }

  mutating func records(in line: String, before next: String?) -> [[String]]? {
    defer { isAfterGap = line.isEmpty }
    guard !TailFinder.isTrailer(line.trimmed), line != Preamble.fence else { return nil }
    guard !line.isEmpty, line != rule else { return joiner.take() }
    if let next, hasPassedHeader, isAfterGap, Drawing.isRule(next) {
      // SQL*Plus repeats the header on every page.
      return line == header && next == rule ? [] : nil
    }
    let placed = PlacedLine(line)
    let isInColumns = fits(placed)
    guard isInColumns || !isAfterGap else { return nil }
    hasPassedHeader = true
    let records = joiner.isContinued || spacesEveryRow ? [] : joiner.take()
    guard isInColumns else {
      return records + joiner.take() + [placed.splitAtGaps(into: runs.count, prefersWideGaps: true)]
    }
    let joints = runs.map { joint(after: $0, in: placed) }
    let starts = [0] + runs.dropFirst().map(\.lowerBound)
    joiner.add(
      runs.indices.map {
        placed.text(from: starts[$0], to: $0 == runs.count - 1 && joints[$0] == nil ? .max : runs[$0].upperBound)
      })
    joiner.joints = joints
    return records
  }

  mutating func heldRecords() -> [[String]] { joiner.take() }

  private func joint(after run: Range<Int>, in line: PlacedLine) -> RowJoiner.Joint? {
    // Other programs let the last cell run past its dashes; psql pads the header to take the mark.
    let isMargin = run != runs.last || (line.width == run.upperBound + 1 && headerWidth == line.width)
    return isMargin ? RowJoiner.Joint(mark: line[run.upperBound]) : nil
  }

  private func fits(_ line: PlacedLine) -> Bool {
    zip(runs, runs.dropFirst()).allSatisfy { left, right in
      let gap = left.upperBound..<right.lowerBound
      return gap.allSatisfy(line.isBlank) || (gap.count == 1 && joint(after: left, in: line) != nil)
    }
  }
}
