import SheetBase

/// What one scan asks of the table that it reads. A table may always give more.
package struct ScanRequest: Sendable {
  /// Says whether raw bytes might hold a match. It never looks for a quote, a backslash or a line end.
  package typealias Prefilter = @Sendable (Bytes) -> Bool

  /// What a column's value has to lie within for its row to be of use.
  package struct Bounds: Equatable, Sendable {
    package var column: ColumnID
    /// The bits of `ValueKey`s, by the type that the column has in the schema.
    package var keys: ClosedRange<UInt64>

    package init(column: ColumnID, keys: ClosedRange<UInt64>) {
      self.column = column
      self.keys = keys
    }
  }

  /// In order, each once. Nil for whole rows.
  package let columns: [ColumnID]?
  /// Blocks that fail it need not be loaded.
  package let prefilter: Prefilter?
  /// Blocks that lie outside any of them need not be loaded.
  package let bounds: [Bounds]
  package let prepared: PreparedBlocks

  package init(columns: [ColumnID]?, prefilter: Prefilter? = nil, bounds: [Bounds] = []) {
    self.init(columns: columns, prefilter: prefilter, bounds: bounds, prepared: PreparedBlocks())
  }

  private init(columns: [ColumnID]?, prefilter: Prefilter?, bounds: [Bounds], prepared: PreparedBlocks) {
    self.columns = columns.map(Self.inOrder)
    self.prefilter = prefilter
    self.bounds = bounds
    self.prepared = prepared
  }

  /// What the same scan asks of a table that lies under the one that it reads.
  package func passedOn(columns: [ColumnID]?, prefilter: Prefilter?, bounds: [Bounds]) -> ScanRequest {
    ScanRequest(columns: columns, prefilter: prefilter, bounds: bounds, prepared: prepared)
  }

  /// A request is passed on for each block, and is mostly in order already.
  private static func inOrder(_ columns: [ColumnID]) -> [ColumnID] {
    zip(columns, columns.dropFirst()).allSatisfy(<) ? columns : Set(columns).sorted()
  }
}
