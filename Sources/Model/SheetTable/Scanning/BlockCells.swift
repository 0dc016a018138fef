import SheetBase

/// Reading a block. `row` counts from its first row, and `column` is the index of a `ColumnID`.
extension Block {
  /// The text as shown; empty past the row's end.
  @inlinable @inline(__always) package func cell(_ row: Int, _ column: Int) -> Bytes {
    guard _fastPath(!hasVectors) else { return cellOfVector(row, column) }
    let record = record(row)
    let index = Int(records[record]) &+ (hasStoredValues ? column &* 2 : column)
    return index < Int(records[record &+ 1]) ? field(index) : .none
  }

  /// What sorts and sums use: a cell's stored value, else its text; nothing where that spells the empty value.
  @inlinable @inline(__always) package func value(_ row: Int, _ column: Int) -> Bytes {
    let stored = storedValue(row, column)
    return nullSpellings?.value(of: stored) ?? stored
  }

  @inlinable @inline(__always) func storedValue(_ row: Int, _ column: Int) -> Bytes {
    guard mayStoreValues(in: column), column < width(row) else { return cell(row, column) }
    let stored = vector(column)?.storedValues[row] ?? field(Int(records[record(row)]) &+ column &* 2 &+ 1)
    return stored.isEmpty ? cell(row, column) : stored
  }

  /// Whether some cell of the column may have a value besides its text.
  @inlinable @inline(__always) package func mayStoreValues(in column: Int) -> Bool {
    hasVectors ? vector(column)?.storedValues.count ?? 0 > 0 : hasStoredValues
  }

  /// The column as its reader has it, if that is all that there is to know of its values.
  package func exactVector(_ column: Int) -> ColumnVector? {
    nullSpellings == nil && !mayStoreValues(in: column) ? vector(column) : nil
  }

  /// Whether the row has no value there at all, as against an empty text. A short row lacks its last ones.
  package func isNull(_ row: Int, _ column: Int) -> Bool {
    guard hasVectors else { return column >= width(row) }
    return vector(column)?.isNull(row) ?? true
  }

  /// Only for a block of a typed table.
  package func form(_ row: Int, _ column: Int) -> CellForm { vector(column)?.form(row) ?? CellForm(.absent, depth: 0) }

  @inlinable @inline(__always) package func width(_ row: Int) -> Int {
    guard _fastPath(!hasVectors) else { return vectors.count }
    let record = record(row)
    let fields = Int(records[record &+ 1] &- records[record])
    return hasStoredValues ? fields &>> 1 : fields
  }

  @inlinable package func number(_ row: Int) -> Int {
    numbers.count > 0 ? numbers[record(row)] : firstNumber + record(row)
  }

  /// A colour code fills a row, since the vector loops that look for blank ones take it for text.
  @inlinable package func isBlank(_ row: Int) -> Bool {
    (0..<width(row)).allSatisfy { cell(row, $0).withoutOuterBlanks.isEmpty }
  }

  /// The column as its reader has it. Nil in a block of records.
  @inlinable package func vector(_ column: Int) -> ColumnVector? {
    hasVectors && column < vectors.count ? vectors[column] : nil
  }

  /// What `cell` gives for each row of one column, or `value` with `usesValues`, in one tight loop.
  @inlinable @inline(__always) package func forEachCell(
    in column: Int, usesValues: Bool = false, _ body: (_ row: Int, Bytes) throws -> Void
  ) rethrows {
    let nulls = usesValues ? nullSpellings : nil
    if let cells = vector(column)?.cells, !usesValues || !mayStoreValues(in: column) {
      for row in 0..<cells.count { try body(row, nulls?.value(of: cells[row]) ?? cells[row]) }
      return
    }
    // Held in locals, since the compiler cannot know that `body` leaves the block alone.
    let bytes = bytes.base
    let starts = starts.base
    let records = records.base + skipped
    let quoting = quoting
    let isPlain = keepsAll && !hasStoredValues && !hasVectors
    for row in 0..<count {
      var cell = Bytes(start: bytes, count: 0)
      if _fastPath(isPlain && Int(records[row]) &+ column < Int(records[row &+ 1])) {
        let index = Int(records[row]) &+ column
        cell = Bytes(start: bytes + Int(starts[index]), count: Int(starts[index &+ 1] &- starts[index] &- 1))
        if let (inner, hasDoubledQuotes) = quoting?.unwrap(cell) {
          cell = hasDoubledQuotes ? undouble(inner, at: Int(starts[index])) : inner
        }
      } else {
        cell = unusualCell(row, column, usesValues: usesValues)
      }
      try body(row, nulls?.value(of: cell) ?? cell)
    }
  }

  /// What `forEachCell` visits, for a loop that goes across several columns. `space` may be used to hold them.
  package func cells(in column: Int, usesValues: Bool, space: Buffer<Bytes>) -> UnsafeBufferPointer<Bytes> {
    if let vector = usesValues ? exactVector(column) : vector(column) { return vector.cells }
    let target = space.resize(to: count)
    if keepsAll, !hasStoredValues, !hasVectors, !usesValues || nullSpellings == nil, let quote = quoting?.quote {
      locateFields(of: column, quote: quote, into: target)
    } else {
      forEachCell(in: column, usesValues: usesValues) { row, cell in target[row] = cell }
    }
    return space.contents
  }

  /// Most fields are their cells, so the loop that finds those has no call in it, and keeps to its registers.
  private func locateFields(of column: Int, quote: UInt8, into cells: UnsafeMutablePointer<Bytes>) {
    let bytes = bytes.base
    let starts = starts.base
    let records = records.base + skipped
    let count = count
    var row = 0
    while row < count {
      while row < count {
        let index = Int(records[row]) &+ column
        guard index < Int(records[row &+ 1]) else { break }
        let start = Int(starts[index])
        let length = Int(starts[index &+ 1]) &- 1 &- start
        let last = bytes[start &+ max(length &- 1, 0)]
        guard last != quote, last != .carriageReturn else { break }
        cells[row] = Bytes(start: bytes + start, count: length)
        row &+= 1
      }
      guard row < count else { return }
      cells[row] = cell(row, column)
      row &+= 1
    }
  }

  /// A record's fields as they lie in `bytes`, without the byte that follows the last. Nil in a block of vectors.
  @inlinable @inline(__always) package func rawRecord(_ row: Int) -> Bytes? {
    guard !hasVectors else { return nil }
    let record = record(row)
    let start = Int(starts[Int(records[record])])
    let end = Int(starts[Int(records[record &+ 1])]) &- 1
    return bytes.contents.part(start, max(start, end))
  }

  /// The most fields in any record, whether or not it is a row.
  package var widestRecord: Int {
    let records = records.contents
    var widest: Int32 = 0
    for index in 1..<records.count {
      widest = max(widest, Int32(truncatingIfNeeded: records[index] &- records[index &- 1]))
    }
    return Int(widest)
  }

  /// A copy that outlives the block.
  package func row(_ row: Int) -> Row {
    guard hasStoredValues || hasVectors else { return copyOfRecord(row) }
    var copy = Row(number: number(row), cells: (0..<width(row)).map { cell(row, $0).string })
    for column in 0..<copy.count where !storedValue(row, column).equals(cell(row, column)) {
      copy.details[column, default: CellDetail()].stored = storedValue(row, column).string
    }
    if hasVectors { copy.forms = (0..<copy.count).map { form(row, $0) } }
    return copy
  }

  private func copyOfRecord(_ row: Int) -> Row {
    let fieldStarts = starts.contents[Int(records[record(row)])...Int(records[record(row) + 1])]
    let start = Int(fieldStarts[fieldStarts.startIndex])
    let end = Int(fieldStarts[fieldStarts.endIndex - 1])
    return Row(
      number: number(row), bytes: Array(bytes.contents[start..<end]), starts: Array(fieldStarts), quoting: quoting)
  }

  @usableFromInline @inline(never) func cellOfVector(_ row: Int, _ column: Int) -> Bytes {
    vector(column)?.cells[row] ?? .none
  }

  @usableFromInline @inline(never) func unusualCell(_ row: Int, _ column: Int, usesValues: Bool) -> Bytes {
    usesValues ? value(row, column) : cell(row, column)
  }

  @inlinable @inline(__always) func record(_ row: Int) -> Int { keepsAll ? row &+ skipped : Int(kept[row &+ skipped]) }

  @inlinable @inline(__always) func field(_ index: Int) -> Bytes {
    let start = Int(starts[index])
    let field = Bytes(start: bytes.base + start, count: Int(starts[index &+ 1]) &- 1 &- start)
    guard let quoting else { return field }
    let (inner, hasDoubledQuotes) = quoting.unwrap(field)
    return hasDoubledQuotes ? undouble(inner, at: start) : inner
  }

  /// Each field has its own room in the copy, so cells stay valid as long as the block does.
  @usableFromInline @inline(never) func undouble(_ inner: Bytes, at start: Int) -> Bytes {
    undoubled.reserve(bytes.count)
    return quoting?.undouble(inner, into: undoubled.base + start) ?? inner
  }
}
