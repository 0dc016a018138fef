import SheetBase
import SheetColumns
import SheetPlatform
import SheetTable

/// The rows of a Parquet file. All are known at once, and only the pages that are asked for are decoded.
final class ParquetTable: Table {
  /// What one block should hold at most, so that it stays in the processor's cache.
  private static let blockCells: Int = 1 << 17
  private static let blockBytes: Int = 4 << 20
  private static let blockRows: Int = 1 << 14

  let schema: Schema
  private let file: ParquetFile
  private let recentPages: Locked<RecentPages> = Locked(RecentPages())
  /// The first damage that has been met.
  private let failure: Locked<Failure?> = Locked(nil)

  init(_ file: ParquetFile, options: ReadingOptions, compression: String?) throws {
    self.file = file
    schema = try Schema(of: file, options: options, compression: compression)
  }

  var extent: Extent {
    var extent = Extent(rows: file.rowCount, columns: schema.columns.count, phase: .done)
    extent.progress = 1
    extent.failure = failure.current
    return extent
  }

  var facts: [Fact] { FileFacts(file: file).all }

  func index(ofNumber number: Int) -> Int { number.clamped(1, file.rowCount + 1) - 1 }

  func span(from start: Int) -> Range<Int> {
    let index = file.group(ofRow: start)
    let group = file.footer.rowGroups[index]
    let rowsByBytes = Self.blockBytes / (group.unpackedSize / group.rowCount + 1)
    let length = min(Self.blockCells / file.leaves.count, rowsByBytes).clamped(1, Self.blockRows)
    let end = start - (start - file.groupStarts[index]) % length + length
    return start..<min(end, file.groupStarts[index + 1])
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    guard try !(request?.bounds ?? []).contains(where: { try excludes($0, from: rows) }) else { return false }
    try fill(block, rows: rows, columns: request?.columns ?? schema.columnIDs)
    return true
  }

  func row(at index: Int) -> Row? { row(at: index, showing: schema.columnIDs) }

  func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    guard (0..<file.rowCount).contains(index) else { return nil }
    let block = Block()
    do {
      let pages = try fill(block, rows: index..<index + 1, columns: columns.withoutRepeats())
      recentPages.with { $0.keep(pages) }
      let size = columns.reduce(0) { $0 + block.cell(0, $1.index).count }
      guard size <= Limit.rowBytes else { throw Limit.rowTooLong(row: index + 1) }
      return block.styledRow(showing: columns, of: schema)
    } catch {
      note(error as? Failure)
      return nil
    }
  }

  /// Returns the pages that it has used.
  @discardableResult private func fill(_ block: Block, rows: Range<Int>, columns: [ColumnID]) throws -> [Page] {
    var loader = try BlockLoader(file, rows: rows, columns: columns)
    try loader.fill(block)
    note(loader.failure.map { Failure("\($0); those cells show \(BlockLoader.damageMark)") })
    return loader.decodedPages
  }

  private func note(_ damage: Failure?) {
    if let damage { failure.with { $0 = $0 ?? damage } }
  }

  private func excludes(_ bounds: ScanRequest.Bounds, from rows: Range<Int>) throws -> Bool {
    guard let column = file.columns[ifPresent: bounds.column.index] else { return false }
    let ranges = ValueRanges(of: column, in: file, readAs: schema[bounds.column].type)
    return try ranges?.excludes(bounds.keys, from: rows) ?? false
  }
}
