import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// Pairs the rows that were left without a partner where they are mostly alike, so that an edited row is an update.
struct AlikeRows {
  /// The rows of one table that have no partner, with a hash of each cell.
  private struct Leftovers {
    let rows: [Int]
    /// Zero for an empty cell. The lowest bit is set for one that starts with a letter.
    let hashes: Buffer<UInt32>
    /// Under a tolerance, each cell's number, or NaN.
    let numbers: Buffer<Double>
    var isTaken: [Bool]
  }

  private static let mostColumns: Int = 128
  /// So many columns are tried for values that only one row of each table has.
  private static let mostColumnsIndexed: Int = 32
  /// How many rows may have been inserted or deleted between two that were edited.
  private static let reach: Int = 8
  private static let half: Double = 0.5

  private let width: Int
  private let tolerance: Tolerance?
  /// On a sheet, a row with the same label is the same row, however many of its figures have changed.
  private let trustsLabels: Bool
  private var old: Leftovers
  private var new: Leftovers
  private var pairs: [Sides<Int>] = []

  /// With `isStrict`, half of the cells are not enough even for rows in the same place.
  static func pair(
    in pairing: inout Pairing, of tables: Sides<any Table>, by comparer: RowComparer, isStrict: Bool, _ work: WorkHandle
  ) throws {
    guard pairing.news.contains(where: { $0 < 0 }), pairing.olds.contains(where: { $0 < 0 }) else { return }
    var alike = try AlikeRows(pairing, tables, comparer, work)
    for column in 0..<min(alike.width, mostColumnsIndexed) {
      try work.check()
      alike.pairByUniqueValues(in: column)
    }
    pairing.add(alike.takePairs())
    try alike.pairNeighbours(in: pairing, least: isStrict ? half.nextUp : half, work)
    pairing.add(alike.takePairs())
  }

  private init(_ pairing: Pairing, _ tables: Sides<any Table>, _ comparer: RowComparer, _ work: WorkHandle) throws {
    let columns = Array(zip(comparer.columns.shared, comparer.readings).prefix(Self.mostColumns))
    width = columns.count
    tolerance = comparer.tolerance
    trustsLabels = tables.old.schema.isOfWorkbook && tables.new.schema.isOfWorkbook
    let budget = MemoryBudget(for: "this comparison")
    func leftovers(of table: any Table, partners: [Int32], columns: [RowHashes.ReadColumn]) throws -> Leftovers {
      let rows = partners.indices.filter { partners[$0] < 0 }
      let cellCount = rows.count * columns.count
      let numberCount = comparer.tolerance == nil ? 0 : cellCount
      try budget.take(cellCount * MemoryLayout<UInt32>.stride + numberCount * MemoryLayout<Double>.stride)
      let hashes = Buffer<UInt32>(repeating: 0, count: cellCount)
      let numbers = Buffer<Double>(repeating: .nan, count: numberCount)
      let wanted = RowSet(rows)
      try Scan(table, columns: nil, only: wanted, work).forEachBlock { block in
        block.nullSpellings = nil
        let space = Buffer<UInt8>()
        block.forEachRow(in: wanted) { row in
          let start = wanted.rank(block.firstRow + row) * columns.count
          for (offset, column) in columns.enumerated() {
            let cell = LocatedRow(block: block, row: row).cell(column.id.index)
            let meaning = column.reading.meaning(of: cell, space: space)
            guard let first = cell.text.trimmed.first, !meaning.isEmpty else { continue }
            let number = numberCount > 0 ? column.reading.number(of: cell) : nil
            if let number { numbers[start + offset] = number.approximate }
            let isLabel = first.isLetter || !first.isASCII
            hashes[start + offset] = UInt32(truncatingIfNeeded: meaning.hash() &<< 2) | 2 | (isLabel ? 1 : 0)
          }
        }
      }
      return Leftovers(rows: rows, hashes: hashes, numbers: numbers, isTaken: rows.map { _ in false })
    }
    old = try leftovers(of: tables.old, partners: pairing.news, columns: columns.map { ($0.old, $1.old) })
    new = try leftovers(of: tables.new, partners: pairing.olds, columns: columns.map { ($0.new, $1.new) })
  }

  private mutating func takePairs() -> [Sides<Int>] {
    defer { pairs = [] }
    return pairs
  }

  private mutating func pair(_ before: Int, _ after: Int) {
    old.isTaken[before] = true
    new.isTaken[after] = true
    pairs.append(Sides(old: old.rows[before], new: new.rows[after]))
  }

  /// The share of the cells, of those that either has filled, in which the two agree.
  private func likeness(_ before: Int, _ after: Int) -> Double {
    var filled = 0
    var same = 0
    var hasSameLabel = false
    for offset in 0..<width {
      let places = Sides(old: before * width + offset, new: after * width + offset)
      let hash = old.hashes[places.old]
      guard hash != 0 || new.hashes[places.new] != 0 else { continue }
      let isSame = hash | 1 == new.hashes[places.new] | 1 || isWithinTolerance(places)
      if filled == 0 { hasSameLabel = trustsLabels && isSame && hash & 1 == 1 }
      filled += 1
      if isSame { same += 1 }
    }
    let share = Double(same) / Double(max(1, filled))
    return hasSameLabel ? max(share, Self.half) : share
  }

  private func isWithinTolerance(_ places: Sides<Int>) -> Bool {
    guard let tolerance else { return false }
    let before = old.numbers[places.old]
    return abs(new.numbers[places.new] - before) <= tolerance.limit(around: before)
  }

  /// These are found wherever they have moved.
  private mutating func pairByUniqueValues(in column: Int) {
    let freeOlds = old.rows.indices.filter { !old.isTaken[$0] && old.hashes[$0 * width + column] != 0 }
    let table = HashTable(expecting: freeOlds.count)
    func find(_ hash: UInt32) -> (found: HashTable.Found, spread: UInt64) {
      let spread = UInt64(hash | 1) &* .goldenRatio
      return (table.finder.find(spread) { [old, width] in old.hashes[$0 * width + column] | 1 == hash | 1 }, spread)
    }
    // For each old row: how many rows of both tables have its value, and the last new one that has.
    var holders = [(count: Int32, new: Int32)](repeating: (1, -1), count: old.rows.count)
    for before in freeOlds {
      let (found, spread) = find(old.hashes[before * width + column])
      if let first = found.entry { holders[first].count += 1 } else { table.put(before, hash: spread, at: found) }
    }
    for after in new.rows.indices where !new.isTaken[after] {
      guard let before = find(new.hashes[after * width + column]).found.entry else { continue }
      holders[before] = (holders[before].count &+ 1, Int32(after))
    }
    for before in freeOlds where holders[before].count == 2 && holders[before].new >= 0 {
      let after = Int(holders[before].new)
      if likeness(before, after) > Self.half { pair(before, after) }
    }
  }

  /// Those that lie between the same two rows which have stayed, in their order.
  private mutating func pairNeighbours(in pairing: Pairing, least: Double, _ work: WorkHandle) throws {
    var olds = old.rows.indices.filter { !old.isTaken[$0] }[...]
    var news = new.rows.indices.filter { !new.isTaken[$0] }[...]
    let stayed = pairing.olds.indices.lazy.filter(pairing.hasStayed).map { Sides(old: Int(pairing.olds[$0]), new: $0) }
    func pairGap(before end: Sides<Int>) throws {
      let gap = Sides(old: olds.prefix { old.rows[$0] < end.old }, new: news.prefix { new.rows[$0] < end.new })
      olds = olds.dropFirst(gap.old.count)
      news = news.dropFirst(gap.new.count)
      if !gap.old.isEmpty, !gap.new.isEmpty { try pair(within: gap, least: least, work) }
    }
    for end in stayed { try pairGap(before: end) }
    try pairGap(before: Sides(old: .max, new: .max))
  }

  private mutating func pair(within gap: Sides<ArraySlice<Int>>, least: Double, _ work: WorkHandle) throws {
    var olds = gap.old
    var misses = 0
    for index in gap.new.indices {
      try work.check()
      let after = gap.new[index]
      // A run of rows may have been inserted, or may have replaced as many others.
      let near =
        Array(olds.indices.prefix(Self.reach)) + olds.indices.dropFirst(max(misses, Self.reach)).prefix(Self.reach)
      let scores = near.map { likeness(olds[$0], after) }
      misses += 1
      guard let best = scores.max(), best >= least, let place = scores.firstIndex(of: best) else { continue }
      let before = olds[near[place]]
      guard !gap.new[index...].dropFirst().prefix(Self.reach).contains(where: { likeness(before, $0) > best }) else {
        continue
      }
      pair(before, after)
      olds = olds[(near[place] + 1)...]
      misses = 0
    }
  }
}
