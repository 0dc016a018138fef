import SheetBase
import SheetFormats
import SheetIO
import SheetTable

/// A whole file; or else pages, a `|` and a footer, so that a change of length does not lose the footer.
package enum ParquetFuzzing {
  private static let signature: [UInt8] = Array("PAR1".utf8)
  private static let mostCells: Int = 100_000

  package static func fault(in input: [UInt8]) -> String? {
    let file = input.starts(with: signature) ? input : wrapped(input)
    FuzzTarget.read(file)
    guard let scanned = open(file), let browsed = open(file), scanned.schema.origin.format == "parquet",
      scanned.extent.rows > 0, scanned.extent.rows * scanned.extent.columns < mostCells
    else { return nil }
    _ = scanned.facts
    return disagreement(of: scanned, with: browsed)
  }

  private static func open(_ file: [UInt8]) -> (any Table)? {
    try? OpenedTable(Input(source: MemorySource(file)), options: ReadingOptions(), FuzzTarget.work).table
  }

  /// Where neither meets damage, a row on the screen must be the row of a scan.
  private static func disagreement(of scanned: any Table, with browsed: any Table) -> String? {
    let block = Block()
    let span = scanned.span(from: 0)
    let bounds = scanned.schema.columnIDs.map { ScanRequest.Bounds(column: $0, keys: 0...UInt64.max) }
    let isLoaded = (try? scanned.load(span, into: block, for: ScanRequest(columns: nil, bounds: bounds))) ?? false
    let last = span.upperBound - 1
    let row = browsed.row(at: last)
    guard isLoaded, scanned.extent.failure == nil, browsed.extent.failure == nil else { return nil }
    return row.map(values) == values(of: block.row(last))
      ? nil : "row \(last + 1) differs between the screen and a scan"
  }

  /// The screen spells some of them in a style, such as a duration.
  private static func values(of row: Row) -> [String] { (0..<row.count).map { row.withValue($0, \.string) } }

  private static func wrapped(_ input: [UInt8]) -> [UInt8] {
    let pages = input.prefix { $0 != UInt8(ascii: "|") }
    let footer = input.dropFirst(pages.count + 1)
    let size = withUnsafeBytes(of: UInt32(footer.count).littleEndian, Array.init)
    return signature + pages + footer + size + signature
  }
}
