import SheetBase

/// What one scan asks of the table that it reads. A table may always give more.
package struct ScanRequest: Sendable {
  /// Says whether raw bytes might hold a match. It never looks for a quote, a backslash or a line end.
  package typealias Prefilter = @Sendable (Bytes) -> Bool

  /// In order, each once. Nil for whole rows.
  package let columns: [ColumnID]?
  /// Blocks that fail it need not be loaded.
  package let prefilter: Prefilter?
  package let prepared: PreparedBlocks = PreparedBlocks()

  package init(columns: [ColumnID]?, prefilter: Prefilter? = nil) {
    self.columns = columns.map { Set($0).sorted() }
    self.prefilter = prefilter
  }
}
