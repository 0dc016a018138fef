import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// The sums of the number columns in each section.
package struct SectionSums: Sendable {
  /// What earlier sums have covered.
  private struct Inheritance {
    /// The rows before it have been read.
    var endRow: Int = 0
    /// The sections that were too small to have a sum, and so are summed from their start.
    var newlyLarge: RowSet = RowSet()
  }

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
  private(set) var misfits: Misfits = Misfits()
  /// Just past the last row that was summed.
  private var endRow: Int = 0

  /// `earlier` are the same query's sections before the table grew. What they have summed is not read again.
  init(
    _ sections: Sections, order: Buffer<UInt32>, table: any Table, columns: [ColumnID], types: ColumnTypes,
    excluded: RowSet?, earlier: Sections?, _ work: WorkHandle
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
    sums = [ExactSum](repeating: ExactSum(), count: count)
    let inheritance = earlier.map { inherit(from: $0, for: sections) } ?? Inheritance()
    endRow = Int(last) + 1
    let homes = homes(in: sections, order: order, inheritance: inheritance)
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
          guard let number = type.number(text) else {
            if block.firstRow + row >= inheritance.endRow { state.misfits.note(text, in: column) }
            return
          }
          if home != Self.inSmallSection { state.sums[Int(home) * typed.count + offset].add(number, from: text) }
        }
      }
    }
    for part in parts {
      misfits.add(part.misfits)
      for index in sums.indices { sums[index].add(part.sums[index]) }
    }
  }

  /// Those that are summed, in order.
  package var columns: [ColumnID] { offsets.keys.sorted() }

  /// Takes over the sums of `earlier`, if they are of the same columns, read by the same types.
  private mutating func inherit(from earlier: Sections, for sections: Sections) -> Inheritance {
    guard let known = earlier.sums, earlier.keyNames == sections.keyNames else { return Inheritance() }
    guard known.offsets == offsets, known.excluded == excluded, known.types.agree(with: types) else {
      return Inheritance()
    }
    var knownHomes: [UInt64: Int] = [:]
    known.large.forEachMember { knownHomes[earlier.identities[$0]] = known.large.rank($0) }
    var inheritance = Inheritance(endRow: known.endRow)
    let width = offsets.count
    for home in 0..<large.count {
      let section = large[home]
      guard let knownHome = knownHomes[sections.identities[section]] else {
        inheritance.newlyLarge.append(section)
        continue
      }
      for offset in 0..<width { sums[home * width + offset] = known.sums[knownHome * width + offset] }
    }
    misfits = known.misfits
    return inheritance
  }

  /// A row that need not be read is in no section.
  private func homes(in sections: Sections, order: Buffer<UInt32>, inheritance: Inheritance) -> Buffer<UInt32> {
    let homes = Buffer(repeating: Self.inNoSection, count: endRow)
    for section in 0..<sections.count {
      let home = large.contains(section) ? UInt32(large.rank(section)) : Self.inSmallSection
      let firstRow = inheritance.newlyLarge.contains(section) ? 0 : inheritance.endRow
      for row in order.contents[sections.positions(section)] where row >= firstRow && !isExcluded(Int(row)) {
        homes[Int(row)] = home
      }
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
