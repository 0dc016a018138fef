import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// Says which cells of two rows differ: by their spelling between two texts, and else by their values.
struct RowComparer: Sendable {
  let columns: ColumnMatch
  let tolerance: Tolerance?
  /// One for each of the shared columns.
  private(set) var readings: [Sides<CellReading>] = []
  private var types: Sides<ColumnTypes>
  /// By new column, its place among the shared ones.
  private var offsets: [Int?]

  init(_ tables: Sides<any Table>, columns: ColumnMatch, tolerance: Tolerance?, _ work: WorkHandle) throws {
    self.columns = columns
    self.tolerance = tolerance
    types = tables.map(ColumnTypes.init)
    offsets = [Int?](repeating: nil, count: columns.widths.new)
    if !isBySpelling || tolerance != nil {
      types = try types.map { given in
        var settled = given
        try settled.settle(given.schema.columnIDs.filter { given.guess($0).basis == .ambiguous }, work)
        return settled
      }
    }
    readings = columns.shared.map(readings(of:))
    for (offset, pair) in columns.shared.enumerated() { offsets[pair.new.index] = offset }
  }

  var isBySpelling: Bool { types.old.schema.isOfText && types.new.schema.isOfText }
  var areBothTyped: Bool { types.old.schema.traits.isTyped && types.new.schema.traits.isTyped }

  func readings(of pair: Comparison.ColumnPair) -> Sides<CellReading> {
    let guesses = Sides(old: types.old.guess(pair.old), new: types.new.guess(pair.new))
    let schemas = types.map(\.schema)
    let workbookCount = [schemas.old, schemas.new].count(where: \.isOfWorkbook)
    var shared = CellReading(type: .text)
    shared.isBySpelling = isBySpelling
    shared.tellsNullFromEmpty = areBothTyped
    shared.isRounded = workbookCount == 1
    if !areBothTyped, workbookCount < 2 {
      shared.nullSpellings = [schemas.old, schemas.new].compactMap(\.nullSpellings)
    }
    let units = guesses.map(\.type.unit)
    let areTexts = guesses.old.type.kind == .text && guesses.new.type.kind == .text
    shared.keepsUnit = areTexts || (units.old != .none && units.new != .none) || workbookCount == 2
    func reading(_ own: TypeGuess, beside other: TypeGuess) -> CellReading {
      var reading = shared
      reading.type = own.type
      guard own.type.kind == .text, own.exampleOfCode == nil, own.rules.kind == nil else { return reading }
      // A sheet's columns often mix labels and numbers.
      let hasLooseNumbers = areTexts && workbookCount > 0 && other.exampleOfCode == nil && other.rules.kind == nil
      reading.type = hasLooseNumbers ? .number : other.type.plain
      reading.type.spelling.mayHaveCodes = true
      return reading
    }
    return Sides(old: reading(guesses.old, beside: guesses.new), new: reading(guesses.new, beside: guesses.old))
  }

  /// Nil where the shared cells are the same.
  func change(from before: LocatedRow?, to after: LocatedRow?) -> RowChange? {
    guard let before, let after else {
      return RowChange(kinds: after == nil ? .deleted : .inserted, oldNumber: before?.number)
    }
    var change = RowChange(kinds: .updated, oldNumber: before.number)
    forEachDifference(from: before, to: after, space: Sides(old: Buffer(), new: Buffer())) { column, cells in
      change.note(cells, in: column)
    }
    return change.oldCells.isEmpty ? nil : change
  }

  /// `body` is given the new column.
  func forEachDifference(
    from before: LocatedRow, to after: LocatedRow, space: Sides<Buffer<UInt8>>,
    _ body: (Int, Sides<ComparedCell>) -> Void
  ) {
    func compare(old: Int, new: Int) {
      guard let offset = offsets[new] else { return }
      let cells = Sides(old: before.cell(old), new: after.cell(new))
      let reading = readings[offset]
      let meaning = reading.old.meaning(of: cells.old, space: space.old)
      guard !meaning.equals(reading.new.meaning(of: cells.new, space: space.new)) else { return }
      if !isWithinTolerance(cells, reading) { body(new, cells) }
    }
    // Only the cells that either row has, since a long row elsewhere may have made the columns many.
    for case (let new, let old?) in columns.oldColumns.prefix(after.width).enumerated() { compare(old: old, new: new) }
    for case (let old, let new?) in columns.newColumns.prefix(before.width).enumerated() where new >= after.width {
      compare(old: old, new: new)
    }
  }

  private func isWithinTolerance(_ cells: Sides<ComparedCell>, _ reading: Sides<CellReading>) -> Bool {
    guard let tolerance, let old = reading.old.number(of: cells.old), let new = reading.new.number(of: cells.new),
      reading.old.unit(of: old, in: cells.old) == reading.new.unit(of: new, in: cells.new)
    else { return false }
    return tolerance.covers(old: old.approximate, new: new.approximate) {
      Sides(old: old.exact(from: cells.old.value.trimmed), new: new.exact(from: cells.new.value.trimmed))
    }
  }
}

extension RowChange {
  /// Where the two look alike, it tells what lies behind them.
  mutating func note(_ cells: Sides<ComparedCell>, in column: Int) {
    guard cells.old.text.equals(cells.new.text) else {
      oldCells[column] = cells.old.text.string
      return
    }
    let behind = cells.map { $0.isNull ? "null" : ($0.value.isEmpty ? "\"\"" : $0.value.string) }
    oldCells[column] = behind.old
    newValues[column] = behind.new
  }
}

extension Schema {
  var isOfWorkbook: Bool { traits.hasColumnLetters && traits.hasStoredValues }
  var isUnion: Bool { origin.format == "concat" && columns.first?.name == "file" }
  fileprivate var isOfText: Bool { ["csv", "concat"].contains(origin.format) && !traits.isTyped }
}
