import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable

/// Decides which of a sheet's rows are data rows, and counts what it leaves out.
struct RowSieve {
  private let firstDataNumber: Int
  private let keepsEmpty: Bool
  /// In a table of one column, an empty row between values is an empty value.
  private let keepsEmptyValues: Bool
  let options: ReadingOptions
  /// The number of the last record.
  private var lastNumber: Int = 0
  /// The first number that is not yet accounted for.
  private var nextNumber: Int
  private var folded: [ClosedRange<Int>] = []
  private var hasData: Bool = false
  private(set) var width: Int
  /// By column index, the number of the first data row in which a format hides digits; `Int.max` for none.
  private(set) var firstRoundedRows: [Int] = []
  private var emptyRows: Int = 0
  private var hiddenRows: Int = 0
  private var movedRows: Int = 0
  private var noticesOfBatches: [Notice] = []
  private var lostStrings: Int = 0
  /// Records with only looks since the last row. They become rows if empty rows are kept and another row follows.
  private let waitingLooks: Buffer<UInt8> = Buffer()
  /// The records with only looks that do not become rows.
  let skippedLooks: Buffer<UInt8> = Buffer()

  /// All the rows of a spreadsheet. A longer jump would let a few bytes stand for billions of empty rows.
  private static let longestGap: Int = 1 << 20
  /// The bytes of them that are held. Empty rows beyond it lose their looks.
  private static let mostWaitingLooks: Int = 1 << 20

  init(firstDataNumber: Int, columns: Int, options: ReadingOptions) {
    self.firstDataNumber = firstDataNumber
    nextNumber = firstDataNumber
    width = columns
    keepsEmpty = options.keepsEmpty || options.isRaw
    keepsEmptyValues = columns == 1
    self.options = options
  }

  /// The number that a row gets: its own, unless that would not follow the one before.
  static func number(of record: RowRecord, after last: Int) -> Int { max(record.number, last + 1) }

  static let showHidden: String = "--show-hidden shows them"

  /// Not where the user has said which texts are wanted.
  var notesRounding: Bool { options.values == nil && !options.showsFormulas }

  /// Empty cells would pass for what the sheet has.
  var damage: Failure? {
    lostStrings > 0 ? Refusal.damaged("it lacks the text of \(lostStrings.counted("cell"))") : nil
  }

  var notices: [Notice] {
    let all: [(count: Int, notice: Notice)] = [
      (emptyRows, Notice.routine("\(emptyRows.counted("empty row")) skipped")),
      (hiddenRows, Notice("\(hiddenRows.counted("hidden row")) left out", remedy: Self.showHidden)),
      (movedRows, Notice("\(movedRows.counted("row")) out of order in the file, and numbered anew")),
    ]
    return all.filter { $0.count > 0 }.map(\.notice) + noticesOfBatches
  }

  /// `leftOut` gets the rows above the table, the hidden ones, and those whose formulas show nothing.
  mutating func pour(_ batch: RowBatch, into store: RowStore, leftOut: RowStore) throws {
    noticesOfBatches += batch.notices
    lostStrings += batch.lostStrings
    folded = batch.foldedRows
    for cell in batch.roundedCells { noteRounding(of: cell) }
    try RowRecord.forEach(in: batch.records.contents) { record in
      try pour(record, into: store, leftOut: leftOut)
      return true
    }
  }

  /// Though it is hidden in the file.
  private func isShown(_ number: Int) -> Bool { options.reveals(row: number) || folded.holds(number) }

  private mutating func noteRounding(of cell: RowBatch.RoundedCell) {
    guard cell.number >= firstDataNumber, !cell.isHidden || isShown(cell.number) else { return }
    let missing = cell.columns.upperBound - firstRoundedRows.count
    if missing > 0 { firstRoundedRows += repeatElement(.max, count: missing) }
    for column in cell.columns where cell.number < firstRoundedRows[column] { firstRoundedRows[column] = cell.number }
  }

  private mutating func pour(_ stated: RowRecord, into store: RowStore, leftOut: RowStore) throws {
    guard !stated.header.hasOnlyLooks else {
      let looks = keepsEmpty || keepsEmptyValues ? waitingLooks : skippedLooks
      if looks.count < Self.mostWaitingLooks { stated.write(to: looks) }
      return
    }
    var record = try renumber(stated)
    guard keepsEmpty || !record.header.isBlank else { return try leftOut.append(record) }
    let isLeftOut = record.header.isHidden && !isShown(record.number)
    if isLeftOut { hiddenRows += Int(record.header.rows) }
    if record.number < firstDataNumber { try leftOut.append(record.limited(to: 0..<firstDataNumber)) }
    guard record.lastNumber >= firstDataNumber else { return }
    record = record.limited(to: firstDataNumber..<Int.max)
    try accountForEmptyRows(before: record.number, in: store)
    nextNumber = record.lastNumber + 1
    guard !isLeftOut else { return try leftOut.append(record) }
    hasData = true
    width = max(width, Int(record.header.width))
    try store.append(record)
  }

  private mutating func renumber(_ stated: RowRecord) throws -> RowRecord {
    let number = Self.number(of: stated, after: lastNumber)
    let last = number + Int(stated.header.rows) - 1
    guard number - lastNumber <= Self.longestGap, last <= UInt32.max else {
      throw Refusal.damaged("row \(number) follows row \(lastNumber)")
    }
    if number != stated.number { movedRows += 1 }
    lastNumber = last
    var record = stated
    record.header.number = UInt32(number)
    return record
  }

  private mutating func accountForEmptyRows(before number: Int, in store: RowStore) throws {
    defer { waitingLooks.count = 0 }
    let count = number - nextNumber
    let keepsThem = keepsEmpty || (keepsEmptyValues && hasData)
    guard count > 0, keepsThem else {
      emptyRows += count
      return
    }
    try RowRecord.forEach(in: waitingLooks.contents) { looks in
      guard (looks.number..<looks.lastNumber + 1).overlaps(nextNumber..<number) else { return true }
      let record = looks.limited(to: nextNumber..<number)
      try appendGap(before: record.number, to: store)
      try store.append(record)
      nextNumber = record.lastNumber + 1
      return true
    }
    try appendGap(before: number, to: store)
  }

  private func appendGap(before number: Int, to store: RowStore) throws {
    guard number > nextNumber else { return }
    let gap = RowRecord.Header(number: UInt32(nextNumber), rows: UInt32(number - nextNumber))
    try store.append(RowRecord(header: gap, cells: .none))
  }
}

extension ReadingOptions {
  /// Whether the row with this number is shown though it is hidden.
  func reveals(row: Int) -> Bool { showsHidden || isRaw || revealedRows.contains { $0.contains(row) } }

  func reveals(_ column: ColumnID) -> Bool {
    showsHidden || isRaw || revealedColumns.contains { $0.contains(column.index) }
  }
}
