import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// Hands the cells of a sheet to the formulas that read them.
struct SheetLoader {
  private let sheet: StoredSheet
  private let context: CellContext
  private let awaitsCalculation: Bool
  private var sharedFormulas: [Int: Formula] = [:]
  private var lastNumber: Int = 0

  static func load(_ index: Int, by readers: SheetReaders, into sheet: StoredSheet, _ work: WorkHandle) throws {
    let context = CellContext(styles: readers.styles, strings: readers.strings, purpose: .formulas)
    let reader = try readers.make(index, context, work, work)
    let loader = Locked(
      SheetLoader(sheet: sheet, context: context, awaitsCalculation: reader.outline.awaitsCalculation))
    try reader.readRest(work) { batch, progress in
      try loader.with { try $0.add(batch) }
      work.report(progress)
    }
    sheet.hasFilter = !reader.outline.headerNumbers.isEmpty
    let styles = readers.styles.snapshot
    sheet.spell = { number, style in
      let format = styles[style].format
      return (
        format.text(for: number), format.storedText(for: DecimalDigits(number)?.kept.double ?? number),
        format.showsDate(for: number)
      )
    }
  }

  private mutating func add(_ batch: RowBatch) throws {
    guard batch.lostStrings == 0 else { throw Refusal.damaged("it lacks the texts of some cells") }
    for (id, shared) in batch.sharedFormulas where sharedFormulas[id] == nil {
      sharedFormulas[id] = try sheet.formula(shared.text, in: shared.origin)
    }
    for array in batch.arrays { sheet.add(array) }
    let decoder = RowDecoder(context)
    try RowRecord.forEach(in: batch.records.contents) { record in
      guard !record.header.hasOnlyLooks else { return true }
      let first = RowSieve.number(of: record, after: lastNumber)
      lastNumber = first + Int(record.header.rows) - 1
      if record.header.isHidden { sheet.hiddenRows.append(first...lastNumber) }
      for number in first...lastNumber {
        try record.forEachCell { if $0.kind != .blank { try add($0, holding: decoder.value(of: $0), inRow: number) } }
      }
      return true
    }
  }

  private func add(_ cell: CellRecord, holding value: FormulaValue, inRow number: Int) throws {
    var result = cell.kind == .uncalculated ? StoredSheet.StoredResult.missing : .stored
    if awaitsCalculation, cell.hasFormula, Self.placeholders.contains(value) { result = .doubtful }
    for column in cell.columns {
      let address = Address(number: number, column: ColumnID(column))
      var formula = cell.sharedFormula.flatMap { sharedFormulas[$0] }
      if !cell.formula.isEmpty { formula = try sheet.formula(FormulaText(cell.formula), in: address) }
      try sheet.add(value, at: address, style: cell.style, formula: formula, result: result)
    }
  }

  /// What a program that cannot calculate stores for a result.
  private static let placeholders: [FormulaValue] = [.number(0), .boolean(false), .text("0"), .text("")]
}

extension SharedBook {
  convenience init(sheet: Int, of source: some WorkbookSource) {
    let supply = Supply(definitions: source.definitions) { work in
      let readers = try source.readers(work)
      return { index, sheet, work in
        if source.lack(ofSheet: index) == nil { try SheetLoader.load(index, by: readers, into: sheet, work) }
      }
    }
    self.init(
      sheet: sheet, home: (try? source.index(ofTable: source.options.sheet)) ?? sheet, options: source.options, supply)
  }
}

extension Definitions {
  package init(sheets: [String], names: [Name], dateSystem: DateSystem) {
    let mostFormatsKept = 256
    let formats: Locked<[String: NumberFormat]> = Locked([:])
    let conventions = Conventions(dateSystem: dateSystem) { value, code in
      guard let code else { return value.number.flatMap { DecimalDigits($0)?.significantText } ?? "" }
      let format = formats.with { formats in
        if formats.count > mostFormatsKept { formats = [:] }
        let format = formats[code] ?? NumberFormat(code, system: dateSystem)
        formats[code] = format
        return format
      }
      return value.number.map(format.text) ?? format.text(for: value.text ?? "")
    }
    self.init(sheets: sheets, names: names, conventions: conventions)
  }
}
