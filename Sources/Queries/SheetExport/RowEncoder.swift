import SheetBase
import SheetPlatform
import SheetTable
import SheetText

/// Writes one row as one line of a format.
struct RowEncoder: Sendable {
  let guarded: Locked<Int> = Locked(0)
  private let format: ExportFormat
  private let schema: Schema
  private let indexes: [Int]?
  private let guardsFormulas: Bool
  private let widths: [Int]
  private let isNumber: [Bool]
  /// Each column's name as JSON, with its colon.
  private let keys: [[UInt8]]

  init(_ export: Export, widths: [Int]) {
    (format, schema, guardsFormulas) = (export.format, export.projection.table.schema, export.guardsFormulas)
    self.widths = widths
    indexes = export.columns?.map(\.index)
    let width = format == .markdown ? export.projection.table.extent.columns : schema.sampledWidth
    let columns = export.columns ?? (0..<width).map(ColumnID.init)
    isNumber = columns.map { export.projection.types[$0].kind == .number }
    keys = format == .json || format == .jsonl ? columns.map { [schema] in Self.key(schema[$0].name) } : []
  }

  var opening: String {
    guard format == .markdown, !isNumber.isEmpty else { return format == .json ? "[" : "" }
    let names = (0...(indexes?.max() ?? isNumber.count - 1)).map { schema[ColumnID($0)].name }
    let output = Buffer<UInt8>()
    encode(Block([Row(number: 0, cells: names)]), row: 0, to: output, scratch: Buffer())
    output.append("|" + isNumber.map { $0 ? " ---: |" : " --- |" }.joined() + "\n")
    return withExtendedLifetime(output) { output.contents.string }
  }

  func encode(_ rows: [Row], emit: (Bytes) throws -> Void) throws {
    let (block, output) = (Block(rows), Buffer<UInt8>())
    for row in rows.indices { encode(block, row: row, to: output, scratch: Buffer()) }
    try withExtendedLifetime(output) { try emit(output.contents) }
  }

  @inline(__always) func encode(_ block: Block, row: Int, to output: Buffer<UInt8>, scratch: Buffer<UInt8>) {
    var count = isNumber.count
    if indexes == nil, block.width(row) > count {
      count = (count..<block.width(row)).last { !block.cell(row, $0).isEmpty }.map { $0 + 1 } ?? count
    }
    let start = output.count
    switch format {
    case .csv, .tsv:
      let delimiter: UInt8 = format == .csv ? 44 : .tab
      for place in 0..<count {
        if place > 0 { output.append(delimiter) }
        let cell = block.cell(row, indexes?[place] ?? place)
        CellWriter.delimited(guardsFormulas ? guarding(cell, in: scratch) : cell, delimiter: delimiter, to: output)
      }
      // Most readers would take a bare empty line for no row at all.
      if output.count == start, format == .csv { output.append(.doubleQuote, times: 2) }
    case .json, .jsonl:
      output.append(format == .json ? ",\n{" : "{")
      for place in 0..<count {
        if place > 0 { output.append(44) }
        (keys[ifPresent: place] ?? Self.key(ColumnID(place).letters)).withUnsafeBufferPointer { output.append($0) }
        CellWriter.json(block.cell(row, indexes?[place] ?? place), to: output)
      }
      output.append(125)
    case .markdown:
      output.append(124)
      for place in 0..<count {
        output.append(.space)
        CellWriter.markdown(block.cell(row, indexes?[place] ?? place), to: output)
        output.append(" |")
      }
    case .table:
      var owed = 0
      for place in 0..<count {
        let cell = block.cell(row, indexes?[place] ?? place)
        let padding = max(0, (widths[ifPresent: place] ?? 0) - Glyphs.width(of: cell, limit: 200))
        let isRight = isNumber[ifPresent: place] == true
        owed += isRight ? padding : 0
        if !cell.isEmpty {
          output.append(.space, times: owed)
          CellWriter.visible(cell, keepsLayout: schema.traits.isProse, to: output)
          owed = 0
        }
        owed += 2 + (isRight ? 0 : padding)
      }
    }
    if format != .json { output.append(.lineFeed) }
  }

  private func guarding(_ cell: Bytes, in scratch: Buffer<UInt8>) -> Bytes {
    guard CellWriter.isFormula(cell) else { return cell }
    _ = guarded.increment()
    scratch.count = 0
    scratch.append(39)
    scratch.append(cell)
    return scratch.contents
  }

  private static func key(_ name: String) -> [UInt8] {
    let output = Buffer<UInt8>()
    name.withBytes { CellWriter.json($0, to: output) }
    return withExtendedLifetime(output) { output.contents + [58] }
  }
}
