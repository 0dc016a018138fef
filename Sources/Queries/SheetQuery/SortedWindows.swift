import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// Serves blocks of a sorted relation, with only the columns that are asked for.
final class SortedWindows: Sendable {
  private struct Dealing: Sendable {
    let columns: [ColumnID]?
    let rows: DealtRows
    let recent: RecentParts<DealtRows.Window> = RecentParts()

    func window(at position: Int) throws -> DealtRows.Window {
      let index = rows.windowIndex(of: position)
      return try recent.part(index) { try rows.window(index) }
    }
  }

  private static let cellsPerSpan: Int = 1 << 16
  private static let longestSpan: Int = 1024
  /// A query may scan twice at once, and each scan has its first rows and the rest.
  private static let mostDealings: Int = 4

  private let relation: Relation
  private let schema: Schema
  private let spanLength: Int
  /// Oldest first.
  private let dealings: Locked<[Dealing]> = Locked([])

  init(of relation: Relation) {
    self.relation = relation
    schema = relation.table.schema
    spanLength = (Self.cellsPerSpan / max(1, schema.columns.count)).clamped(1, Self.longestSpan)
  }

  func span(from start: Int) -> Range<Int> { start..<min(start - start % spanLength + spanLength, relation.count) }

  func load(_ positions: Range<Int>, columns: [ColumnID]?, into block: Block) throws {
    let dealing = try dealings.with { try self.dealing(at: positions.lowerBound, columns: columns, among: &$0) }
    let window = try dealing.window(at: positions.lowerBound)
    RowPacking(columns: columns, of: schema).unpack(positions.map { window[$0] }, into: block)
    withExtendedLifetime(window) {}
    block.firstRow = positions.lowerBound
  }

  /// The first rows are dealt apart, since a sample or a query may want no more.
  private func dealing(at position: Int, columns: [ColumnID]?, among known: inout [Dealing]) throws -> Dealing {
    if let own = known.first(where: { $0.columns == columns && $0.rows.positions.contains(position) }) { return own }
    let firstCount = span(from: min(2 * Self.longestSpan, relation.count - 1)).upperBound
    let isFirst = position < firstCount
    let bytesPerRow = isFirst ? 0 : try dealing(at: 0, columns: columns, among: &known).window(at: 0).bytesPerRow
    let packing = RowPacking(columns: columns, of: schema)
    let rows = try DealtRows(
      isFirst ? 0..<firstCount : firstCount..<relation.count, of: relation, columns: columns, bytesPerRow: bytesPerRow,
      grain: spanLength, WorkHandle(within: Threads.currentWork ?? .unstoppable, reports: false), state: {},
      encode: { _, block, row, output in packing.pack(row, of: block, into: output) })
    let dealing = Dealing(columns: columns, rows: rows)
    known = known.suffix(Self.mostDealings - 1) + [dealing]
    return dealing
  }
}
