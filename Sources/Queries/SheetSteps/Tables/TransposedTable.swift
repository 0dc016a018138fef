import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// A table on its side, held in memory. The first column of the base is its header.
final class TransposedTable: RoundingTable {
  private static var cellsPerSpan: Int { 1 << 16 }

  let schema: Schema
  let extent: Extent
  private let base: any Table
  /// Those of the base: the one that is the header, and then one for each row.
  private let columns: [ColumnID]
  /// What the first column has in each row.
  private let names: [String]
  private let cells: HeldColumns
  private let screenRows: ScreenRows = ScreenRows()

  /// `base` has been read to its end, and `columns` are not none.
  init(_ base: any Table, columns: [ColumnID], _ work: WorkHandle) throws {
    let own = base.schema
    // On its side, a table's own columns have all kinds of values, so only types that are stated count.
    let isStated = own.columns.map { $0.guess.basis == .given }
    let mix = ColumnMix(columns.dropFirst().filter { isStated[$0.index] }.map { own[$0] })
    let budget = MemoryBudget(for: "transposing this table")
    let (first, types) = (columns[0], own.columns.map(\.type))
    let cells = try HeldColumns(columns, of: base, budget: budget, work) { block, row, column, scratch in
      let cell = block.borrowedCell(row, column.index)
      guard cell.form.hasValue else { return .null }
      return isStated[column.index] && column != first
        ? mix.cell(cell, of: types[column.index], scratch: scratch) : cell
    }
    let shared = columns.dropFirst().allSatisfy { isStated[$0.index] } ? mix.sharedColumn : nil
    var labels = TypeEvidence()
    for column in columns.dropFirst() { own[column].name.withBytes { labels.add($0.trimmed) } }
    var turned = [Column(name: own[first].name, guess: labels.guess())]
    for start in stride(from: 0, to: cells.codes.count, by: columns.count) {
      let row = cells.codes.contents[start..<start + columns.count].lazy.map { cells.dictionary[$0] }
      var column = shared ?? mix.column(by: Self.evidence(of: row.dropFirst(), nulls: own.nullSpellings), in: own)
      column.name = row.first?.text.trimmed.string ?? ""
      turned.append(column)
    }
    var schema = own.reshaped(to: turned)
    for column in schema.columnIDs where own.traits.isTyped {
      schema.columns[column.index].path = [schema[column].name]
    }
    schema.traits.gainsNamedColumns = false
    schema.traits.readsByColumn = true
    schema.traits.keyColumns = 1
    var extent = Extent(rows: columns.count - 1, columns: turned.count, phase: .done)
    extent.notices = base.extent.notices
    self.base = base
    self.columns = columns
    self.cells = cells
    self.schema = schema
    self.extent = extent
    names = columns.dropFirst().map { own[$0].name }
  }

  var facts: [Fact] { base.facts }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    try base.roundedColumns(work).isDisjoint(with: columns.dropFirst()) ? [] : Set(schema.columnIDs)
  }

  func index(ofNumber number: Int) -> Int { (number - 1).clamped(0, extent.rows) }

  func span(from start: Int) -> Range<Int> {
    let length = max(1, Self.cellsPerSpan / schema.columns.count)
    return start..<min(start - start % length + length, extent.rows)
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) -> Bool {
    block.reset()
    block.firstRow = rows.lowerBound
    block.firstNumber = rows.lowerBound + 1
    for column in request?.columns ?? schema.columnIDs where column.index < schema.columns.count {
      var appender = CellAppender(
        filling: block.makeVector(for: column, encoding: .text), keepsForms: schema.traits.isTyped)
      for row in rows {
        if column.index == 0 {
          names[row].withBytes { appender.append(BorrowedCell($0, form: CellForm(.text))) }
        } else {
          appender.append(cells.dictionary[cells.codes[(column.index - 1) * columns.count + row + 1]])
        }
      }
      appender.finish()
    }
    block.adoptVectors(count: rows.count)
    return true
  }

  func row(at index: Int) -> Row? { screenRows.row(at: index, showing: nil, of: self) }

  func row(at index: Int, showing columns: [ColumnID]) -> Row? { screenRows.row(at: index, showing: columns, of: self) }

  /// The cell of the base that one is.
  func cell(behindRow row: Int, column: ColumnID?) -> TracedCell? {
    guard let column, column.index > 0 else { return nil }
    return TracedCell(row: column.index - 1, column: columns[row + 1])
  }

  private static func evidence(of cells: some Sequence<BorrowedCell>, nulls: NullSpellings?) -> TypeEvidence {
    cells.reduce(into: TypeEvidence()) { evidence, cell in
      evidence.add(SpelledValue(value: nulls?.value(of: cell.value) ?? cell.value, shown: cell.text))
    }
  }
}
