import SheetBase
import SheetTable
import SheetWork

/// Some columns of a table, in any order. Only those are read, and their cells are passed through.
final class NarrowedTable: RoundingTable {
  /// Those of the base, each once.
  let columns: [ColumnID]
  let schema: Schema
  private let base: any Table

  init(_ base: any Table, columns: [ColumnID]) {
    self.base = base
    self.columns = columns
    let whole = base.schema
    var schema = whole
    schema.columns = columns.map { whole[$0] }
    schema.lateColumnCount = 0
    schema.titleRows = []
    schema.foreignColumns = []
    schema.report = nil
    schema.header = whole.header.map { Self.header($0, keeping: columns, merges: whole.headerMerges) }
    schema.headerMerges = whole.headerMerges.flatMap { $0.parts(among: columns) }
    schema.traits.gainsNamedColumns = false
    schema.traits.hasColumnLetters = false
    schema.traits.keyColumns = columns.prefix { $0.index < whole.traits.keyColumns }.count
    let firstTotal = whole.columns.count - whole.traits.totalColumns
    schema.traits.totalColumns = columns.reversed().prefix { $0.index >= firstTotal }.count
    self.schema = schema
  }

  var extent: Extent {
    var extent = base.extent
    extent.columns = columns.count
    extent.footer = extent.footer.map { $0.keeping(columns) }
    return extent
  }

  var design: SheetDesign? {
    guard let whole = base.design else { return nil }
    var design = SheetDesign()
    design.merges = whole.merges.flatMap { $0.parts(among: columns) }
    for (index, column) in columns.enumerated() {
      design.widths[ColumnID(index)] = whole.widths[column]
      design.numberFormats[ColumnID(index)] = whole.numberFormats[column]
    }
    return design
  }

  var facts: [Fact] { base.facts }

  var revision: Int { base.revision }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    let rounded = try base.roundedColumns(work)
    return Set(schema.columnIDs.filter { rounded.contains(columns[$0.index]) })
  }

  func advance(for request: ScanRequest?) -> Bool { base.advance(for: request.map(passedOn)) }

  func span(from start: Int) -> Range<Int> { base.span(from: start) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let request = request ?? ScanRequest(columns: nil)
    guard try base.load(rows, into: block, for: passedOn(request)) else { return false }
    var kept = [ColumnID?](repeating: nil, count: columns.count)
    for own in wanted(request.columns) { kept[own.index] = columns[own.index] }
    block.keepColumns(kept)
    return true
  }

  func row(at index: Int) -> Row? { base.row(at: index, showing: columns.sorted())?.keeping(columns) }

  func row(at index: Int, showing shown: [ColumnID]) -> Row? {
    base.row(at: index, showing: wanted(shown).map { columns[$0.index] }.sorted())?.keeping(columns)
  }

  func index(ofNumber number: Int) -> Int { base.index(ofNumber: number) }

  private func wanted(_ named: [ColumnID]?) -> [ColumnID] {
    named?.filter { $0.index < columns.count } ?? schema.columnIDs
  }

  private func passedOn(_ request: ScanRequest) -> ScanRequest {
    let bounds = request.bounds.map { ScanRequest.Bounds(column: columns[$0.column.index], keys: $0.keys) }
    return request.passedOn(
      columns: wanted(request.columns).map { columns[$0.index] }, prefilter: request.prefilter, bounds: bounds)
  }

  /// The name of a group goes over the first column of each part that is left of it.
  private static func header(_ row: Row, keeping columns: [ColumnID], merges: [CellRange]) -> Row {
    var sources = columns
    for merge in merges where merge.first.number == row.number {
      for run in merge.runs(among: columns) {
        for index in run { sources[index] = index == run.lowerBound ? merge.first.column : merge.last.column }
      }
    }
    return row.keeping(sources)
  }
}

extension CellRange {
  /// The places in `kept` of its columns, as runs of neighbours.
  fileprivate func runs(among kept: [ColumnID]) -> [ClosedRange<Int>] {
    let places = kept.indices.split { !columns.contains(kept[$0].index) }
    return places.map { $0.lowerBound...$0.upperBound - 1 }
  }

  fileprivate func parts(among kept: [ColumnID]) -> [CellRange] {
    runs(among: kept).map { CellRange(numbers: numbers, columns: $0) }.filter { !$0.isSingleCell }
  }
}

extension Row {
  fileprivate func keeping(_ columns: [ColumnID]) -> Row {
    var row = Row(number: number, cells: columns.map { self[$0.index] })
    for (index, column) in columns.enumerated() { row.details[index] = details[column.index] }
    if !forms.isEmpty { row.forms = columns.map { forms[ifPresent: $0.index] ?? CellForm(.absent, depth: 0) } }
    row.change = change?.keeping(columns)
    return row
  }
}

extension RowChange {
  /// For a row that has only `columns`. Nil stands for one that the changed row lacks.
  package func keeping(_ columns: [ColumnID?]) -> RowChange {
    var change = RowChange(kinds: kinds, oldNumber: oldNumber)
    for case (let index, let column?) in columns.enumerated() {
      change.oldCells[index] = oldCells[column.index]
      change.newValues[index] = newValues[column.index]
      change.formulas[index] = formulas[column.index]
    }
    return change
  }
}
