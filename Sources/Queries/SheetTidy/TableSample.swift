import SheetBase
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues
import SheetWork

/// The first rows of a result, from which its layout is judged.
package struct TableSample {
  struct Column {
    let id: ColumnID
    let name: String
    let type: ValueType
    /// What each row of the header calls it.
    let tiers: [String]
    /// Trimmed, as they are shown. A word for missing is empty.
    let cells: [String]
    /// NaN where a row has none.
    let numbers: [Double]

    var isEmpty: Bool { cells.allSatisfy(\.isEmpty) }
  }

  private static let mostRows: Int = 1000
  private static let mostCells: Int = 100_000

  let columns: [Column]
  let rowCount: Int
  /// Whether those are all its rows.
  let isWhole: Bool
  let hasHeader: Bool
  /// Whether it has headings or indents.
  let hasOutline: Bool
  /// Whether it would be printed with anything but one row of names and its records.
  let hasOtherRows: Bool
  private let schema: Schema

  /// `isFirst` says that no step has made it, so that it would be printed as the sheet is.
  package init(_ result: StepResult, isFirst: Bool, _ work: WorkHandle) throws {
    let table = result.relation.asTable()
    let limit = (Self.mostCells / max(1, table.schema.columns.count)).clamped(20, Self.mostRows)
    try table.wait(forRows: limit + 1, work)
    let (schema, extent) = (table.schema, table.extent)
    let ids = try table.columnsOfRecords(among: result.dataColumns, work) ?? []
    let rows = (0..<min(limit, extent.rows)).compactMap(table.row)
    let tiers = schema.traits.isTyped ? [] : table.headerTiers(over: ids)
    columns = ids.enumerated().map { offset, id in
      let type = schema[id].type
      let cells = rows.map { row in
        row.withSpelledValue(id.index, nulls: schema.nullSpellings) { cell in
          let number = type.kind == .number ? type.number(cell.value)?.approximate : nil
          return (text: cell.value.isEmpty ? "" : cell.shown.string, number: number ?? .nan)
        }
      }
      return Column(
        id: id, name: schema[id].name, type: type, tiers: tiers.map { $0[offset] }, cells: cells.map(\.text),
        numbers: cells.map(\.number))
    }
    self.schema = schema
    rowCount = rows.count
    isWhole = extent.phase == .done && extent.rows <= limit
    hasHeader = !schema.header.isEmpty
    hasOutline = try !Outline(of: result.origin.table, work).levels.isEmpty
    // The last rows of a long file are not known yet, so those are read.
    let mayEndInTotal = schema.report != nil && !extent.isOpenPipe
    let footer = mayEndInTotal ? try table.finish(work).footer : extent.footer
    hasOtherRows =
      (isFirst && table is RecordTable) || (!footer.isEmpty && result.pivot == nil)
      || (schema.header.count > 1 && !schema.traits.isTyped)
      || (schema.report != nil && ids.count < result.dataColumns.count)
  }

  /// In a table on its side, the first fields are often texts, which look like further rows of a header.
  package var mayHaveFieldsInHeader: Bool {
    isWhole && columns.first.map { $0.tiers.count > 1 && !$0.tiers.contains("") } ?? false
  }

  package var isSideways: Bool { !Sideways.steps(for: self).isEmpty }

  /// As a flag takes them, with neighbours as ranges.
  func written(_ chosen: [Column]) -> String { schema.written(chosen.map(\.id)).joined(separator: ",") }
}
