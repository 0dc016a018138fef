import SheetBase
import SheetDelta
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// Opens one of the files that are joined, the same way each time.
struct MemberOpener: Sendable {
  struct Opened: Sendable {
    let input: Input
    let chosen: OpenedTable
    /// Its data rows.
    let table: any Table
    /// Whether `--sheet` has said which of its tables.
    let isAskedFor: Bool
    /// Its columns' names, where it has no header of its own.
    var borrowedNames: [String] = []

    /// A text is sure of that only once it has been read.
    var passesOverTables: Bool { !isAskedFor && chosen.entries.count > 1 }
  }

  enum Outcome: Sendable {
    case table(Opened)
    case leftOut(reason: String)
    case failed(Failure)
  }

  /// The first table's, for files that begin without a header.
  var usualNames: [String] = []
  private var options: ReadingOptions

  init(_ given: ReadingOptions) {
    options = given
    // They name columns of the whole, which one file may lack.
    options.types = []
    options.roles = []
    // A workbook's formats would hide that its numbers and dates are like those of the other files.
    options.values = .stored
  }

  func outcome(for file: FileListing.File, _ work: WorkHandle) -> Outcome {
    do {
      let opened = try open(file, work)
      let schema = opened.table.schema
      if schema.traits.isProse, !file.isNamed, options.format == nil { return .leftOut(reason: "not a table") }
      guard schema.columns.isEmpty, opened.table.extent.phase == .done else { return .table(opened) }
      if let failure = opened.table.extent.failure { throw failure }
      return opened.table.extent.rows == 0 ? .leftOut(reason: "it is empty") : .table(opened)
    } catch {
      let failure = Failure(error)
      return failure.isNotATable && !file.isNamed ? .leftOut(reason: "not a table") : .failed(failure)
    }
  }

  func open(_ file: FileListing.File, _ work: WorkHandle) throws -> Opened {
    let input = try Input(path: file.path == FileListing.standardInputPath ? nil : file.path, signal: work.signal)
    if let delta = file.delta?.file {
      guard input.stamp?.isRegular ?? false else { throw Failure("not a regular file") }
      var plain = ReadingOptions()
      plain.nulls = options.nulls
      let stored = try OpenedTable(unconverted: input, options: plain, work).table
      let table = try delta.table(from: stored)
      return Opened(input: input, chosen: OpenedTable(table), table: table, isAskedFor: false)
    }
    var opened = try open(input, options: options, work)
    let schema = opened.table.schema
    let mayLackHeader = schema.header.isEmpty && options.headerRows == nil && !schema.traits.isProse
    guard mayLackHeader, !usualNames.isEmpty else { return opened }
    // A few rows of text are too little to guess a header from, but the first file has shown what it is.
    try opened.table.wait(forRows: 1, work)
    let firstCells = opened.table.row(at: 0)?.cells.map(\.trimmed) ?? []
    if firstCells.count(where: Set(usualNames).contains) * 2 > firstCells.count {
      var withHeader = options
      withHeader.headerRows = 1
      return try open(input, options: withHeader, work)
    }
    guard schema.columns.count == usualNames.count else { return opened }
    opened.borrowedNames = usualNames
    return opened
  }

  private func open(_ input: Input, options: ReadingOptions, _ work: WorkHandle) throws -> Opened {
    do {
      let chosen = try OpenedTable(unconverted: input, options: options, work)
      return Opened(input: input, chosen: chosen, table: try chosen.records(work), isAskedFor: options.sheet != nil)
    } catch  where options.sheet != nil {
      // `--sheet` is for those of the files that name their tables.
      var anySheet = options
      anySheet.sheet = nil
      guard let single = try? OpenedTable(unconverted: input, options: anySheet, work), single.entries.isEmpty else {
        throw error
      }
      return Opened(input: input, chosen: single, table: try single.records(work), isAskedFor: false)
    }
  }
}
