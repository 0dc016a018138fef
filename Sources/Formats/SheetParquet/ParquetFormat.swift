import SheetBase
import SheetIO
import SheetTable
import SheetWork

package struct ParquetFormat: FileFormat {
  package init() {}

  /// Text may start with `PAR1` or `PARENT` too, so the signature alone is not enough.
  package func claims(_ opening: Opening) throws -> Bool {
    let head = try opening.head()
    guard opening.options.format == nil, FileEnds.hasSignature(head) else { return false }
    let goesOnAsBinary = head.contains { $0 < .space && !$0.isBlank }
    return goesOnAsBinary || (try? FileEnds.footerRange(in: opening.bytes)) != nil
  }

  package func source(for opening: Opening) throws -> any Source {
    try opening.waitForEnd(of: "a Parquet file")
    return ParquetSource(opening: opening)
  }
}

private struct ParquetSource: Source {
  let opening: Opening

  var entries: [TableEntry] { [] }

  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    try ParquetTable(ParquetFile(opening.bytes), options: opening.options, compression: opening.compression)
  }
}
