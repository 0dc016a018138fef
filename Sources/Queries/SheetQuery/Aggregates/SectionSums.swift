import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// The sums of the number columns in each section.
package struct SectionSums: Sendable {
  /// A section of no more rows is added up when it is drawn, so that a million small ones cost no memory.
  private static let smallSection: Int = 8
  private static let bytesPerSum: Int = 160
  /// A row's *home* is the rank of its section among the large ones, or else one of these.
  private static var inSmallSection: UInt32 { .max - 1 }
  private static var inNoSection: UInt32 { .max }

  private let types: ColumnTypes
  /// Each summed column's offset among a section's sums.
  private let offsets: [ColumnID: Int]
  private let excluded: RowSet?
  /// The large sections, and for each a sum for each column.
  private let large: RowSet
  private var sums: [ExactSum] = []

  init(
    _ sections: Sections, order: Buffer<UInt32>, table: any Table, columns: [ColumnID], types: ColumnTypes,
    excluded: RowSet?, _ work: WorkHandle, misfits: inout Misfits
  ) throws {
    let typed = columns.map { (column: $0, type: types[$0]) }.filter { $0.type.kind == .number }
    self.types = types
    self.excluded = excluded
    offsets = Dictionary(uniqueKeysWithValues: typed.enumerated().map { ($1.column, $0) })
    large = RowSet((0..<sections.count).lazy.filter { sections.positions($0).count > Self.smallSection })
    guard !typed.isEmpty, let last = order.contents.max() else { return }
    let count = large.count * typed.count
    let homeBytes = Int(last) * MemoryLayout<UInt32>.stride
    try MemoryBudget(for: "summing these sections").take(count * Self.bytesPerSum * Machine.cores + homeBytes)
    let homes = homes(ofRows: Int(last) + 1, in: sections, order: order)
    var scan = Scan(table, columns: typed.map(\.column), work)
    scan.rows = 0..<homes.count
    scan.wants = { homes.contents[$0].contains { $0 != Self.inNoSection } }
    let parts = try scan.reduce {
      (sums: [ExactSum](repeating: ExactSum(), count: count), misfits: Misfits())
    } visit: { state, block in
      for (offset, (column, type)) in typed.enumerated() {
        block.forEachCell(in: column.index, usesValues: true) { row, cell in
          let home = homes[block.firstRow + row]
          guard home != Self.inNoSection else { return }
          let text = cell.trimmed
          guard let number = type.number(text) else { return state.misfits.note(text, in: column) }
          if home != Self.inSmallSection { state.sums[Int(home) * typed.count + offset].add(number, from: text) }
        }
      }
    }
    sums = [ExactSum](repeating: ExactSum(), count: count)
    for part in parts {
      misfits.add(part.misfits)
      for index in sums.indices { sums[index].add(part.sums[index]) }
    }
  }

  private func homes(ofRows count: Int, in sections: Sections, order: Buffer<UInt32>) -> Buffer<UInt32> {
    let homes = Buffer(repeating: Self.inNoSection, count: count)
    for section in 0..<sections.count {
      let home = large.contains(section) ? UInt32(large.rank(section)) : Self.inSmallSection
      for row in order.contents[sections.positions(section)] where !isExcluded(Int(row)) { homes[Int(row)] = home }
    }
    return homes
  }

  @inline(__always) private func isExcluded(_ row: Int) -> Bool { excluded?.contains(row) ?? false }

  /// Nil for a column that is not summed, or has no number there. `rows` gives the section's rows with their indexes.
  package func sum(section: Int, column: ColumnID, rows: () -> [(index: Int, row: Row)]) -> BigDecimal? {
    guard let offset = offsets[column] else { return nil }
    let sum = large.contains(section) ? sums[large.rank(section) * offsets.count + offset] : addUp(column, in: rows())
    return sum.count > 0 ? sum.total : nil
  }

  private func addUp(_ column: ColumnID, in rows: [(index: Int, row: Row)]) -> ExactSum {
    var sum = ExactSum()
    for (index, row) in rows where !isExcluded(index) {
      types.withValue(of: row, in: column) { text in
        if let number = types[column].number(text.trimmed) { sum.add(number, from: text.trimmed) }
      }
    }
    return sum
  }
}
