import SheetBase

/// A run of rows whose cells are located but not copied. Each thread of a scan fills one again and again.
@usableFromInline package final class Block {
  /// Says that fields are still as a well-formed CSV file has them: perhaps quoted, perhaps ending in CR.
  @usableFromInline package struct Quoting: Equatable, Sendable {
    @usableFromInline package var quote: UInt8

    package init(quote: UInt8) { self.quote = quote }

    @inlinable @inline(__always) func unwrap(_ field: Bytes) -> (inner: Bytes, hasQuotes: Bool) {
      var end = field.count
      if end > 0, _slowPath(field[end &- 1] == .carriageReturn) { end &-= 1 }
      guard end > 1, field[0] == quote else { return (field.part(0, end), false) }
      let inner = field.part(1, end &- 1)
      return (inner, inner.position(of: quote) != nil)
    }

    @usableFromInline func undouble(_ inner: Bytes, into target: UnsafeMutablePointer<UInt8>) -> Bytes {
      var (read, written) = (0, 0)
      while read < inner.count {
        target[written] = inner[read]
        written += 1
        read += inner[read] == quote ? 2 : 1
      }
      return Bytes(start: target, count: written)
    }
  }

  /// The fields, each followed by one byte that is not part of it.
  @usableFromInline package let bytes: Buffer<UInt8> = Buffer()
  /// Where each field starts, and then where the next one would.
  @usableFromInline package let starts: Buffer<UInt32> = Buffer()
  /// Which field starts each record, and then which would start the next.
  @usableFromInline package let records: Buffer<UInt32> = Buffer()
  /// For a table to read raw bytes into before it fills `bytes`.
  package let staging: Buffer<UInt8> = Buffer()
  @usableFromInline package var quoting: Quoting?
  /// Whether each cell is two fields: its text, and its stored value where that differs.
  @usableFromInline package var hasStoredValues: Bool = false
  /// The table's index of the block's first row.
  @usableFromInline package var firstRow: Int = 0
  /// The number of the first record, unless `endRow(number:)` gave each its own.
  @usableFromInline package var firstNumber: Int = 1
  @usableFromInline package var count: Int = 0

  /// The records that are rows, where some are left out.
  @usableFromInline let kept: Buffer<UInt32> = Buffer()
  @usableFromInline var keepsAll: Bool = true
  @usableFromInline var skipped: Int = 0
  @usableFromInline let numbers: Buffer<Int> = Buffer()
  private let undoubled: Buffer<UInt8> = Buffer()

  package init() { reset() }

  @inlinable package var rows: Range<Int> { firstRow..<firstRow + count }

  // MARK: Reading. `row` counts from the block's first row.

  /// The text as shown; empty past the row's end.
  @inlinable @inline(__always) package func cell(_ row: Int, _ column: Int) -> Bytes {
    let record = record(row)
    let index = Int(records[record]) &+ (hasStoredValues ? column &* 2 : column)
    return index < Int(records[record &+ 1]) ? field(index) : .none
  }

  /// What sorts and sums use: a workbook cell's stored value, else the text.
  @inlinable @inline(__always) package func value(_ row: Int, _ column: Int) -> Bytes {
    guard hasStoredValues, column < width(row) else { return cell(row, column) }
    let stored = field(Int(records[record(row)]) &+ column &* 2 &+ 1)
    return stored.isEmpty ? cell(row, column) : stored
  }

  @inlinable @inline(__always) package func width(_ row: Int) -> Int {
    let record = record(row)
    return Int(records[record &+ 1] &- records[record]) &>> (hasStoredValues ? 1 : 0)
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

  @inlinable package func number(_ row: Int) -> Int {
    numbers.count > 0 ? numbers[record(row)] : firstNumber + record(row)
  }

  /// A row's fields as they lie in `bytes`, without the byte that follows the last.
  @inlinable @inline(__always) package func raw(_ row: Int) -> Bytes {
    let record = record(row)
    let start = Int(starts[Int(records[record])])
    return bytes.contents.part(start, max(start, Int(starts[Int(records[record &+ 1])]) &- 1))
  }

  /// What `cell` gives for each row of one column, or `value` with `usesValues`, in one tight loop.
  @inlinable @inline(__always) package func forEachCell(
    in column: Int, usesValues: Bool = false, _ body: (_ row: Int, Bytes) -> Void
  ) {
    let (bytes, starts, records, quoting) = (bytes.base, starts.base, records.base, quoting)
    let (isPlain, skipped) = (keepsAll && !hasStoredValues, skipped)
    for row in 0..<count {
      let index = Int(records[row &+ skipped]) &+ column
      var cell = Bytes(start: bytes, count: 0)
      if _fastPath(isPlain && index < Int(records[row &+ skipped &+ 1])) {
        cell = Bytes(start: bytes + Int(starts[index]), count: Int(starts[index &+ 1] &- starts[index] &- 1))
        if let (inner, hasQuotes) = quoting?.unwrap(cell) {
          cell = hasQuotes ? undouble(inner, at: Int(starts[index])) : inner
        }
      } else {
        cell = unusualCell(row, column, usesValues: usesValues)
      }
      body(row, cell)
    }
  }

  @usableFromInline @inline(never) func unusualCell(_ row: Int, _ column: Int, usesValues: Bool) -> Bytes {
    usesValues ? value(row, column) : cell(row, column)
  }

  @inlinable package func isBlank(_ row: Int) -> Bool { (0..<width(row)).allSatisfy { cell(row, $0).trimmed.isEmpty } }

  package func row(_ row: Int) -> Row {
    guard !hasStoredValues else {
      var result = Row(number: number(row), cells: (0..<width(row)).map { cell(row, $0).string })
      for column in 0..<result.count where !value(row, column).equals(cell(row, column)) {
        result.details[column, default: CellDetail()].stored = value(row, column).string
      }
      return result
    }
    let fields = starts.contents[Int(records[record(row)])...Int(records[record(row) + 1])]
    let text = bytes.contents[Int(fields[fields.startIndex])..<Int(fields[fields.endIndex - 1])]
    return Row(number: number(row), bytes: Array(text), starts: Array(fields), quoting: quoting)
  }

  @inlinable @inline(__always) func record(_ row: Int) -> Int { keepsAll ? row &+ skipped : Int(kept[row &+ skipped]) }

  @inlinable @inline(__always) func field(_ index: Int) -> Bytes {
    let start = Int(starts[index])
    let field = Bytes(start: bytes.base + start, count: Int(starts[index &+ 1]) &- 1 &- start)
    guard let quoting else { return field }
    let (inner, hasQuotes) = quoting.unwrap(field)
    return hasQuotes ? undouble(inner, at: start) : inner
  }

  /// Each field has its own place in the copy, so cells stay valid as long as the block does.
  @usableFromInline @inline(never) func undouble(_ inner: Bytes, at start: Int) -> Bytes {
    undoubled.reserve(bytes.count)
    return quoting?.undouble(inner, into: undoubled.base + start) ?? inner
  }

  // MARK: Filling

  package func reset() {
    (bytes.count, starts.count, records.count, numbers.count) = (0, 0, 0, 0)
    starts.append(0)
    records.append(0)
    (quoting, hasStoredValues, keepsAll, skipped, count) = (nil, false, true, 0, 0)
  }

  @inlinable @inline(__always) package func append(field: Bytes) {
    bytes.append(field)
    endField()
  }

  /// Ends a field whose text was appended to `bytes`.
  @inlinable @inline(__always) package func endField() {
    bytes.append(0)
    starts.append(UInt32(truncatingIfNeeded: bytes.count))
  }

  /// Either every row of a block is given its number, or none is.
  @inlinable @inline(__always) package func endRow(number: Int? = nil) {
    records.append(UInt32(truncatingIfNeeded: starts.count &- 1))
    if let number { numbers.append(number) }
    count &+= 1
  }

  /// Forgets the fields appended since the last `endRow`.
  package func abandonRow() {
    starts.count = Int(records[records.count - 1]) + 1
    bytes.count = Int(starts[starts.count - 1])
  }

  package func append(_ row: Row) {
    for column in 0..<row.count {
      row.withCell(column) { append(field: $0) }
      if hasStoredValues { (row.details[column]?.stored ?? "").withBytes { append(field: $0) } }
    }
    endRow(number: row.number)
  }

  /// Takes every record as a row, after `starts` and `records` were filled directly.
  package func adoptRecords(quoting: Quoting?) {
    self.quoting = quoting
    count = records.count - 1
  }

  /// Takes the records of `other`, which are all its rows, and leaves it with buffers to fill again.
  func exchangeRecords(with other: Block) {
    bytes.exchange(with: other.bytes)
    starts.exchange(with: other.starts)
    records.exchange(with: other.records)
    adoptRecords(quoting: other.quoting)
  }

  /// Leaves out the rows with nothing in any cell. Call it before `narrow`.
  package func dropBlankRows() {
    kept.count = 0
    for row in 0..<count where !isBlank(row) { kept.append(UInt32(row)) }
    (keepsAll, count) = (false, kept.count)
  }

  /// Keeps only those of the block's rows that have these indexes in the table.
  package func narrow(to wanted: Range<Int>) {
    let left = rows.clamped(to: wanted)
    skipped += left.isEmpty ? 0 : left.lowerBound - firstRow
    (firstRow, count) = (left.lowerBound, left.count)
  }
}
