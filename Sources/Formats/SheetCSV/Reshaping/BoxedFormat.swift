import SheetBase

/// Tables drawn with bars and rules: psql, mysql, sqlite3, DuckDB and their like.
struct BoxedFormat: LineFormat {
  private enum Stage { case header, afterRule, rows, closed }

  private static let longestUnfinished: Int = 1 << 20
  private static let ellipses: Set<String> = ["·", "…"]

  let linesAbove: Int
  let hasHeader: Bool
  private let frame: BoxFrame
  /// Whether a rule follows every row, so that the lines between two rules are one row.
  private let rulesEveryRow: Bool
  /// Whether the header has the columns' types under their names, as DuckDB's has.
  private let hasTypes: Bool
  private var stage: Stage
  private var joiner: RowJoiner = RowJoiner()
  private var isAtTop: Bool
  /// The start of a row that mysql broke at a line end inside a cell.
  private var unfinished: String?
  private var lacksRows: Bool = false
  /// How many lines were split at more bars than the table has.
  private var overfullCount: Int = 0

  /// Nil unless line `rule` is above or below a header.
  init?(sample lines: [String], rule: Int) {
    let opening = lines[rule].trimmed.unicodeScalars.first
    let isCorner = opening.map { !Drawing.dashes.contains($0) && !Drawing.bars.contains($0) } ?? false
    isAtTop = isCorner && Drawing.hasBar(lines[ifPresent: rule + 1] ?? "")
    var first = isAtTop ? rule + 1 : rule - 1
    guard let header = lines[ifPresent: first], let frame = BoxFrame(rule: lines[rule], header: header) else {
      return nil
    }
    self.frame = frame
    while !isAtTop, first > 0, frame.isContinued(lines[first - 1]) { first -= 1 }
    linesAbove = min(rule, first)
    let table = lines[linesAbove...].prefix { Drawing.hasBar($0) || Drawing.isRule($0) }
    let rules = table.indices.filter { frame.isOwnRule(table[$0]) && !frame.isRow(table[$0]) }
    // With no rule but those around it, a box holds only rows.
    let isOneBox = isAtTop && rules.count == 2 && rules[1] == table.endIndex - 1 && table.endIndex < lines.count
    hasHeader = !isOneBox
    stage = hasHeader ? .header : .rows
    let headerEnd = rules.dropFirst().first ?? first
    hasTypes = isAtTop && opening == "┌" && headerEnd - first > 1 && frame.areTypes(lines[headerEnd - 1])
    let isEven = zip(rules, rules.dropFirst()).allSatisfy { $0 + 1 < $1 }
    rulesEveryRow = frame.hasBorder && !hasTypes && rules.count > 3 && isEven
  }

  var notices: [Notice] {
    var notices: [Notice] = []
    if lacksRows { notices.append(Notice("the program that drew this table left out some rows")) }
    if overfullCount > 0 {
      let summary = "cells may be shifted in \(overfullCount.counted("line")) with more bars than the header"
      notices.append(Notice(summary, remedy: "--format text shows every line"))
    }
    return notices
  }

  mutating func records(in line: String, before next: String?) -> [[String]]? {
    guard stage != .closed else { return nil }
    if isRule(line, before: next) { return records(atRule: line, before: next) }
    let whole = unfinished.take().map { $0 + "\n" + line } ?? line
    if let next, whole.utf8.count < Self.longestUnfinished, frame.isCutShort(whole, before: next) {
      unfinished = whole
      return []
    }
    guard let found = frame.cells(in: whole, mayContinue: !joiner.isEmpty) else { return nil }
    let cells = frame.findingMarks(in: found, before: next)
    if cells.pieces.count > frame.columnCount { overfullCount += 1 }
    guard stage != .header else {
      if !hasTypes || joiner.isEmpty { add(cells, isIndented: false) }
      return []
    }
    stage = .rows
    if hasTypes, cells.pieces.allSatisfy({ Self.ellipses.contains($0.trimmed) }) {
      lacksRows = true
      return []
    }
    let isSameRow = joiner.isContinued || rulesEveryRow || cells.continuesAbove
    let records = isSameRow ? [] : heldRecords()
    add(cells, isIndented: true)
    return records
  }

  mutating func heldRecords() -> [[String]] {
    if let start = unfinished.take() { return joiner.take() + [[start.trimmed]] }
    return joiner.take(keepsIndentation: frame.isOneColumn && stage != .header)
  }

  /// Dashes may also be a row's text.
  private func isRule(_ line: String, before next: String?) -> Bool {
    guard unfinished == nil, Drawing.isRule(line) else { return false }
    guard stage != .header else { return true }
    let startsRow = !frame.isOwnRule(line) && frame.isCutShort(line, before: next ?? "")
    return !startsRow && !frame.isRow(line)
  }

  private mutating func add(_ cells: BoxFrame.Cells, isIndented: Bool) {
    if cells.continuesAbove { joiner.joints = cells.jointsAbove }
    joiner.add(isIndented ? cells.pieces : cells.pieces.map(\.withoutOuterBlanks))
    joiner.joints = cells.joints
  }

  private mutating func records(atRule line: String, before next: String?) -> [[String]]? {
    guard !isAtTop else {
      isAtTop = false
      return []
    }
    guard frame.hasBorder || stage == .header else { return nil }
    let records = heldRecords()
    let isUnderHeader = stage == .header
    let isAboveRow = next.map { Drawing.hasBar($0) && (frame.isRow($0) || frame.hasAllBars($0)) } ?? false
    let goesOn = stage == .rows && !hasTypes && !line.contains("┴") && isAboveRow
    let isInner = line.contains("┼") && !line.contains("┴")
    stage = isUnderHeader || isInner || goesOn ? .afterRule : .closed
    return records
  }
}
