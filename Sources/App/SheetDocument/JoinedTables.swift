import SheetBase
import SheetFormats
import SheetIO
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetTable
import SheetWork

/// Opening the other table of a join.
extension Document {
  package func table(of joined: JoinedInput, _ work: WorkHandle) throws -> any Table {
    guard case .file(let path, let sheet) = joined else {
      // What is no file is taken for a sheet, though it is more often a mistyped path.
      guard let input, (try? opened.source?.index(ofTable: joined.name)) != nil || base.extent.nextTableNumber != nil
      else { throw Failure("\(joined.name): no such file\(hintOfSheets)") }
      return try Self.naming(joined.name) { try table(in: input, sheet: joined.name, work) }
    }
    try checkReadOnce(path)
    return try Self.naming(Self.name(ofPath: path)) {
      let input = try others.input(at: path, mode: options.liveness == nil ? .once : .snapshot, work)
      return try table(in: input, sheet: sheet, work)
    }
  }

  private var hintOfSheets: String {
    let mostListed = 8
    let names = opened.entries.prefix(mostListed).map { "'\($0.name.abridged)'" }
    return names.count < 2 ? "" : " or sheet; the sheets are " + names.joined(separator: ", ")
  }

  /// The other table has a shape of its own, so only what the user has said about values applies to it.
  private func table(in input: Input, sheet: String?, _ work: WorkHandle) throws -> any Table {
    var reading = ReadingOptions()
    reading.sheet = sheet
    reading.nulls = options.reading.nulls
    reading.decimal = options.reading.decimal
    reading.dateOrder = options.reading.dateOrder
    reading.zone = options.reading.zone
    reading.values = options.reading.values
    reading.recalculates = options.reading.recalculates
    if input === self.input {
      reading.edits = options.reading.edits
      reading.anchorEdits(in: self.opened.name)
    }
    var opened = try OpenedTable(input, options: reading, work)
    if let data = try opened.sheetBehindCover(work) {
      reading.sheet = data
      opened = try OpenedTable(input, options: reading, work)
    }
    var table = opened.table
    let names = Set(table.schema.columns.map { $0.name.lowercased() })
    reading.types = options.readingOfSource.types.filter {
      names.contains(ColumnName.unbracketed($0.column).lowercased())
    }
    if !reading.types.isEmpty { table = try OpenedTable(input, options: reading, work).table }
    table = try table.records(work)
    try table.finish(work)
    if table.schema.traits.gainsNamedColumns { try table.findAllColumns(work) }
    return table
  }
}
