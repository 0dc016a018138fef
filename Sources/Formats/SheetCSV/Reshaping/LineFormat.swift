import SheetBase

/// A way of drawing a table in lines of text.
protocol LineFormat: Sendable {
  /// How many lines of the sample stand above the table.
  var linesAbove: Int { get }
  /// Whether the drawing tells rows from all other lines. Only such a format is shown the next line.
  var isDrawn: Bool { get }
  /// Whether it is how a database shell prints a result.
  var isQueryResult: Bool { get }
  /// Whether the drawing marks the first record as the header.
  var hasHeader: Bool { get }
  var notices: [Notice] { get }

  /// The records that `line` completes; nil where it is no part of the table.
  mutating func records(in line: String, before next: String?) -> [[String]]?
  /// The records still held.
  mutating func heldRecords() -> [[String]]
}

extension LineFormat {
  var isDrawn: Bool { true }
  var isQueryResult: Bool { isDrawn }
  var hasHeader: Bool { true }
  var notices: [Notice] { [] }
}

/// What stood under a table that was rewritten.
struct Remainder: Sendable {
  var notes: [String] = []
  var notices: [Notice] = []
  /// Where the next table starts in the text.
  var nextOffset: Int?
}
