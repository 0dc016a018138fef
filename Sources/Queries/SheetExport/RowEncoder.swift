import SheetBase
import SheetPlatform
import SheetTable
import SheetText

/// Writes one row as one line of a format.
struct RowEncoder: Sendable {
  /// What one thread keeps from row to row.
  struct State {
    let scratch: Buffer<UInt8> = Buffer()
    /// Only for JSON whose values have types.
    var records: RecordEncoder?
  }

  let guarded: Locked<Int> = Locked(0)
  private let export: Export
  private let format: ExportFormat
  private let schema: Schema
  private let indexes: [Int]?
  private let rounded: RoundedCells
  private let guardsFormulas: Bool
  private let widths: [Int]
  private let isNumber: [Bool]
  /// The columns' names in JSON, where no two may be the same.
  private let uniqueNames: [String]
  /// Each of them as JSON, with its colon.
  private let keys: [[UInt8]]

  init(_ export: Export, widths: [Int]) {
    self.export = export
    format = export.format
    schema = export.relation.table.schema
    guardsFormulas = export.guardsFormulas
    rounded = RoundedCells(export.roundedColumns)
    self.widths = widths
    indexes = export.columns?.map(\.index)
    let usualWidth = schema.traits.namesItsColumns ? schema.columns.count : schema.sampledWidth
    let width = format == .markdown ? max(usualWidth, export.relation.table.extent.columns) : usualWidth
    let columns = export.columns ?? (0..<width).map(ColumnID.init)
    isNumber = columns.map { export.relation.types[$0].kind == .number }
    uniqueNames = format.isJSON ? ColumnName.madeUnique(columns.map { [schema] in schema[$0].name }) : []
    keys = uniqueNames.map(CellWriter.jsonKey)
  }

  func makeState() -> State {
    guard export.writesTypedJSON else { return State() }
    return State(records: RecordEncoder(export.relation, columns: export.columns, rounded: rounded))
  }

  var opening: String {
    if format == .json { return "[" }
    guard format == .markdown, !isNumber.isEmpty else { return "" }
    let lastColumn = indexes?.max() ?? (isNumber.count - 1)
    let names = (0...lastColumn).map { schema[ColumnID($0)].name }
    let output = Buffer<UInt8>()
    var state = makeState()
    encode(Block([Row(number: 0, cells: names)]), row: 0, to: output, state: &state)
    output.append("|" + isNumber.map { $0 ? " ---: |" : " --- |" }.joined() + "\n")
    return output.string
  }

  func encode(_ rows: [Row], emit: (Bytes) throws -> Void) throws {
    let block = Block(rows, of: schema)
    let output = Buffer<UInt8>()
    var state = makeState()
    for row in rows.indices { encode(block, row: row, to: output, state: &state) }
    try withExtendedLifetime(output) { try emit(output.contents) }
  }

  @inline(__always) func encode(_ block: Block, row: Int, to output: Buffer<UInt8>, state: inout State) {
    let count = cellCount(block, row: row)
    switch format {
    case .csv, .tsv: encodeDelimited(block, row: row, count: count, to: output, scratch: state.scratch)
    case .json, .jsonl:
      if format == .json { output.append(",\n") }
      if state.records == nil { encodeJSON(block, row: row, count: count, to: output) }
      state.records?.encode(block, row: row, to: output)
    case .markdown: encodeMarkdown(block, row: row, count: count, to: output)
    case .table: encodeAligned(block, row: row, count: count, to: output)
    // They are not made of lines, and have writers of their own.
    case .xlsx, .html, .parquet, .arrow: return
    }
    if format != .json { output.append(.lineFeed) }
  }

  /// Unless columns were chosen, a long row goes on to its last filled cell.
  @inline(__always) private func cellCount(_ block: Block, row: Int) -> Int {
    let usual = isNumber.count
    guard indexes == nil, block.width(row) > usual else { return usual }
    let lastFilled = (usual..<block.width(row)).last { !rounded.text(block, row: row, column: $0).isEmpty }
    return lastFilled.map { $0 + 1 } ?? usual
  }

  /// `field` counts the columns that are written.
  @inline(__always) private func cell(_ block: Block, row: Int, field: Int) -> Bytes {
    rounded.text(block, row: row, column: indexes?[field] ?? field)
  }

  @inline(__always) private func encodeDelimited(
    _ block: Block, row: Int, count: Int, to output: Buffer<UInt8>, scratch: Buffer<UInt8>
  ) {
    let start = output.count
    let delimiter: UInt8 = format == .csv ? UInt8(ascii: ",") : .tab
    for field in 0..<count {
      if field > 0 { output.append(delimiter) }
      let text = cell(block, row: row, field: field)
      CellWriter.delimited(guardsFormulas ? guarding(text, in: scratch) : text, delimiter: delimiter, to: output)
    }
    // Most readers would take a bare empty line for no row at all.
    if output.count == start, format == .csv { output.append(.doubleQuote, times: 2) }
  }

  @inline(__always) private func encodeJSON(_ block: Block, row: Int, count: Int, to output: Buffer<UInt8>) {
    output.append(UInt8(ascii: "{"))
    for field in 0..<count {
      if field > 0 { output.append(UInt8(ascii: ",")) }
      let key = keys[ifPresent: field] ?? keyOfExtraCell(field)
      key.withUnsafeBufferPointer { output.append($0) }
      output.append(jsonString: cell(block, row: row, field: field))
    }
    output.append(UInt8(ascii: "}"))
  }

  @inline(__always) private func encodeMarkdown(_ block: Block, row: Int, count: Int, to output: Buffer<UInt8>) {
    output.append(UInt8(ascii: "|"))
    for field in 0..<count {
      output.append(.space)
      MarkdownCell.write(cell(block, row: row, field: field), to: output)
      output.append(" |")
    }
  }

  @inline(__always) private func encodeAligned(_ block: Block, row: Int, count: Int, to output: Buffer<UInt8>) {
    let gap = 2
    // Spaces wait for the next text, so that no line ends in them.
    var owedSpaces = 0
    for field in 0..<count {
      let text = cell(block, row: row, field: field)
      let padding = max(0, (widths[ifPresent: field] ?? 0) - Glyphs.width(of: text, limit: Export.widestColumn))
      let alignsRight = isNumber[ifPresent: field] ?? false
      if alignsRight { owedSpaces += padding }
      if !text.isEmpty {
        output.append(.space, times: owedSpaces)
        CellWriter.visible(text, keepsLayout: schema.traits.isProse, colours: .kept, to: output)
        owedSpaces = 0
      }
      if !alignsRight { owedSpaces += padding }
      owedSpaces += gap
    }
  }

  private func guarding(_ cell: Bytes, in scratch: Buffer<UInt8>) -> Bytes {
    guard CellWriter.isFormula(cell) else { return cell }
    _ = guarded.increment()
    scratch.count = 0
    scratch.append(UInt8(ascii: "'"))
    scratch.append(cell)
    return scratch.contents
  }

  /// Its column's letters, which another column may have for a name.
  private func keyOfExtraCell(_ field: Int) -> [UInt8] {
    let letters = ColumnID(field).letters
    guard uniqueNames.contains(letters) else { return CellWriter.jsonKey(letters) }
    return CellWriter.jsonKey(ColumnName.madeUnique(uniqueNames + [letters])[uniqueNames.count])
  }
}

extension TableTraits {
  /// Whether its header is made of its columns' names, and is no record of a file.
  var namesItsColumns: Bool { isTyped || gainsNamedColumns || pinsFooter }
}
