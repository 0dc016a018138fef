import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// A table with more columns, which are computed for just the rows that are asked for.
package final class ComputedTable: Table {
  /// Short rows are padded to reach the added columns, so a span of a wide text has to be cut.
  private static var mostPaddedCells: Int { 1 << 20 }

  package let base: any Table
  private let added: AddedColumns
  private let operands: Operands
  private let widened: Locked<Schema>
  /// Kept once the base has been read, and its design is final.
  private let finalDesign: Locked<SheetDesign?> = Locked(nil)
  private let isBaseTyped: Bool
  /// The rows that the base gains past it are left out, since the windows have not seen them.
  private let rowLimit: Int

  /// Reads the base only to find a column that may come late, or a type that its sample leaves open.
  package convenience init(
    _ base: any Table, adding definitions: [ColumnDefinition], matching: TextPattern.Options, _ work: WorkHandle
  ) throws {
    let added = try LateColumns.finding(in: base, work: work) { try AddedColumns(definitions, to: base.schema) }
    try self.init(ColumnTypes(base), adding: added, rowLimit: .max, matching: matching, work)
  }

  /// `types` are those of the base.
  init(
    _ types: ColumnTypes, adding added: AddedColumns, rowLimit: Int, matching: TextPattern.Options, _ work: WorkHandle
  )
    throws
  {
    base = types.table
    self.added = added
    self.rowLimit = rowLimit
    operands = try Operands(of: added, known: types, matching: matching, work)
    widened = Locked(added.inserted.widened(base.schema, with: operands.computation.columns))
    isBaseTyped = base.schema.traits.isTyped
  }

  /// Only before anyone else has the table.
  func setStyle(_ style: FigureStyle?, of column: ColumnID) { widened.with { $0.columns[column.index].style = style } }

  package var definitions: [ColumnDefinition] { added.definitions }

  package var addedColumns: [ColumnID] { added.places.map(ColumnID.init) }

  /// Whether the column is one that it adds, by an expression that is a test.
  package func isTest(_ column: ColumnID) -> Bool {
    added.expressions[ifPresent: column.index - added.places.lowerBound]?.isTest ?? false
  }

  /// How the operands were read, and which could not be, in the rows that have been computed so far.
  package var notices: [Notice] { operands.notices }

  /// An operand may turn out to need another reading.
  package var revision: Int { operands.revision + base.revision }

  package var schema: Schema {
    let baseSchema = base.schema
    return widened.with { schema in
      if schema.columns.count < baseSchema.columns.count + added.places.count {
        schema = added.inserted.widened(baseSchema, with: Array(schema.columns[added.places]))
      }
      return schema
    }
  }

  package var extent: Extent {
    var extent = added.inserted.widened(base.extent)
    extent.rows = min(extent.rows, rowLimit)
    extent.settledRows = min(extent.settledRows, rowLimit)
    extent.notices += notices
    return extent
  }

  package var design: SheetDesign? {
    if let design = finalDesign.current { return design }
    let isFinal = base.extent.phase == .done
    let design = base.design.map(added.inserted.widened)
    if isFinal { finalDesign.with { $0 = design } }
    return design
  }

  package var facts: [Fact] { base.facts }

  package func index(ofNumber number: Int) -> Int { min(base.index(ofNumber: number), rowLimit) }

  package func advance(for request: ScanRequest?) -> Bool { base.advance(for: request.map(passedOn)) }

  package func span(from start: Int) -> Range<Int> {
    let span = base.span(from: start)
    guard !isBaseTyped else { return span }
    return span.prefix(max(1, Self.mostPaddedCells / max(1, added.places.upperBound)))
  }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let baseRequest = request.map(passedOn)
    let needed = added.needs(of: request?.columns).added
    let lastWanted = request?.columns.map { $0.last?.index ?? 0 } ?? .max
    while true {
      guard try base.load(rows, into: block, for: baseRequest) else { return false }
      guard lastWanted >= added.places.lowerBound else { return true }
      block.preferVectors(for: baseRequest?.columns, width: added.places.lowerBound)
      let computation = operands.computation
      let misfits = try computation.widen(block, needed: needed)
      guard try !operands.reconsider(misfits.doubtedColumns, after: computation) else { continue }
      computation.ledger.enter(misfits, of: block, types: computation.types)
      for (index, change) in block.updates where block.rows.contains(index) {
        block.updates[index] = widened(change, of: block.row(index - block.firstRow))
      }
      return true
    }
  }

  package func row(at index: Int) -> Row? {
    base.row(at: index).map { widened($0, at: index, needed: added.needs(of: nil).added) }
  }

  package func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    let needs = added.needs(of: columns)
    return base.row(at: index, showing: needs.base ?? []).map { widened($0, at: index, needed: needs.added) }
  }

  private func passedOn(_ request: ScanRequest) -> ScanRequest {
    let needs = added.needs(of: request.columns)
    // What is looked for may be in a computed cell and nowhere in the file.
    let prefilter = needs.added.contains(true) ? nil : request.prefilter
    return request.passedOn(columns: needs.base, prefilter: prefilter, bounds: added.inserted.passedOn(request.bounds))
  }

  private func widened(_ row: Row, at index: Int, needed: [Bool]) -> Row {
    let schema = schema
    let cells = operands.cells(of: row, at: index, needed: needed, schema: schema)
    var wide = added.inserted.widened(row, with: cells.map(\.shown))
    for (offset, place) in added.places.enumerated() {
      let column = schema.columns[place]
      let kind = column.holdsStrings ? .text : column.type.kind
      if !wide.forms.isEmpty { wide.forms[place] = CellForm(wide[place].isEmpty ? .null : CellForm.Kind(kind)) }
      if schema.traits.hasStoredValues { wide.details[place] = CellDetail(of: column.type.kind) }
      if let value = cells[ifPresent: offset]?.value, value != wide[place] {
        wide.details[place, default: CellDetail()].stored = value
      }
    }
    wide.change = row.change.map { widened($0, of: wide) }
    return wide
  }

  /// In a comparison, a computed cell has changed where the row's old cells give another value.
  /// What a window was in the old table is not known.
  private func widened(_ change: RowChange, of row: Row) -> RowChange {
    guard !change.oldCells.isEmpty, added.expressions.allSatisfy(\.windows.isEmpty) else { return change }
    let baseColumns = 0..<added.places.lowerBound
    var old = Row(number: row.number, cells: baseColumns.map { change.oldCells[$0] ?? row[$0] })
    old.details = row.details.filter { change.oldCells[$0.key] == nil }
    let oldCells = operands.cells(of: old, at: nil, needed: added.needs(of: nil).added, schema: schema)
    var change = change
    for (place, old) in zip(added.places, oldCells) where old.value != row.value(place) {
      change.oldCells[place] = old.shown
    }
    return change
  }
}

extension CellForm.Kind {
  fileprivate init(_ kind: ValueType.Kind) {
    switch kind {
    case .number: self = .number
    case .boolean: self = .boolean
    case .date, .text: self = .text
    }
  }
}

extension CellDetail {
  /// Aligned as a spreadsheet aligns such a value.
  package init(of kind: ValueType.Kind) {
    self.init()
    switch kind {
    case .number, .date: alignment = .right
    case .boolean: alignment = .center
    case .text: alignment = .left
    }
  }
}
