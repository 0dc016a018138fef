import SheetFormats
import SheetIO
import SheetTable
import SheetWork

/// One side of a comparison: an input, the table that was opened first, and the way to its others.
struct ComparedInput {
  /// For messages.
  let name: String
  let input: Input
  let reading: ReadingOptions
  let opened: OpenedTable

  func tableNames(_ work: WorkHandle) throws -> [String] {
    try Document.naming(name) { try opened.allEntries(of: input, options: reading, work).map(\.name) }
  }

  /// Read to its end. `names` are the `tableNames`.
  func table(at index: Int, among names: [String], _ work: WorkHandle) throws -> any Table {
    guard index != opened.index else { return try openedTable(work) }
    // Types are given by column, and so belong to the table that they were given for.
    var other = reading
    other.anchorEdits(in: opened.name)
    other.sheet = names[index]
    other.types = []
    let source = opened.listsAllTables && reading.types.isEmpty ? opened.source : nil
    return try Document.naming(name) {
      let table = try source?.openTable(at: index, work) ?? OpenedTable(input, options: other, work).table
      try table.finish(work)
      return table
    }
  }

  /// Read to its end.
  func openedTable(_ work: WorkHandle) throws -> any Table {
    _ = try Document.naming(name) { try opened.table.finish(work) }
    return opened.table
  }
}

extension ComparedInput {
  /// The old file may be of another kind than `new`, so only what is said about the table's shape is sure to apply.
  init(old input: Input, name: String, sheet: String?, like new: ComparedInput, _ work: WorkHandle) throws {
    var reading = new.reading
    reading.types = []
    reading.edits = []
    reading.sheet = sheet
    if reading.comparedPath != nil { reading.compare(with: new.input.path) }
    func open() throws -> ComparedInput {
      let opened = try Document.naming(name) { try OpenedTable(input, options: reading, work) }
      return ComparedInput(name: name, input: input, reading: reading, opened: opened)
    }
    let asGiven = Result(catching: open)
    if let old = try? asGiven.get() {
      let names = Set(new.opened.table.schema.columns.map(\.name))
      let sharesColumn = old.opened.table.schema.columns.contains { names.contains($0.name) }
      let mayShareInOtherTable =
        sheet == nil && (input.folder != nil || (old.opened.entries.count > 1 && new.opened.entries.count > 1))
      if sharesColumn || mayShareInOtherTable {
        self = old
        return
      }
    }
    reading.delimiter = nil
    reading.quote = nil
    reading.encoding = nil
    reading.sheet = nil
    self = try (try? open()) ?? asGiven.get()
  }
}
