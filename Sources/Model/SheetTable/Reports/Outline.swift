import SheetBase
import SheetWork

/// What the rows of a report stand under: headings, totals over their parts, and labels that are indented less.
package struct Outline {
  /// A row, and the last that it stands over.
  private struct Parent {
    let row: Row
    let label: Row.Label
    var last: Int
  }

  private static let mostLevels: Int = 8

  /// From the outermost.
  package private(set) var levels: [LabelRuns] = []
  package private(set) var indentedColumn: ColumnID?

  /// `table` is a report, or its records. Any other has no levels. A long one with headings is read to its end.
  package init(of table: any Table, _ work: WorkHandle) throws {
    let records = table as? RecordTable
    let whole = records?.whole ?? table
    guard let report = whole.schema.report else { return }
    try whole.readAhead(toRows: report.lastJudged, work)
    let judged = 0..<whole.index(ofNumber: report.lastJudged + 1)
    indentedColumn = Self.indentedColumn(
      of: judged.compactMap(whole.row).filter { report.role(of: $0, in: report.main) == .data })
    let hasIndents = indentedColumn != nil
    if hasIndents || report.rule?.headingColumn != nil { try table.finish(work) }
    var parents: [Parent] = []
    var open: [Int] = []
    for index in hasIndents ? Array(0..<whole.extent.rows) : records?.leftOutRows ?? [] {
      try work.check()
      guard let row = whole.row(at: index), let label = row.label(in: report.area.columns) else { continue }
      let role = report.role(of: row, in: report.main)
      guard [.data, .heading, .total].contains(role) else { continue }
      open.removeAll { parents[$0].label.indent >= label.indent || parents[$0].label.column != label.column }
      for parent in open { parents[parent].last = max(parents[parent].last, row.number) }
      let end = Self.end(under: row, label: label, role: role, in: report)
      guard end != nil || hasIndents, TotalLabel(row[label.column]) != .plain else { continue }
      guard role != .total || StatisticLabel(row[label.column])?.isPlain != true else { continue }
      if hasIndents, role != .heading { open.append(parents.count) }
      parents.append(Parent(row: row, label: label, last: end ?? row.number))
    }
    levels = Self.levels(of: parents.filter { $0.last > $0.row.number })
  }

  /// Numbers and codes that are padded to one width have no indents.
  private static func indentedColumn(of rows: [Row]) -> ColumnID? {
    let labels = rows.compactMap { row in row.label(in: nil).map { (label: $0, text: row[$0.column]) } }
    let areAligned = Set(labels.map(\.text.count)).count == 1
    let indented = labels.filter { $0.label.indent > 1 && $0.text.contains(where: \.isLetter) }
    return areAligned || indented.count < 2 ? nil : ColumnID(indented[0].label.column)
  }

  /// Nil where only the indents can tell.
  private static func end(under row: Row, label: Row.Label, role: Role, in report: Report) -> Int? {
    if role == .total { return report.area.lastPart(under: row.number) }
    guard role == .heading else { return nil }
    let end = report.area.sections[row.number]?.upperBound
    let goesOn = row.number > report.lastJudged || (report.rule != nil && end ?? row.number >= report.lastJudged)
    return goesOn ? .max : end
  }

  /// A parent with no end lasts until the next that has none.
  private static func levels(of parents: [Parent]) -> [LabelRuns] {
    var levels: [[Parent]] = []
    var depth = 0
    for var parent in parents {
      while depth > 0, let outer = levels[depth - 1].last {
        let isSucceeded = outer.last == .max && parent.last == .max && parent.row.number > outer.row.number + 1
        guard outer.last < parent.row.number || isSucceeded else { break }
        depth -= 1
        levels[depth][levels[depth].count - 1].last = min(outer.last, parent.row.number - 1)
      }
      guard depth < mostLevels else { continue }
      if depth > 0, let outer = levels[depth - 1].last { parent.last = min(parent.last, outer.last) }
      if depth == levels.count { levels.append([]) }
      levels[depth].append(parent)
      depth += 1
    }
    return levels.map { level in
      LabelRuns(level.map { LabelRuns.Run($0.row.number...$0.last, column: $0.label.column, of: $0.row) })
    }
  }
}

extension Row {
  package struct Label {
    package let column: Int
    /// In spaces.
    package let indent: Int
  }

  /// Its first filled cell, of `columns` if those are given.
  package func label(in columns: Range<Int>?) -> Label? {
    let searched = (columns ?? 0..<count).clamped(to: 0..<count)
    guard let column = searched.first(where: { column in !withCell(column) { $0.trimmed.isEmpty } }) else { return nil }
    return Label(column: column, indent: indent(of: column))
  }

  /// In spaces, whether it is typed, drawn with dots, or set in a workbook.
  package func indent(of column: Int) -> Int {
    self[column].prefix { $0.isWhitespace || ".…-–·".contains($0) }.count + 2 * (details[column]?.indent ?? 0)
  }
}
