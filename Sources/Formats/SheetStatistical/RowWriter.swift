import CReadStat
import SheetArrow
import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// Writes a file's rows to a spool as Arrow's batches, until they end or nothing holds the spool. One thread uses it.
final class RowWriter: @unchecked Sendable {
  /// The first is small, so that the first screen need not wait.
  private static let batchRows: (first: Int, later: Int) = (256, 4096)
  private static let batchBytes: Int = 1 << 20

  private let codebook: Codebook
  private weak var spool: Spool?
  private var writer: ArrowWriter
  private var arrays: [ColumnArray]
  private var writtenRows: Int = 0
  private var textSize: Int = 0

  init(_ codebook: Codebook, to spool: Spool) {
    self.codebook = codebook
    self.spool = spool
    writer = ArrowWriter(codebook.variables.map(\.field))
    writer.compresses = false
    arrays = codebook.variables.map { ColumnArray($0.field) }
  }

  func write(by parser: Parser) {
    let handlers = Parser.Handlers()
    var next = 0
    handlers.value = { [self] variable, value in
      guard next < arrays.count, parser.functions.readstat_variable_get_index(variable) == next else {
        throw Failure.inputChanged
      }
      append(value, of: variable, at: next, by: parser)
      next = (next + 1) % arrays.count
      guard next == 0 else { return }
      let size = textSize + arrays[0].count * arrays.count * MemoryLayout<Double>.size
      if arrays[0].count >= (writtenRows == 0 ? Self.batchRows.first : Self.batchRows.later) || size > Self.batchBytes {
        try flush()
      }
    }
    do {
      try writer.schemaMessage.withUnsafeBufferPointer { try spool?.append($0) }
      let outcome = Result { try parser.run(handlers) }
      // The rows before any damage are good.
      for array in arrays.prefix(next) { array.removeLast() }
      try flush()
      try outcome.get()
      guard writtenRows >= codebook.rowCount ?? 0 || arrays.isEmpty else {
        throw Failure("the \(parser.kind.program) file is cut short after \(writtenRows.counted("row"))")
      }
      spool?.finish()
    } catch {
      spool?.finish(failure: Failure(error))
    }
  }

  private func append(_ value: readstat_value_t, of stated: Parser.Variable, at index: Int, by parser: Parser) {
    let (array, variable) = (arrays[index], codebook.variables[index])
    guard parser.functions.readstat_value_is_missing(value, stated) == 0 else { return array.appendNull() }
    if let scale = variable.timeScale { return scale.append(parser.number(of: value), to: array) }
    switch variable.field.kind {
    case .integer: array.append(Int64(exactly: parser.number(of: value)) ?? 0)
    case .float: array.append(parser.number(of: value))
    default:
      let code = parser.spelling(of: value)
      let text = variable.labels[code] ?? code
      textSize += text.utf8.count
      // These programs have no other way to say that a text is missing.
      if text.isEmpty { array.appendNull() } else { text.withBytes { array.append(text: $0) } }
    }
  }

  private func flush() throws {
    guard let spool else { throw WorkHandle.Stopped() }
    let bytes = Buffer<UInt8>()
    _ = try writer.encode(arrays, into: bytes)
    writtenRows += arrays.first?.count ?? 0
    let progress = codebook.rowCount.map { Double(writtenRows) / Double(max(1, $0)) } ?? 0
    spool.report(phase: .reading, progress: min(1, progress), notices: [])
    try withExtendedLifetime(bytes) { try spool.append(bytes.contents) }
    arrays = codebook.variables.map { ColumnArray($0.field) }
    textSize = 0
  }
}
