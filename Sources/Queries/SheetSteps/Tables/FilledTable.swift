import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// A table in which an empty cell of some columns has the value that is above it in a relation.
final class FilledTable: RoundingTable {
  /// A copy of the last filled cell of a column in some rows.
  private struct LastCell: Sendable {
    private let bytes: [UInt8]
    private let textLength: Int
    private let form: CellForm

    init(_ cell: BorrowedCell) {
      bytes = Array(cell.text) + cell.stored
      textLength = cell.text.count
      form = cell.form
    }

    func borrowed(in space: Buffer<UInt8>) -> BorrowedCell {
      bytes.withUnsafeBufferPointer { space.append($0) }
      return BorrowedCell(space.contents.part(0, textLength), stored: space.contents.part(from: textLength), form: form)
    }
  }

  /// What each column carries into the row `start`, where a span begins.
  private typealias Checkpoint = (start: Int, cells: [LastCell?])

  private enum Values {
    /// In the table's own order, it is enough to know what is carried into each span.
    case carried(SpanSurvey<[LastCell?], [Checkpoint]>)
    /// In any other, each column is held, filled.
    case held([HeldColumns])
  }

  private let base: any Table
  private let columns: [(id: ColumnID, type: ValueType)]
  private let values: Values
  private let screenRows: ScreenRows = ScreenRows()

  init(filling ids: [ColumnID], in rows: Relation, _ work: WorkHandle) throws {
    let columns = ids.map { (id: $0, type: rows.types[$0]) }
    self.columns = columns
    base = rows.table
    guard rows.isWhole else {
      let budget = MemoryBudget(for: "filling these columns")
      values = .held(try columns.map { try Self.held($0.id, of: $0.type, in: rows, budget: budget, work) })
      return
    }
    let survey = SpanSurvey(
      of: base, columns: ids, from: [(start: 0, cells: ids.map { _ in LastCell?.none })], signal: work.signal
    ) { block in
      columns.map { id, type in
        let last = (0..<block.count).reversed().first { type.isFilled(block.value($0, id.index).trimmed) }
        return last.map { LastCell(block.borrowedCell($0, id.index)) }
      }
    } add: { checkpoints, span, cells in
      checkpoints.append((span.upperBound, zip(cells, checkpoints[checkpoints.count - 1].cells).map { $0 ?? $1 }))
    }
    values = .carried(survey)
  }

  var schema: Schema { base.schema }

  var extent: Extent {
    switch values {
    case .carried(let survey):
      return survey.extent { _, surveyed in surveyed }
    case .held(let held):
      var extent = base.extent
      extent.rows = held.map(\.codes.count).min() ?? extent.rows
      extent.settledRows = extent.rows
      return extent
    }
  }

  /// Each row now has the label that a merge gave only to its first.
  var design: SheetDesign? {
    let lastHeaderNumber = base.schema.header.last?.number ?? 0
    var design = base.design
    design?.merges.removeAll { merge in
      merge.first.number > lastHeaderNumber && columns.contains { merge.columns.contains($0.id.index) }
    }
    return design
  }

  var facts: [Fact] { base.facts }
  var revision: Int { base.revision }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> { try base.roundedColumns(work) }
  func findAllColumns(_ work: WorkHandle) throws { try base.findAllColumns(work) }
  func index(ofNumber number: Int) -> Int { min(base.index(ofNumber: number), extent.rows) }

  func advance(for request: ScanRequest?) -> Bool {
    if case .carried(let survey) = values { survey.advance() } else { false }
  }

  func span(from start: Int) -> Range<Int> {
    guard case .carried(let survey) = values else { return base.span(from: start).clamped(to: start..<extent.rows) }
    return start..<survey.findings { all in all[all.indices.firstIndex { all[$0].start > start }].start }
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let wanted = columns.indices.filter { request?.columns?.contains(columns[$0].id) ?? true }
    guard !wanted.isEmpty else { return try base.load(rows, into: block, for: request) }
    let checkpoint = checkpoint(before: rows.lowerBound)
    // A row may get what is looked for from another block.
    let whole = request?.passedOn(columns: request?.columns, prefilter: nil, bounds: [])
    guard try base.load(checkpoint.start..<rows.upperBound, into: block, for: whole) else { return false }
    let schema = base.schema
    block.preferVectors(for: request?.columns, width: schema.sampledWidth)
    for index in wanted {
      let place = columns[index].id.index
      block.replaceColumns(
        place..<place + 1, byCount: 1, isRead: { _ in true },
        fill: { fill($1, with: index, of: block, carrying: checkpoint.cells[index], isTyped: schema.traits.isTyped) })
    }
    block.narrow(to: rows)
    return true
  }

  func row(at index: Int) -> Row? { base.row(at: index).map { filled($0, at: index, showing: nil) } }

  func row(at index: Int, showing shown: [ColumnID]) -> Row? {
    base.row(at: index, showing: shown).map { filled($0, at: index, showing: shown) }
  }

  private func checkpoint(before row: Int) -> Checkpoint {
    guard case .carried(let survey) = values else { return (row, columns.map { _ in nil }) }
    return survey.findings { all in all[all.indices.firstIndex { all[$0].start > row } - 1] }
  }

  private func fill(_ vector: ColumnVector, with index: Int, of block: Block, carrying last: LastCell?, isTyped: Bool) {
    if case .held(let held) = values {
      let codes = held[index].codes
      return held[index].dictionary.fill(vector, count: block.count, keepsForms: isTyped) { codes[block.firstRow + $0] }
    }
    let (column, type) = columns[index]
    let space = Buffer<UInt8>()
    defer { withExtendedLifetime(space) {} }
    var above = last?.borrowed(in: space)
    var appender = CellAppender(filling: vector, keepsForms: isTyped)
    for row in 0..<block.count {
      let cell = block.borrowedCell(row, column.index)
      if type.isFilled(block.value(row, column.index).trimmed) { above = cell }
      appender.append(above ?? cell)
    }
    appender.finish()
  }

  /// The row keeps its looks, which no block has.
  private func filled(_ row: Row, at index: Int, showing shown: [ColumnID]?) -> Row {
    let nulls = base.schema.nullSpellings
    let empty = columns.filter { column, type in
      shown?.contains(column) ?? true && row.withSpelledValue(column.index, nulls: nulls) { !type.isFilled($0.value) }
    }
    guard !empty.isEmpty, let values = screenRows.row(at: index, showing: columns.map(\.id), of: self) else {
      return row
    }
    let places = Set(empty.map(\.id.index))
    let width = max(row.count, (places.max() ?? 0) + 1)
    var filled = Row(number: row.number, cells: (0..<width).map { places.contains($0) ? values[$0] : row[$0] })
    filled.details = row.details
    filled.forms = row.forms
    filled.change = row.change
    for place in places {
      filled.details[place] = values.details[place]
      if place < filled.forms.count, let form = values.forms[ifPresent: place] { filled.forms[place] = form }
    }
    return filled
  }

  private static func held(
    _ column: ColumnID, of type: ValueType, in rows: Relation, budget: MemoryBudget, _ work: WorkHandle
  ) throws -> HeldColumns {
    let held = try HeldColumns([column], of: rows.table, budget: budget, work) { block, row, column, _ in
      block.borrowedCell(row, column.index)
    }
    let nulls = rows.table.schema.nullSpellings
    var above: UInt32?
    func fill(_ row: Int) {
      let value = held.dictionary[held.codes[row]].value
      if type.isFilled((nulls?.value(of: value) ?? value).trimmed) { above = held.codes[row] }
      if let above { held.codes[row] = above }
    }
    if let order = rows.order {
      for row in order.contents { fill(Int(row)) }
    } else {
      rows.kept?.forEachMember(fill)
    }
    return held
  }
}
