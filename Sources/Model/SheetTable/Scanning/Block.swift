import SheetBase

/// A run of a table's rows. Each thread of a scan fills one again and again, and its cells live only until then.
///
/// A reader fills it in one of two ways, and those who read it need not know which: with *records*, whose fields are
/// located but not copied, or with a `ColumnVector` for each column that the scan has named.
@usableFromInline package final class Block {
  /// The table's index of the block's first row.
  @usableFromInline package var firstRow: Int = 0
  /// The number of the first record, unless `endRow(number:)` gave each its own.
  @usableFromInline package var firstNumber: Int = 1
  @usableFromInline package var count: Int = 0

  /// The records' fields, each followed by one byte that is not part of it.
  @usableFromInline package let bytes: Buffer<UInt8> = Buffer()
  /// Where each field starts, and then where the next one would.
  @usableFromInline package let starts: Buffer<UInt32> = Buffer()
  /// Which field starts each record, and then which would start the next.
  @usableFromInline package let records: Buffer<UInt32> = Buffer()
  /// Working space for the table that fills the block.
  package let staging: Buffer<UInt8> = Buffer()
  @usableFromInline package var quoting: Quoting?
  /// Whether each cell is two fields: its text, and its stored value where that differs.
  @usableFromInline package var hasStoredValues: Bool = false

  /// Set by the scan, from the table's schema.
  @usableFromInline package var nullSpellings: NullSpellings?

  /// In a comparison, how its updated rows differ, by their index in the table. Only a scan of whole rows has them.
  package var updates: [Int: RowChange] = [:]

  /// The records that are rows, unless it `keepsAll`.
  @usableFromInline let kept: Buffer<UInt32> = Buffer()
  @usableFromInline var keepsAll: Bool = true
  /// How many rows `narrow` has taken from the start.
  @usableFromInline var skipped: Int = 0
  @usableFromInline let numbers: Buffer<Int> = Buffer()
  let undoubled: Buffer<UInt8> = Buffer()

  @usableFromInline package internal(set) var hasVectors: Bool = false
  /// By column index.
  @usableFromInline var vectors: [ColumnVector?] = [] { didSet { sparseColumns = nil } }
  /// Where few of many columns have a vector, their indexes, in order. Any change to the vectors forgets them.
  package var sparseColumns: [Int]?
  var spareVectors: [ColumnVector] = []
  var parts: [Block] = []

  package init() { reset() }

  package convenience init(_ rows: [Row]) {
    self.init()
    for row in rows { append(row) }
  }

  /// As a scan of a table with that schema would give them.
  package convenience init(_ rows: [Row], of schema: Schema) {
    self.init()
    hasStoredValues = rows.contains { $0.details.values.contains { $0.stored != nil } }
    nullSpellings = schema.nullSpellings
    for row in rows { append(row) }
  }

  @inlinable package var rows: Range<Int> { firstRow..<firstRow + count }

  package func reset() {
    bytes.count = 0
    numbers.count = 0
    starts.count = 0
    starts.append(0)
    records.count = 0
    records.append(0)
    quoting = nil
    hasStoredValues = false
    if !updates.isEmpty { updates = [:] }
    keepsAll = true
    skipped = 0
    count = 0
    dropVectors()
  }

  // MARK: Filling with vectors

  /// An empty vector for the reader to fill with `count` values.
  package func makeVector(for column: ColumnID, encoding: ColumnVector.Encoding) -> ColumnVector {
    let vector = takeSpareVector()
    vector.reset(to: encoding)
    vectors += repeatElement(nil, count: max(0, column.index + 1 - vectors.count))
    vectors[column.index] = vector
    return vector
  }

  /// Takes the vectors that were made as the block's content. The other columns are null.
  package func adoptVectors(count: Int) {
    hasVectors = true
    self.count = count
  }

  package func dropVectors() {
    for case let vector? in vectors { spareVectors.append(vector) }
    vectors.removeAll(keepingCapacity: true)
    hasVectors = false
  }

  // MARK: Filling with records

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
      guard hasStoredValues else { continue }
      let stored = row.details[column]?.stored ?? ""
      stored.withBytes { append(field: $0) }
    }
    endRow(number: row.number)
  }

  /// Takes every record as a row, after `starts` and `records` were filled directly.
  package func adoptRecords(quoting: Quoting?) {
    self.quoting = quoting
    count = records.count - 1
  }

  // MARK: Leaving rows out

  /// Leaves out some records. Call it before `narrow`.
  package func dropRows(where isDropped: (Int) -> Bool) {
    kept.count = 0
    for row in 0..<count where !isDropped(row) { kept.append(UInt32(row)) }
    keepsAll = false
    count = kept.count
  }

  /// Keeps only those of the block's rows that have these indexes in the table.
  package func narrow(to wanted: Range<Int>) {
    let left = rows.clamped(to: wanted)
    guard left != rows else { return }
    let dropped = left.isEmpty ? 0 : left.lowerBound - firstRow
    for case let vector? in vectors { vector.narrow(to: dropped..<dropped + left.count) }
    skipped += dropped
    firstRow = left.lowerBound
    count = left.count
  }

  /// Takes the content of `other`, from which no row was left out, and leaves it with buffers to fill again.
  func takeContent(of other: Block) {
    bytes.exchange(with: other.bytes)
    starts.exchange(with: other.starts)
    records.exchange(with: other.records)
    swap(&vectors, &other.vectors)
    swap(&spareVectors, &other.spareVectors)
    hasVectors = other.hasVectors
    quoting = other.quoting
    count = other.count
  }
}
