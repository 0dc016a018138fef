import SheetBase
import SheetDiff
import SheetFormats
import SheetIO
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetWork

/// The list of changes as a table. It is spooled as CSV and read back, so that it takes every format and no memory.
package struct ListedChanges {
  package let table: any Table
  /// About the sheets other than the open one.
  package let notices: [Notice]

  /// Nil unless `result` has the rows of a comparison. The other sheets get as much of the steps after that as their
  /// columns allow.
  package init?(of result: QueryResult, options: ViewOptions, _ work: WorkHandle) throws {
    guard let differences = result.shown.differences else { return nil }
    let rows = result.relation
    let later = Array(result.steps.steps.reversed().prefix { !($0 is DiffStep) }.reversed())
    let context = StepContext(settings: options.stepSettings, files: result.document, work)
    let spool = Spool(signal: work.signal)
    let list = try ChangeList(namesSheets: !differences.sheets.isEmpty, to: spool.append)
    if differences.sheets.isEmpty { try list.write(differences.own, relation: rows, sheet: nil, work) }
    var notices: [Notice] = []
    for sheet in differences.sheets {
      switch sheet.fate {
      case .added:
        try list.write(addedSheet: sheet.name)
      case .dropped:
        try list.write(droppedSheet: sheet.name)
      case .compared(let diff) where diff === differences.own:
        try list.write(diff, relation: rows, sheet: sheet.name, work)
      case .compared(let diff):
        let pipeline = try Pipeline(diff).running(later, on: diff, in: context, leniency: .all)
        try list.write(diff, relation: pipeline.result.relation, sheet: sheet.name, work)
        let ofSheet = diff.schema.notices + diff.extent.notices + pipeline.notices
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
