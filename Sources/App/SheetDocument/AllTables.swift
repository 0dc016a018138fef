import SheetBase
import SheetCheck
import SheetFormats
import SheetFormula
import SheetPlatform
import SheetTable
import SheetWork

/// Opening the other tables of a document's input.
extension Document {
  /// With its own, in the input's order. Hidden ones are left out. Just its own where that was asked for by name.
  func sheets(_ work: WorkHandle) throws -> [(name: String?, table: any Table)] {
    let own = opened.name
    guard let input, !isGathered, !isChosenByName else { return [(own, base)] }
    let entries = try opened.allEntries(of: input, options: options.reading, work)
    guard entries.count > 1 else { return [(own, base)] }
    return try entries.indices.filter { $0 == opened.index || !entries[$0].isHidden }.map { index in
      guard index != opened.index else { return (entries[index].name, base) }
      return (entries[index].name, try table(ofSheet: entries[index].name, area: nil, work))
    }
  }

  package func allTables(_ work: WorkHandle) throws -> [Inspection.Subject] {
    try sheets(work).flatMap { name, table -> [Inspection.Subject] in
      guard let report = table.schema.report, report.areas.count > 1, options.reading.table == nil else {
        return [(name, table)]
      }
      return try report.areas.indices.map { (name, try self.table(ofSheet: name, area: $0, work)) }
    }
  }

  package var book: SharedBook? { isGathered ? nil : opened.book }

  package func audit(_ work: WorkHandle) throws -> Audit? {
    guard let book else { return nil }
    return try book.audit(sheets: isChosenByName ? [book.sheet] : Array(book.definitions(work).sheets.indices), work)
  }

  /// The sheet, and the first cell, of what a user means by `Rates!B2` or a defined name.
  package func cell(named text: String, _ work: WorkHandle) throws -> (sheet: String, address: Address) {
    guard let book else { throw Failure("expected a cell like C50, not '\(text.abridged)'") }
    return try book.with(work) { whole in
      let area = try whole.area(named: text, from: book.sheet)
      return (whole.definitions.sheets[area.sheet], area.first.address)
    }
  }

  /// What the options say of the shape and the types of its own sheet holds for no other.
  private func table(ofSheet name: String?, area: Int?, _ work: WorkHandle) throws -> any Table {
    guard let input else { return base }
    var reading = options.reading
    if area != nil { reading.types = [] }
    if name != opened.name { reading.forgetSheet(named: opened.name) }
    reading.sheet = name
    reading.table = area.map { $0 + 1 }
    return try OpenedTable(input, options: reading, work).table
  }
}
