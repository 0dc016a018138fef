import SheetBase
import SheetTable
import SheetWork

/// A data file under the table's schema, and without its deleted rows.
final class DeltaFileTable: Table {
  let schema: Schema
  private let stored: any Table
  /// For each column, the file's own. A file lacks those that were added after it.
  private let sources: [ColumnID?]
  /// For each column, what its cells are if the file lacks it: nulls, or the members of a struct that is null.
  private let lacking: [CellForm]
  private let rows: KeptRows

  init(_ stored: any Table, fields: [DeltaSchema.Field], rows: KeptRows) {
    let own = stored.schema
    // Delta's names do not depend on case.
    let ids = Dictionary(own.columnIDs.map { (own[$0].path.map { $0.lowercased() }, $0) }) { first, _ in first }
    sources = fields.map { ids[$0.storedPath.map { $0.lowercased() }] }
    let roots = Set(ids.keys.compactMap(\.first))
    lacking = fields.map { roots.contains($0.storedPath[0].lowercased()) ? CellForm(.null) : CellForm(.null, depth: 0) }
    var schema = Schema(origin: own.origin, typed: fields.map(\.column))
    schema.traits = own.traits
    schema.nullSpellings = own.nullSpellings
    schema.notices = own.notices
    self.schema = schema
    self.stored = stored
    self.rows = rows
  }

  var extent: Extent {
    var extent = Extent(rows: rows.count, columns: sources.count, phase: .done)
    extent.progress = 1
    extent.failure = stored.extent.failure
    return extent
  }

  func index(ofNumber number: Int) -> Int { number.clamped(1, rows.count + 1) - 1 }

  func span(from start: Int) -> Range<Int> {
    start..<rows.count(before: stored.span(from: rows.storedIndex(of: start)).upperBound)
  }

  func load(_ wanted: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let columns = (request?.columns ?? schema.columnIDs).withoutRepeats().filter { $0.index < sources.count }
    let range = rows.storedIndex(of: wanted.lowerBound)..<rows.storedIndex(of: wanted.upperBound - 1) + 1
    let own = ScanRequest(columns: columns.compactMap(source), bounds: request?.bounds.compactMap(ownBounds) ?? [])
    let part = block.part(0)
    guard try stored.load(range, into: part, for: own) else { return false }
    block.reset()
    block.firstRow = wanted.lowerBound
    block.firstNumber = wanted.lowerBound + 1
    let kept = range.count == wanted.count ? nil : wanted.map { rows.storedIndex(of: $0) - range.lowerBound }
    for column in columns {
      let source = source(of: column)?.index
      if kept == nil, let source, block.takeVector(source, of: part, as: column) { continue }
      let vector = block.makeVector(for: column, encoding: .text)
      for row in 0..<wanted.count {
        let index = kept?[row] ?? row
        let form = source.map { part.form(index, $0) } ?? lacking[column.index]
        vector.texts.append(source.map { part.cell(index, $0) } ?? .none)
        vector.forms.append(form)
        vector.nulls.append(!form.hasValue)
      }
    }
    block.adoptVectors(count: wanted.count)
    return true
  }

  func row(at index: Int) -> Row? { row(at: index, showing: schema.columnIDs) }

  func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    guard (0..<rows.count).contains(index),
      let own = stored.row(at: rows.storedIndex(of: index), showing: columns.compactMap(source))
    else { return nil }
    var row = Row(number: index + 1, cells: sources.map { $0.map { own[$0.index] } ?? "" })
    row.forms = zip(sources, lacking).map { source, form in source.flatMap { own.forms[ifPresent: $0.index] } ?? form }
    return row
  }

  private func source(of column: ColumnID) -> ColumnID? { sources[ifPresent: column.index] ?? nil }

  private func ownBounds(_ bounds: ScanRequest.Bounds) -> ScanRequest.Bounds? {
    guard let own = source(of: bounds.column), stored.schema[own].type == schema[bounds.column].type else { return nil }
    return ScanRequest.Bounds(column: own, keys: bounds.keys)
  }
}
