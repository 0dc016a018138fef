import SheetBase
import SheetIO
import SheetPlatform
import SheetWork

/// Writes a table that an object holds by columns, or as names and rows, as an array of records.
struct RecordRewriter {
  static let nameOfSeries: String = "value"

  private static let pieceSize: Int = 64 << 10
  private static let nameOfLabels: StaticString = "\"(key)\""

  private let lexer: Lexer
  private let work: WorkHandle
  private let spool: Spool
  private let output: Buffer<UInt8> = Buffer()

  /// Nil for keyed records, which are read as they lie.
  static func records(of table: TableInObject, _ lexer: Lexer, _ work: WorkHandle) throws -> Spool? {
    let rewriter = RecordRewriter(lexer: lexer, work: work, spool: Spool(signal: work.signal))
    rewriter.output.append("[")
    switch table {
    case .keyedRecords: return nil
    case .columns(let columns): try rewriter.write(columns: columns, names: columns.map(lexer.name))
    case .series(let column): try rewriter.write(columns: [column], names: [nameOfSeries])
    case .namesAndRows(let names, let labels, let rows): try rewriter.write(rowsAt: rows, names: names, labels: labels)
    }
    rewriter.close(with: "]")
    try rewriter.spool.append(rewriter.output.contents)
    rewriter.spool.finish()
    return rewriter.spool
  }

  /// Cells that have labels are matched by those, since a column may lack some.
  private func write(columns: [Lexer.Child], names: [String]) throws {
    let keys = Self.keys(for: names)
    defer { withExtendedLifetime(keys) {} }
    let budget = MemoryBudget(for: "reading this JSON by its columns")
    try budget.take(lexer.count)
    let labels = TextIndex()
    var cells: [(row: Int32, column: Int32, value: Range<Int>)] = []
    for (index, column) in columns.enumerated() {
      let before = cells.count
      try lexer.forEachChild(at: column.value.lowerBound) { cell in
        let row = cell.key.isEmpty ? cells.count - before : Int(labels.number(of: lexer[cell.key]))
        cells.append((Int32(clamping: row), Int32(index), cell.value))
        return true
      }
      try budget.take((cells.count - before) * 2 * MemoryLayout.stride(ofValue: cells.first))
      try work.check()
    }
    cells.sort { $0.row < $1.row }
    let hasOwnLabels = !(0..<labels.count).allSatisfy { labels[$0].elementsEqual("\"\($0)\"".utf8) }
    var rest = cells[...]
    while let row = rest.first?.row {
      let own = rest.prefix { $0.row == row }
      rest = rest.dropFirst(own.count)
      try writeRecord(
        label: hasOwnLabels ? labels[Int(row)] : nil, own.map { (keys[Int($0.column)].contents, lexer[$0.value]) })
    }
  }

  private func write(rowsAt start: Int, names: [String], labels: [Lexer.Child]) throws {
    let keys = Self.keys(for: names)
    let hasOwnLabels = !labels.indices.allSatisfy { lexer[labels[$0].value].elementsEqual(String($0).utf8) }
    var index = 0
    try lexer.forEachChild(at: start) { row in
      let cells = lexer[row.value].first == "[" ? try lexer.children(at: row.value.lowerBound) : [row]
      guard cells.count <= keys.count else {
        throw Failure(
          "row \((index + 1).grouped) has \(cells.count.counted("value")) for \(keys.count.counted("name"))")
      }
      let label = hasOwnLabels ? labels[ifPresent: index].map { lexer[$0.value] } : nil
      try writeRecord(label: label, zip(keys, cells).map { ($0.contents, lexer[$1.value]) })
      index += 1
      return true
    }
    withExtendedLifetime(keys) {}
  }

  private static func keys(for names: [String]) -> [Buffer<UInt8>] {
    names.map { name in
      let key = Buffer<UInt8>()
      name.withBytes(key.append(jsonString:))
      return key
    }
  }

  private func writeRecord(label: Bytes?, _ members: [(key: Bytes, value: Bytes)]) throws {
    if output.count > Self.pieceSize {
      try work.check()
      try spool.append(output.contents)
      output.count = 0
    }
    output.append("{")
    for (key, value) in (label.map { [(Bytes(literal: Self.nameOfLabels), $0)] } ?? []) + members {
      output.append(key)
      output.append(":")
      output.append(value)
      output.append(",")
    }
    close(with: "},")
  }

  private func close(with ending: String) {
    if output[output.count - 1] == "," { output.count -= 1 }
    output.append(ending)
  }
}
