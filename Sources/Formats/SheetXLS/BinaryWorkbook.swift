import SheetBase
import SheetPlatform
import SheetTable
import SheetWork
import SheetWorkbook

/// The sheets of an .xls workbook. Its stream is held in memory, since cells may come in any order.
struct BinaryWorkbook: Source {
  private static let largestStream: Int = 1 << 30

  private let stream: [UInt8]
  private let globals: Globals
  private let options: ReadingOptions

  static func check(size: Int) throws {
    guard size <= largestStream else { throw Failure("the workbook is over the limit of 1 GiB for .xls") }
  }

  init(_ stream: [UInt8], options: ReadingOptions, work: WorkHandle) throws {
    self.stream = stream
    self.options = options
    globals = try stream.withUnsafeBufferPointer { try Globals($0, encoding: options.encoding, work: work) }
  }

  var entries: [TableEntry] { globals.sheets.map { TableEntry(name: $0.name, isHidden: $0.isHidden) } }

  /// A chart has no cells to show.
  var defaultIndex: Int {
    let visible = globals.sheets.indices.filter { !globals.sheets[$0].isHidden }
    return visible.first { globals.sheets[$0].kind == .grid } ?? visible.first ?? 0
  }

  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    let sheet = globals.sheets[index]
    var origin = Origin(format: "xls")
    origin.encoding = globals.codePage?.name
    let opener = SheetOpener(sheet: sheet.name, origin: origin, styles: globals.styles.sheet, options: options)
    switch sheet.kind {
    case .chart: return opener.emptyTable(saying: "is a chart, and has no cells", work: work)
    case .program: return opener.emptyTable(saying: "has no cells", work: work)
    case .grid:
      let reader = try BinarySheet(at: index, title: opener.title, in: stream, globals: globals, work: work)
      return try opener.open(reader, work: work)
    }
  }
}
