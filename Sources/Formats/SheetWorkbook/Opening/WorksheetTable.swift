import SheetFormula
import SheetPlatform
import SheetTable
import SheetWork

/// One sheet of a workbook as a table.
final class WorksheetTable: RoundingTable, FormulaTable, CalculatedTable {
  private let grownSchema: Locked<Schema>
  private let contents: SheetContents
  /// The loading thread holds the contents but not the table, so that letting the table go stops it.
  private let loading: WorkHandle

  init(schema: Schema, contents: SheetContents, loading: WorkHandle) {
    var schema = schema
    schema.traits.hasStoredValues = true
    schema.traits.hasColumnLetters = true
    grownSchema = Locked(schema)
    self.contents = contents
    self.loading = loading
  }

  deinit { loading.stop() }

  var schema: Schema {
    let width = extent.columns
    return grownSchema.with { schema in
      schema.grow(toWidth: width)
      return schema
    }
  }

  var extent: Extent { contents.extent }

  var design: SheetDesign? { contents.design }

  var book: SharedBook { contents.book }
  var facts: [Fact] { contents.facts }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    guard contents.notesRounding else { return [] }
    try wait(forRows: .max, work)
    return contents.roundedColumns
  }

  func storedCells(_ work: WorkHandle) throws -> StoredCells { try contents.storedCells(work) }

  func span(from start: Int) -> Range<Int> {
    guard let segment = contents.store.segment(holding: start) else { return start..<start }
    return start..<max(start, min(segment.rows.upperBound, start + segment.longestSpan, extent.rows))
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    block.reset()
    block.firstRow = rows.lowerBound
    block.hasStoredValues = true
    let decoder = contents.decoder
    try contents.store.forEach(of: rows, using: block.staging) { decoder.append($0, number: $1, to: block) }
    return true
  }

  func row(at index: Int) -> Row? { index < extent.rows ? contents.row(at: index) : nil }

  func index(ofNumber number: Int) -> Int {
    (0..<extent.rows).firstIndex { index in
      var isPast = true
      contents.store.visit(index) { isPast = $1 >= number }
      return isPast
    }
  }
}
