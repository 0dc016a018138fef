import SheetBase
import SheetExport
import SheetFormats
import SheetIO
import SheetTable
import SheetWork

package enum SourceDump {
  private typealias Fields = [(String, JSON)]

  /// The guesses, as `--dump-source` prints them. It reads the whole table, for its rows and its longest row.
  package static func json(of result: QueryResult, _ work: WorkHandle) throws -> JSON {
    let table = (result.sourceTable as? RecordTable)?.whole ?? result.sourceTable
    return try json(of: table === result.document.base ? result.document.opened : OpenedTable(table), work)
  }

  private static func json(of opened: OpenedTable, _ work: WorkHandle) throws -> JSON {
    try Scan(opened.table, columns: nil, work).forEachBlock { _ in }
    let extent = try opened.table.finish(work)
    let schema = opened.table.schema
    let notices = schema.notices + schema.openChoices() + extent.notices + [opened.noticeOfOthers].compactMap(\.self)
    var fields: Fields = [
      ("format", .string(schema.origin.format)),
      ("delimiter", JSON(schema.origin.delimiter)),
      ("quote", JSON(schema.origin.quote)),
      ("encoding", .string(extent.lateEncoding ?? schema.origin.encoding ?? EncodingGuess.utf8)),
      ("compression", JSON(schema.origin.compression)),
      ("headerRows", .number(schema.header.count)),
      ("footerRows", .number(extent.footer.count)),
      ("caption", .array(schema.caption.map(JSON.string))),
      ("notes", .array(extent.notes.map { .string($0.asLine) })),
      ("rows", .number(extent.rows)),
      ("columns", .array(schema.columns.map(json))),
      ("notices", .array(notices.map { .string($0.description) })),
    ]
    if let entry = opened.entries[ifPresent: opened.index] {
      fields += [("sheets", .array(opened.entries.map(json))), ("sheet", .string(entry.name))]
    }
    if let design = opened.table.design { fields += self.fields(of: design) }
    return .object(fields)
  }

  private static func json(of column: Column) -> JSON {
    let type = column.type
    return .object([
      ("name", .string(column.name)), ("type", .string(type.kind.rawValue)), ("unit", JSON(type.unit.name)),
    ])
  }

  private static func json(of entry: TableEntry) -> JSON {
    .object([("name", .string(entry.name)), ("hidden", .boolean(entry.isHidden))])
  }

  private static func fields(of design: SheetDesign) -> Fields {
    let frozen: Fields = [("rows", .number(design.frozenRows)), ("columns", .number(design.frozenColumns))]
    return [("merges", .array(design.merges.map { .string($0.description) })), ("frozen", .object(frozen))]
  }
}
