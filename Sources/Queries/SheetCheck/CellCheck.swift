import SheetBase
import SheetFormula
import SheetQuery
import SheetTable
import SheetValues

/// Finds the rows whose cells are not where they belong, and the values that do not fit. One thread at a time.
struct CellCheck {
  struct Rules: Sendable {
    let types: ColumnTypes
    let typed: [ColumnID]
    /// How many cells a record may have. Nil where the format has no such count.
    let widths: ClosedRange<Int>?
    let isOfWorkbook: Bool

    init(of table: any Table, columns: [ColumnID], types: ColumnTypes) {
      let schema = table.schema
      self.types = types
      isOfWorkbook = table.design != nil
      // The columns of a sheet that is no table have values of all kinds.
      typed = schema.header.isEmpty && table.design != nil ? [] : columns.filter { types[$0].kind != .text }
      widths = schema.report?.width.map { $0...$0 } ?? schema.report?.greatestWidth.map { 0...$0 }
    }
  }

  struct Yield: Sendable {
    var misfits: Misfits = Misfits()
    fileprivate var sure: Findings = Findings()
    /// By column. They are findings only where they are rare.
    fileprivate var otherCurrencies: [ColumnID: Findings] = [:]

    mutating func add(_ later: Yield) {
      misfits.add(later.misfits)
      sure.add(later.sure)
      for (column, found) in later.otherCurrencies { otherCurrencies[column, default: Findings()].add(found) }
    }

    func findings(among rowCount: Int) -> Findings {
      var all = sure
      for (_, found) in otherCurrencies.sorted(by: { $0.key < $1.key })
      where found.counts[.misfit, default: 0] <= max(1, rowCount / 20) && rowCount > 3 {
        all.add(found)
      }
      return all
    }
  }

  private let rules: Rules
  private let vectors: [ValueVector]

  init(_ rules: Rules) {
    self.rules = rules
    vectors = rules.typed.map { ValueVector($0, type: rules.types[$0]) }
  }

  func inspect(_ block: Block) -> Yield {
    var yield = Yield()
    var unread: [Int: [ColumnID]] = [:]
    for vector in vectors {
      _ = vector.decode(block).keys
      vector.noteMisfits(in: &yield.misfits)
      vector.forEachUnreadCell { row, _ in unread[row, default: []].append(vector.column) }
      noteCurrencies(of: vector, in: block, to: &yield)
    }
    for row in raggedRows(of: block) {
      let misfits = unread.removeValue(forKey: row)
      yield.sure.add(.ragged) { ragged(row, of: block, firstMisfit: misfits?.first) }
    }
    for (row, columns) in unread.sorted(by: { $0.key < $1.key }) {
      if let slip = slip(in: row, of: block, misfits: columns) {
        yield.sure.add(.ragged) { slip }
        continue
      }
      for column in columns {
        let text = block.cell(row, column.index).trimmed
        guard text.first == "#", let error = ErrorValue(rawValue: text.string) else {
          yield.sure.add(.misfit) { misfit(row, column, of: block) }
          continue
        }
        // The audit of a workbook tells where each arises.
        guard !rules.isOfWorkbook else { continue }
        yield.sure.add(.error) {
          Finding(.error, number: block.number(row), column: column, "\(error.rawValue) in \(name(of: column))")
        }
      }
    }
    return yield
  }

  private func raggedRows(of block: Block) -> [Int] {
    guard let widths = rules.widths, !block.hasVectors else { return [] }
    return (0..<block.count).filter { !widths.contains(block.width($0)) && !block.isBlank($0) }
  }

  private func ragged(_ row: Int, of block: Block, firstMisfit: ColumnID?) -> Finding {
    let (own, usual) = (block.width(row), rules.widths?.upperBound ?? 0)
    let column = firstMisfit ?? ColumnID(min(own, usual) - 1)
    return Finding(
      .ragged, number: block.number(row), column: column, "\(own.counted("cell")), where the table has \(usual)")
  }

  /// Nil unless moving the row's last cells back by one mends it, and more than the one cell shows that they belong there.
  private func slip(in row: Int, of block: Block, misfits: [ColumnID]) -> Finding? {
    guard let first = misfits.first else { return nil }
    let width = rules.types.schema.sampledWidth
    func text(_ index: Int) -> Bytes { (0..<width).contains(index) ? block.value(row, index).trimmed : .none }
    func isValue(_ text: Bytes, of column: ColumnID) -> Bool { rules.types[column].key(text) != nil }
    let later = rules.typed.filter { $0 >= first }
    for (shift, side) in [(1, "right"), (-1, "left")] {
      let isMended = later.allSatisfy { text($0.index + shift).isEmpty || isValue(text($0.index + shift), of: $0) }
      let isFoundBeside = misfits.count { isValue(text($0.index + shift), of: $0) }
      let isInTextColumn = misfits.contains {
        (0..<width).contains($0.index + shift) && !rules.typed.contains(ColumnID($0.index + shift))
      }
      let leavesGap = shift > 0 ? (0..<first.index).contains { text($0).isEmpty } : text(width - 1).isEmpty
      guard isMended, isFoundBeside > 1 || (isFoundBeside == 1 && isInTextColumn) || (leavesGap && misfits.count > 1)
      else { continue }
      return Finding(
        .ragged, number: block.number(row), column: first, "its cells have slipped one column to the \(side)")
    }
    return nil
  }

  private func misfit(_ row: Int, _ column: ColumnID, of block: Block) -> Finding {
    let nouns: [ValueType.Kind: String] = [.number: "numbers", .date: "dates", .boolean: "true and false"]
    let text = block.cell(row, column.index).trimmed.string.abridged
    let detail = "'\(text)' among the \(nouns[rules.types[column].kind] ?? "values") of \(name(of: column))"
    return Finding(.misfit, number: block.number(row), column: column, detail)
  }

  private func noteCurrencies(of vector: ValueVector, in block: Block, to yield: inout Yield) {
    guard let found = vector.currencies(readAsKeys: true) else { return }
    let (column, stated) = (vector.column, vector.type.unit.currency)
    let currencies = found.map { $0.or(stated) }
    let counts = Dictionary(currencies.filter { $0 != .none }.map { ($0, 1) }, uniquingKeysWith: +)
    // A column that is in several currencies on purpose has no usual one.
    guard let (usual, most) = counts.max(by: { $0.value < $1.value }), most * 4 >= counts.values.reduce(0, +) * 3 else {
      return
    }
    for (row, currency) in currencies.enumerated() where currency != .none && currency != usual {
      yield.otherCurrencies[column, default: Findings()].add(.misfit) {
        let detail =
          "'\(block.cell(row, column.index).trimmed.string.abridged)' among the \(usual) of \(name(of: column))"
        return Finding(.misfit, number: block.number(row), column: column, detail)
      }
    }
  }

  private func name(of column: ColumnID) -> String { rules.types.schema[column].name.abridged }
}
