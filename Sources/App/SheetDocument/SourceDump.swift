import SheetBase
import SheetExport
import SheetTable
import SheetWork

package enum SourceDump {
  /// The guesses, as `--dump-source` prints them. It reads the whole table, for its rows and its longest row.
  package static func json(of table: any Table, _ work: WorkHandle) throws -> JSON {
    try Scan(table, work).forEachBlock { _ in }
    let (schema, extent) = (table.schema, try table.finish(work))
    let origin = schema.origin
    let columns = (0..<extent.columns).map { schema[ColumnID($0)] }
    var fields: [(String, JSON)] = [
      ("format", .string(origin.format.rawValue)), ("delimiter", JSON(origin.delimiter)), ("quote", JSON(origin.quote)),
      ("encoding", .string(extent.lateEncoding ?? origin.encoding)), ("compression", JSON(origin.compression)),
      ("headerRows", .number(schema.header.count)), ("footerRows", .number(extent.footer.count)),
      ("caption", .array(schema.caption.map(JSON.string))), ("rows", .number(extent.rows)),
      (
        "columns",
        .array(columns.map { .object([("name", .string($0.name)), ("type", .string($0.type.kind.rawValue))]) })
      ),
      ("notices", .array((schema.notices + schema.openChoices() + extent.notices).map { .string($0.description) })),
    ]
    if origin.format == .xlsx {
      let design = table.design ?? SheetDesign()
      fields += [
        (
          "sheets",
          .array(origin.sheets.map { .object([("name", .string($0.name)), ("hidden", .boolean($0.isHidden))]) })
        ),
        ("sheet", JSON(origin.sheets[ifPresent: origin.sheetIndex]?.name)),
        ("merges", .array(design.merges.map { .string($0.description) })),
        ("frozen", .object([("rows", .number(design.frozenRows)), ("columns", .number(design.frozenColumns))])),
      ]
    }
    return .object(fields)
  }
}
