import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// The runs of a projection's positions that share a value in one column.
package struct Sections: Sendable {
  package let column: ColumnID
  /// The position at which each starts, and then the count of all.
  let starts: [Int]
  /// A hash of each one's value, by which it is known again after a sort or a reload.
  package let identities: [UInt64]
  package var sums: SectionSums?

  package var count: Int { identities.count }

  package func positions(_ section: Int) -> Range<Int> { starts[section]..<starts[section + 1] }

  package func section(at position: Int) -> Int { (0..<count).firstIndex { starts[$0 + 1] > position } }

  package static func identity(of value: String) -> UInt64 {
    let buffer = Buffer<UInt8>()
    buffer.append(value.canonical)
    return withExtendedLifetime(buffer) { buffer.contents.hash() }
  }
}

/// The sums of the number columns in each section.
package struct SectionSums: Sendable {
  /// A section of no more rows is added up when it is drawn, so that a million small ones cost no memory.
  private static let smallSection: Int = 8

  private let types: ColumnTypes
  private let places: [ColumnID: Int]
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
    places = Dictionary(uniqueKeysWithValues: typed.enumerated().map { ($1.column, $0) })
    large = RowSet((0..<sections.count).lazy.filter { sections.positions($0).count > Self.smallSection })
    guard !typed.isEmpty, let last = order.contents.max() else { return }
    let count = large.count * typed.count
    try MemoryBudget(for: "summing these sections").take(count * 160 * Machine.cores + Int(last) * 4)
    // For each row: which large section it is in, or that it is in a small one, or in none.
    let (small, absent) = (UInt32.max - 1, UInt32.max)
    let homes = Buffer(repeating: absent, count: Int(last) + 1)
    for section in 0..<sections.count {
      let home = large.contains(section) ? UInt32(large.rank(section)) : small
      for row in order.contents[sections.positions(section)] where excluded?.contains(Int(row)) != true {
        homes[Int(row)] = home
      }
    }
    var scan = Scan(table, columns: typed.map(\.column), work)
    scan.rows = 0..<homes.count
    scan.wants = { homes.contents[$0].contains { $0 != absent } }
    let parts = try scan.reduce {
      (sums: [ExactSum](repeating: ExactSum(), count: count), misfits: Misfits())
    } visit: {
      state, block in
      for (place, (column, type)) in typed.enumerated() {
        block.forEachCell(in: column.index, usesValues: true) { row, cell in
          let home = homes[block.firstRow + row]
          guard home != absent else { return }
          let text = cell.trimmed
          guard let number = type.number(text) else { return state.misfits.note(text, in: column) }
          if home != small { state.sums[Int(home) * typed.count + place].add(number, from: text) }
        }
      }
    }
    sums = [ExactSum](repeating: ExactSum(), count: count)
    for part in parts {
      misfits.add(part.misfits)
      for index in sums.indices { sums[index].add(part.sums[index]) }
    }
  }

  /// Nil for a column that is not summed, or has no number there. `rows` gives the section's rows with their indexes.
  package func sum(section: Int, column: ColumnID, rows: () -> [(index: Int, row: Row)]) -> BigDecimal? {
    guard let place = places[column] else { return nil }
    var sum = large.contains(section) ? sums[large.rank(section) * places.count + place] : ExactSum()
    for (index, row) in large.contains(section) ? [] : rows() where excluded?.contains(index) != true {
      row.withValue(column.index) { text in
        if let number = types[column].number(text.trimmed) { sum.add(number, from: text.trimmed) }
      }
    }
    return sum.count > 0 ? sum.total : nil
  }
}
