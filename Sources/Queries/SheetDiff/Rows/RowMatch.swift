import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// Which data rows of two tables that have been read are partners, and which of those differ.
struct RowMatch {
  /// What one pass over a table finds.
  private struct Survey {
    let hashes: RowHashes
    let storedTypes: StoredTypes
    let numbers: [Int]
  }

  /// For the hashes and the pairing.
  private static let bytesPerRow: Int = 36

  let comparer: RowComparer
  let key: [Comparison.ColumnPair]
  private(set) var pairing: Pairing
  /// By new row.
  private(set) var isUpdated: [Bool] = []
  /// Empty unless both are typed.
  let storedTypes: Sides<StoredTypes>
  /// Each row's, where both are sheets.
  let numbers: Sides<[Int]>?

  /// Without a `given` key, one is guessed.
  init(_ tables: Sides<any Table>, key given: [Comparison.ColumnPair], tolerance: Tolerance?, _ work: WorkHandle) throws
  {
    let counts = tables.map(\.extent.rows)
    guard max(counts.old, counts.new) < Int32.max else {
      throw Failure("a comparison takes at most \(Int(Int32.max).grouped) rows")
    }
    let budget = MemoryBudget()
    try budget.take((counts.old + counts.new) * Self.bytesPerRow)
    let spills = budget.isShort
    if spills { try budget.take(-budget.bytes) }
    defer { withExtendedLifetime(budget) {} }
    let areSheets = tables.old.schema.isOfWorkbook && tables.new.schema.isOfWorkbook
    var comparer = try RowComparer(tables, columns: ColumnMatch(tables), tolerance: tolerance, work)
    var keysToTry = [KeyGuess.Candidate(columns: given)]
    if given.isEmpty { keysToTry = KeyGuess.candidates(tables, by: comparer) + keysToTry }
    var surveys: Sides<Survey>
    while true {
      let key = keysToTry[0].columns
      surveys = try Self.survey(
        tables, rows: counts, key: key, by: comparer, wantsNumbers: areSheets, spills: spills, work)
      // A long row late in a file adds columns.
      guard tables.map(\.extent.columns) == comparer.columns.widths else {
        comparer = try RowComparer(tables, columns: ColumnMatch(tables), tolerance: tolerance, work)
        continue
      }
      let hashes = surveys.map(\.hashes)
      pairing = try Pairing(hashes.map(\.keys), trimsEnds: key.isEmpty, work)
      guard keysToTry.count > 1, !keysToTry[0].holds(for: hashes, duplicates: pairing.duplicates) else { break }
      keysToTry.removeFirst()
    }
    // Some formats find damage only when their rows are loaded.
    if let failure = tables.old.extent.failure { throw Failure("in the old table, \(failure)") }
    if let failure = tables.new.extent.failure { throw failure }
    self.comparer = comparer
    key = keysToTry[0].columns
    storedTypes = surveys.map(\.storedTypes)
    numbers = areSheets ? surveys.map(\.numbers) : nil
    // A column that only happens to be unique may itself have been edited.
    if given.isEmpty, !key.contains(where: { ColumnName.suggestsKey(tables.new.schema[$0.new].name) }) {
      try AlikeRows.pair(in: &pairing, of: tables, by: comparer, isStrict: !key.isEmpty, work)
    }
    isUpdated = try Self.updatedRows(of: pairing, hashes: surveys.map(\.hashes.rows))
    if tolerance != nil { try passOverSmallDifferences(in: tables, work) }
  }

  /// `others` are the rows that are no data.
  func alignment(with others: [RowPair]) -> SheetAlignment? {
    guard let numbers else { return nil }
    var rows: [Sides<Int?>] = others.map { Sides(old: $0.old?.number, new: $0.new?.number) }
    rows += zip(pairing.olds, numbers.new).map { Sides(old: numbers.old[ifPresent: Int($0)], new: $1) }
    rows += zip(pairing.news, numbers.old).filter { $0.0 < 0 }.map { Sides(old: $1, new: nil) }
    let pairs = rows.compactMap { row in row.old.flatMap { old in row.new.map { Sides(old: old, new: $0) } } }
    let unpaired = Sides(
      old: rows.filter { $0.new == nil }.compactMap(\.old), new: rows.filter { $0.old == nil }.compactMap(\.new))
    return SheetAlignment(
      rows: AxisMap(pairs: pairs, unpaired: unpaired.map(Set.init)), columns: AxisMap(columnsOf: comparer.columns))
  }

  /// As many of the old hashes as there is room for are held against all the new ones.
  private static func updatedRows(of pairing: Pairing, hashes: Sides<HashColumn>) throws -> [Bool] {
    var isUpdated = [Bool](repeating: false, count: hashes.new.count)
    let length = hashes.old.held == nil ? 4 * HashColumn.pieceLength : hashes.old.count + 1
    for start in stride(from: 0, to: hashes.old.count, by: length) {
      let old = try hashes.old.hashes(of: start..<min(start + length, hashes.old.count))
      try hashes.new.forEachPiece(of: 0..<hashes.new.count) { rows, new in
        for (row, hash) in zip(rows, new) {
          let index = Int(pairing.olds[row]) - start
          if index >= 0, index < old.count { isUpdated[row] = old[index] != hash }
        }
      }
    }
    return isUpdated
  }

  private static func survey(
    _ tables: Sides<any Table>, rows: Sides<Int>, key: [Comparison.ColumnPair], by comparer: RowComparer,
    wantsNumbers: Bool, spills: Bool,
    _ work: WorkHandle
  ) throws -> Sides<Survey> {
    func survey(
      _ table: any Table, rows: Int, side: (Comparison.ColumnPair, Sides<CellReading>) -> RowHashes.ReadColumn
    ) throws -> Survey {
      let types = Locked(StoredTypes())
      let numbers = Buffer<Int>(repeating: 0, count: wantsNumbers ? rows : 0)
      let wantsTypes = comparer.areBothTyped
      let hashes = try RowHashes(
        table, rows: rows, columns: zip(comparer.columns.shared, comparer.readings).map(side),
        key: key.map { side($0, comparer.readings(of: $0)) }, spills: spills, work
      ) { block in
        if wantsNumbers { for row in 0..<block.count { numbers[block.firstRow + row] = block.number(row) } }
        guard wantsTypes else { return }
        let own = StoredTypes(of: block, schema: table.schema)
        types.with { $0.add(own) }
      }
      return Survey(
        hashes: hashes, storedTypes: types.current, numbers: withExtendedLifetime(numbers) { Array(numbers.contents) })
    }
    return Sides(
      old: try survey(tables.old, rows: rows.old) { ($0.old, $1.old) },
      new: try survey(tables.new, rows: rows.new) { ($0.new, $1.new) })
  }

  /// No hash can tell that two numbers are close, so the rows that differ are read again.
  private mutating func passOverSmallDifferences(in tables: Sides<any Table>, _ work: WorkHandle) throws {
    let updated = RowSet(isUpdated.indices.lazy.filter { [isUpdated] in isUpdated[$0] })
    let moved = try MovedRows(of: tables.old, pairing, needsCells: updated.contains, work)
    let parts = try Scan(tables.new, columns: nil, only: updated, work).reduce {
      (cursor: RowCursor(tables.old), close: [Int32]())
    } visit: { [comparer, pairing] state, block in
      block.nullSpellings = nil
      let space = Sides(old: Buffer<UInt8>(), new: Buffer<UInt8>())
      try block.forEachRow(in: updated) { row in
        let index = Int(pairing.olds[block.firstRow + row])
        let before = try moved.row(at: index) ?? state.cursor.row(at: index)
        var differs = false
        comparer.forEachDifference(from: before, to: LocatedRow(block: block, row: row), space: space) { _, _ in
          differs = true
        }
        if !differs { state.close.append(Int32(block.firstRow + row)) }
      }
    }
    for row in parts.map(\.close).joined() { isUpdated[Int(row)] = false }
  }
}
