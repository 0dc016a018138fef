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

  /// The names of all its tables. A text is read to its end for that, since each table shows where the next starts.
  func tableNames(_ work: WorkHandle) throws -> [String] {
    try Document.naming(name) {
      var latest = opened
      while let number = try Self.numberOfUnreadTable(after: latest, work) {
        var plain = reading(ofTable: String(number))
        plain.forgetShape()
        let next = try OpenedTable(input, options: plain, work)
        guard next.index > latest.index else { break }
        latest = next
      }
      return latest.entries.map(\.name)
    }
  }

  /// Read to its end. `names` are the `tableNames`.
  func table(at index: Int, among names: [String], _ work: WorkHandle) throws -> any Table {
    guard index != opened.index else { return try openedTable(work) }
    return try Document.naming(name) {
      let table = try OpenedTable(input, options: reading(ofTable: names[index]), work).table
      try table.finish(work)
      return table
    }
  }

  /// Read to its end.
  func openedTable(_ work: WorkHandle) throws -> any Table {
    _ = try Document.naming(name) { try opened.table.finish(work) }
    return opened.table
  }

  /// Types are given by column, and so belong to the table that they were given for.
  private func reading(ofTable sheet: String) -> ReadingOptions {
    var other = reading
    other.sheet = sheet
    other.types = []
    return other
  }

  /// From 1, of the last table that is known to follow. Nil too for a workbook, which lists its sheets beforehand.
  private static func numberOfUnreadTable(after opened: OpenedTable, _ work: WorkHandle) throws -> Int? {
    guard opened.table.design == nil else { return nil }
    let ownNumber = opened.index + 1
    let isFollowed = try opened.table.finish(work).nextTableNumber != nil
    let lastNumber = max(opened.entries.count, isFollowed ? ownNumber + 1 : ownNumber)
    return lastNumber > ownNumber ? lastNumber : nil
  }
}

extension ComparedInput {
  /// The old file may be of another kind than `new`, so only what is said about the table's shape is sure to apply.
  init(old input: Input, name: String, sheet: String?, like new: ComparedInput, _ work: WorkHandle) throws {
    var reading = new.reading
    reading.types = []
    reading.sheet = sheet
    func open() throws -> ComparedInput {
      let opened = try Document.naming(name) { try OpenedTable(input, options: reading, work) }
      return ComparedInput(name: name, input: input, reading: reading, opened: opened)
    }
    let asGiven = Result(catching: open)
    if let old = try? asGiven.get() {
      let names = Set(new.opened.table.schema.columns.map(\.name))
      let sharesColumn = old.opened.table.schema.columns.contains { names.contains($0.name) }
      let mayShareInOtherTable = sheet == nil && old.opened.entries.count > 1 && new.opened.entries.count > 1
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
