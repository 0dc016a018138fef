import SheetBase
import SheetDocument
import SheetLayout
import SheetTable

/// The totals and headings among a grid's rows, and the tables of its sheet.
extension ViewGrid {
  /// How far above a row its heading is looked for, beyond the rows that were judged.
  private static let reachOfHeadings: Int = 500

  /// The index of the table that a place is in.
  package func areaIndex(at place: Place) -> Int? {
    guard let report, let column = columns[ifPresent: place.column] else { return nil }
    let number = number(at: place.row) ?? row(atPosition: firstPosition(at: place.row))?.number ?? report.lastJudged
    return report.areaIndex(ofNumber: number, column: column.index)
  }

  /// In the table that has `column`. Nil for a line that is no row of the body.
  package func role(at place: Int, column: ColumnID = ColumnID(0)) -> Role? {
    guard body.contains(place) else { return nil }
    guard let report else { return position(at: place) == nil ? nil : .data }
    guard let row = report.readsCells ? row(at: place) : row(at: place, with: nil) else { return nil }
    return report.role(of: row, in: report.areaIndex(ofNumber: row.number, column: column.index))
  }

  /// Whether the row is a heading that has its line to itself.
  package func isHeading(_ place: Int) -> Bool {
    guard let report, !report.hasTablesSideBySide else { return false }
    return role(at: place) == .heading
  }

  /// The place of the innermost heading that the row at `place` is under, or is.
  package func heading(over place: Int) -> Int? {
    guard let report, !report.hasTablesSideBySide, body.contains(place) else { return nil }
    if isHeading(place) { return place }
    guard let number = number(at: place) ?? row(atPosition: firstPosition(at: place))?.number else { return nil }
    if number > report.lastJudged { return report.rule?.headingColumn == nil ? nil : nearestHeading(above: place) }
    let sections = report.areas[report.areaIndex(ofNumber: number, column: 0)].sections
    return sections.filter { $0.value.contains(number) }.keys.max().map(self.place(ofNumber:))
  }

  /// The numbers of the rows that the total at `place` is made of. None for any other row.
  package func parts(ofTotalAt place: Place) -> [Int] {
    guard result.hasFoldableGroups, let report = schema.report, let number = number(at: place.row),
      let column = columns[ifPresent: place.column]
    else { return [] }
    return report.areas[report.areaIndex(ofNumber: number, column: column.index)].parts[number] ?? []
  }

  /// The positions of the body's rows that are not data in the tables of `columns`. Nil where a rule has to find them.
  package func positionsOfOtherRows(in columns: [ColumnID]) -> [Int]? {
    guard let report else { return [] }
    guard report.rule == nil else { return nil }
    let given = report.given.flatMap(\.numbers).flatMap { $0.prefix(report.lastJudged) }
    let places = Set(report.areas.flatMap(\.roles.keys) + given).map(place(ofNumber:))
    let others = places.filter { place in columns.allSatisfy { role(at: place, column: $0) ?? .data != .data } }
    return Set(others.compactMap(position(at:))).union(foldedOtherRows(of: report)).sorted()
  }

  /// How many of the table's rows are data. Nil where that is not known without reading them, or there are several tables.
  package var recordCount: Int? {
    guard let report else { return extent.rows }
    guard report.areas.count == 1, let others = positionsOfOtherRows(in: [ColumnID(0)]) else { return nil }
    return extent.rows - others.count
  }

  private func foldedOtherRows(of report: Report) -> [Int] {
    report.areas.flatMap(\.roles.keys).compactMap { number in
      let position = position(ofNumber: number)
      let isFolded = position < positionCount && self.position(at: place(ofPosition: position)) != position
      return isFolded && row(atPosition: position)?.number == number ? position : nil
    }
  }

  private func nearestHeading(above place: Int) -> Int? {
    if let known = headingsByPlace[place] { return known }
    var found: Int?
    for above in (body.lowerBound..<place).suffix(Self.reachOfHeadings).reversed() {
      found = headingsByPlace[above] ?? (isHeading(above) ? above : nil)
      if found != nil || headingsByPlace[above] != nil { break }
    }
    if headingsByPlace.count > Self.reachOfHeadings { headingsByPlace = [:] }
    headingsByPlace[place] = .some(found)
    return found
  }
}

extension QueryResult {
  /// Nil unless the sheet is shown as it is, and has more in its body than the records of one table.
  var shownReport: Report? {
    guard hasFoldableGroups, let report = table.schema.report else { return nil }
    let extent = table.extent
    return report.hasOtherRows(before: (extent.footer.first ?? extent.notes.first)?.number ?? .max) ? report : nil
  }
}
