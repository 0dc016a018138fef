import SheetBase
import SheetDiff
import SheetFormats
import SheetIO
import SheetQuery
import SheetTable
import SheetWork

/// The list of changes as a table. It is spooled as CSV and read back, so that it takes every format and no memory.
package struct ListedChanges {
  package let table: any Table
  /// About the sheets other than the open one.
  package let notices: [Notice]

  /// `rows` are what `query` leaves of the open sheet. The others get as much of it as their columns allow.
  package init(_ differences: Differences, rows: Projection, query: Query, _ work: WorkHandle) throws {
    let spool = Spool(signal: work.signal)
    let list = try ChangeList(namesSheets: !differences.sheets.isEmpty, to: spool.append)
    if differences.sheets.isEmpty { try list.write(differences.own, projection: rows, sheet: nil, work) }
    var notices: [Notice] = []
    for sheet in differences.sheets {
      switch sheet.fate {
      case .added:
        try list.write(addedSheet: sheet.name)
      case .dropped:
        try list.write(droppedSheet: sheet.name)
      case .compared(let diff) where diff === differences.own:
        try list.write(diff, projection: rows, sheet: sheet.name, work)
      case .compared(let diff):
        let (asked, omissions) = query.applicable(to: diff)
        let projection = try Projection(diff).applying(asked, work)
        try list.write(diff, projection: projection, sheet: sheet.name, work)
        let ofSheet = diff.schema.notices + diff.extent.notices + omissions + projection.notices
        notices += ofSheet.map { $0.about("sheet '\(sheet.name.abridged)'") }
      }
    }
    spool.finish()
    self.notices = notices
    table = try OpenedTable(Input(source: spool), options: Self.reading, work).table
  }

  private static var reading: ReadingOptions {
    var reading = ReadingOptions()
    reading.delimiter = ","
    reading.quote = .character(.doubleQuote)
    reading.encoding = EncodingGuess.utf8
    reading.headerRows = 1
    reading.isRaw = true
    return reading
  }
}
