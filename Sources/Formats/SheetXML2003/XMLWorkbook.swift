import SheetBase
import SheetFormula
import SheetIO
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook

/// The sheets of an Excel 2003 XML document. It lists them nowhere, so all are read before any is shown.
struct XMLWorkbook: WorkbookSource {
  private let sheets: [NamedSheet]
  private let styles: StyleSheet
  private let names: [Definitions.Name]
  private let iteration: Definitions.Iteration?
  let options: ReadingOptions
  private(set) var origin: Origin = Origin(format: "xml")
  private var notices: [Notice] = []

  init(_ opening: Opening) throws {
    let text = try DocumentText(opening)
    let parser = WorkbookParser()
    do {
      try text.feed(parser, work: opening.work)
    } catch let failure as Failure {
      guard parser.salvage(after: failure) else { throw failure }
      // Servers append their own lines to a document, which costs it nothing.
      if !parser.hasEnded {
        notices.append(Notice("the workbook could not be read to its end, so it may have more sheets"))
      }
    }
    guard !parser.sheets.isEmpty else { throw Refusal.damaged("it has no sheets") }
    sheets = parser.sheets
    names = parser.names
    iteration = parser.iterates ? Definitions.Iteration(rounds: nil, tolerance: nil) : nil
    styles = parser.styles.sheet
    options = opening.options
    origin.encoding = text.encoding.name
    notices += text.notices
  }

  var entries: [TableEntry] { sheets.map(\.entry) }

  func definitions(_ work: WorkHandle) -> Definitions {
    var definitions = Definitions(sheets: sheets.map(\.entry.name), names: names, dateSystem: styles.dateSystem)
    definitions.iteration = iteration
    return definitions
  }

  func readers(_ work: WorkHandle) -> SheetReaders {
    SheetReaders(styles: styles) { index, _ in
      var cells = sheets[index].cells
      cells.outline.notices = notices
      return cells.stream
    }
  }
}

struct NamedSheet: Sendable {
  var entry: TableEntry
  var cells: HeldSheet = HeldSheet()
}
