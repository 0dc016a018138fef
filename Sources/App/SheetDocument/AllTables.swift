import SheetBase
import SheetCheck
import SheetFormats
import SheetTable
import SheetWork

/// Opening the other tables of a document's input.
extension Document {
  /// With its own, in the input's order. Hidden ones are left out. Just its own where that was asked for by name.
  func sheets(_ work: WorkHandle) throws -> [(name: String?, table: any Table)] {
    let own = opened.entries[ifPresent: opened.index]?.name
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

  /// What the options say of the shape and the types of its own sheet holds for no other.
  private func table(ofSheet name: String?, area: Int?, _ work: WorkHandle) throws -> any Table {
    guard let input else { return base }
    var reading = options.reading
    if area != nil { reading.types = [] }
    if name != opened.entries[ifPresent: opened.index]?.name { reading.forgetSheet() }
    reading.sheet = name
    reading.table = area.map { $0 + 1 }
    return try OpenedTable(input, options: reading, work).table
  }
}
