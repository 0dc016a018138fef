import SheetBase
import SheetFormula
import SheetTable
import SheetWork

/// Packs the rows of a sheet anew, with computed values in their cells. The batches come in order.
final class ResultWriter {
  let results: SheetResults
  private(set) var changes: [Int: RowChange] = [:]
  private let context: CellContext
  private var packer: RowPacker
  /// Those of the rows with results that are still to come.
  private var numbers: ArraySlice<Int>
  private var lastNumber: Int = 0
  /// By column, that of the last result. A cell that the file lacks takes it.
  private var styles: [Int: Int] = [:]

  init(_ results: SheetResults, context: CellContext, work: WorkHandle) {
    self.results = results
    self.context = context
    packer = RowPacker(context, work: work)
    numbers = results.numbers[...]
  }

  /// The work that opened the table ends before its rows do.
  func goOn(under work: WorkHandle) { packer = RowPacker(context, work: work) }

  func rewritten(_ batch: RowBatch) throws -> RowBatch {
    try RowRecord.forEach(in: batch.records.contents) { stated in
      var record = stated
      if !record.header.hasOnlyLooks {
        record.header.number = UInt32(clamping: RowSieve.number(of: record, after: lastNumber))
      }
      try addRows(before: record.number)
      var start = record.number
      while let number = numbers.first, number <= record.lastNumber {
        if start < number { packer.add(packed: record.limited(to: start..<number)) }
        try add(record, number: number)
        start = number + 1
      }
      if start <= record.lastNumber {
        packer.add(packed: start == record.number ? stated : record.limited(to: start..<Int.max))
      }
      if !record.header.hasOnlyLooks { lastNumber = record.lastNumber }
      return true
    }
    let packed = packer.takeBatch()
    var result = batch
    result.records = packed.records
    result.roundedCells += packed.roundedCells
    return result
  }

  /// Nil where none is left.
  func lastRows() throws -> RowBatch? {
    guard !numbers.isEmpty else { return nil }
    try addRows(before: .max)
    return packer.takeBatch()
  }

  private func addRows(before end: Int) throws {
    while let number = numbers.first, number < end {
      try add(RowRecord(header: RowRecord.Header(number: 0), cells: .none), number: number)
    }
  }

  /// It takes the first of `numbers`.
  private func add(_ record: RowRecord, number: Int) throws {
    numbers.removeFirst()
    var entries = results.entries(inRow: number)[...]
    var blanks: [CellRecord] = []
    record.forEachCell { if $0.kind == .blank { blanks.append($0) } }
    func addEntries(before column: Int) throws {
      while let entry = entries.first, entry.column < column {
        let own = blanks.first { $0.columns.contains(entry.column) && $0.style != StyleSheet.plain }?.style
        try add(
          entries.removeFirst(),
          over: CellRecord(column: entry.column, style: own ?? styles[entry.column] ?? StyleSheet.plain), row: number)
      }
    }
    try record.forEachCell { run in
      guard run.kind != .blank else { return try packer.add(packed: run, row: number) }
      var cell = run
      cell.repeats = 1
      for column in run.columns {
        cell.column = column
        try addEntries(before: column)
        if entries.first?.column == column {
          try add(entries.removeFirst(), over: cell, row: number)
        } else {
          try packer.add(packed: cell, row: number)
        }
      }
    }
    try addEntries(before: .max)
    var row = SheetRow(number: number)
    row.isHidden = record.header.isHidden
    row.style = record.header.style.map(Int.init)
    try packer.endRow(row)
    lastNumber = number
  }

  private func add(_ entry: SheetResults.Entry, over stated: CellRecord, row: Int) throws {
    styles[entry.column] = stated.style
    if let old = entry.old {
      let text = old.withCellValue { packer.text(of: $0, style: stated.style) }
      changes[row, default: RowChange(kinds: .updated, oldNumber: row)].oldCells[entry.column] = text
    }
    try entry.value.withCellValue { value in
      var cell = SheetCell(value, column: entry.column, style: stated.style)
      guard let typed = entry.typedFormula else {
        cell.formula = stated.formula
        cell.sharedFormula = stated.sharedFormula
        return try packer.add(cell, row: row)
      }
      try typed.withBytes { formula in
        cell.formula = formula
        try packer.add(cell, row: row)
      }
    }
  }
}

extension FormulaValue {
  fileprivate func withCellValue<Result>(_ body: (SheetCell.Value) throws -> Result) rethrows -> Result {
    switch self {
    case .blank: try body(.empty)
    case .number(let number): try body(.number(number))
    case .text(let text): try text.withBytes { try body(.text($0)) }
    case .boolean(let isTrue): try body(.boolean(isTrue))
    case .error(let error): try error.rawValue.withBytes { try body(.error($0)) }
    }
  }
}
