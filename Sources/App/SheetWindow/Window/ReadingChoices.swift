import SheetTable

/// The first and last lines of a file, what each was taken for, and the other ways to read it.
package struct ReadingChoices {
  package struct Choice {
    /// A row's number, for a line of the file.
    package var place: String
    package var role: String
    package var text: String
    package var pick: OtherReading.Difference?
  }

  private static let recordsAtEachEnd: Int = 5
  private static let mostSetApart: Int = 200
  private static let mostLinesUnder: Int = 20
  private static let delimiters: [Unicode.Scalar] = [",", ";", "\t", "|", " "]
  private static let encodings: KeyValuePairs<String, String> = [
    "utf-8": "Unicode", "windows-1252": "Western European", "windows-1250": "Central European",
    "windows-1251": "Cyrillic", "windows-1253": "Greek", "windows-1254": "Turkish", "cp932": "Japanese",
    "gb18030": "Simplified Chinese", "big5": "Traditional Chinese", "cp949": "Korean",
  ]

  private let table: any Table
  private let schema: Schema
  private let extent: Extent
  private let cursorRow: Row?

  package init(of table: any Table, cursorRow: Row?) {
    self.table = table
    self.cursorRow = cursorRow
    schema = table.schema
    extent = table.extent
  }

  package var all: [Choice] { runnerUp + firstLines + lastLines + setApart + rolesOfCursorRow + others }

  private var runnerUp: [Choice] { schema.runnerUp.map { [offer($0.difference, as: "runner-up")] } ?? [] }

  private var firstLines: [Choice] {
    let last = (table.row(at: 0)?.number ?? schema.header.last?.number ?? 0) + Self.recordsAtEachEnd - 1
    return schema.opening.prefix { $0.number <= last }.map { row in
      line(row, pick: row.isBlank ? nil : .header(skip: row.number - 1, rows: 1))
    }
  }

  /// The cursor's row is among them, so that the table can be ended anywhere.
  private var lastLines: [Choice] {
    var rows = cursorRow.map { role(of: $0) == Role.data.rawValue ? [$0] : [] } ?? []
    if extent.phase == .done {
      rows += (0..<extent.rows).suffix(Self.recordsAtEachEnd).compactMap(table.row)
      rows += extent.footer + extent.notes.prefix(Self.mostLinesUnder)
    }
    let byNumber = Dictionary(rows.map { ($0.number, $0) }) { first, _ in first }
    return byNumber.values.sorted { $0.number < $1.number }.map { line($0, pick: .lastRow($0.number)) }
  }

  /// The totals and headings, each of which Enter makes data.
  private var setApart: [Choice] {
    guard let report = schema.report else { return [] }
    let judged = report.areas.flatMap(\.roles.keys).filter { $0 > report.headEnd }
    let numbers = Set(judged.sorted().prefix(Self.mostSetApart) + [cursorRow?.number].compactMap(\.self))
    let indexes = Set(numbers.map(table.index(ofNumber:))).filter { $0 < extent.rows }
    let rows = indexes.sorted().compactMap(table.row).filter { numbers.contains($0.number) }
    let others = rows.filter { role(of: $0) != Role.data.rawValue } + extent.footer
    return others.map { line($0, pick: .role($0.number, .data)) }
  }

  private var rolesOfCursorRow: [Choice] {
    guard let cursorRow, cursorRow.number > 0, schema.report != nil else { return [] }
    let others = Role.allCases.filter { $0.rawValue != role(of: cursorRow) && $0 != .empty && $0 != .data }
    return others.map { offer(.role(cursorRow.number, $0)) }
  }

  private var others: [Choice] {
    var choices: [Choice] = []
    if let first = schema.header.first {
      let more = schema.header.count + 1
      choices += [0, more].map { offer(.header(skip: first.number - 1, rows: $0)) }
    }
    // A workbook leaves no other choice.
    guard let encoding = schema.origin.encoding else { return choices }
    let otherDelimiters = Self.delimiters.filter { String($0) != schema.origin.delimiter }
    choices += otherDelimiters.map { offer(.delimiter($0)) }
    let otherEncodings = Self.encodings.filter { $0.key != encoding }
    return choices + otherEncodings.map { offer(.encoding($0.key), text: "\($0.key): \($0.value)") }
  }

  private func offer(_ pick: OtherReading.Difference, as role: String = "", text: String? = nil) -> Choice {
    Choice(place: "", role: role, text: text ?? pick.summary, pick: pick)
  }

  private func line(_ row: Row, pick: OtherReading.Difference?) -> Choice {
    let separator = schema.origin.format == "csv" ? schema.origin.delimiter ?? "" : " │ "
    return Choice(
      place: String(row.number), role: role(of: row), text: row.cells.joined(separator: separator), pick: pick)
  }

  private func role(of row: Row) -> String {
    func isAmong(_ rows: [Row]) -> Bool { rows.contains { $0.number == row.number } }
    if isAmong(schema.header) { return "header" }
    if isAmong(extent.footer) { return Role.total.rawValue }
    if isAmong(extent.notes) { return "note" }
    let index = table.index(ofNumber: row.number)
    if index < extent.rows, table.row(at: index)?.number == row.number {
      let report = schema.report
      let area = report?.areaIndex(ofNumber: row.number, column: row.label(in: nil)?.column ?? 0) ?? 0
      return (report?.role(of: row, in: area) ?? .data).rawValue
    }
    if row.isBlank { return "empty" }
    if let next = extent.nextTableNumber, row.number >= next { return "next table" }
    return row.number < (schema.header.first ?? table.row(at: 0))?.number ?? .max ? Role.title.rawValue : "skipped"
  }
}
