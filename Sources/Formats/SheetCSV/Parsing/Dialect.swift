import SheetBase

/// How a text marks its cells.
package struct Dialect: Equatable, Sendable {
  /// One character's bytes; none in a table of one column.
  package var delimiter: [UInt8]
  package var quote: UInt8?
  /// Whether a backslash makes the next quote, delimiter or backslash ordinary.
  package var hasEscapes: Bool = false
  /// Whether a space after a delimiter belongs to it.
  package var skipsSpace: Bool = false

  /// Whether an equals sign before an opening quote belongs to it, as in `="007"`, which keeps a spreadsheet's hands off.
  package var hasFormulaQuotes: Bool = false

  package init(delimiter: [UInt8], quote: UInt8? = .doubleQuote) {
    self.delimiter = delimiter
    self.quote = quote
  }

  /// The bytes that the vector loops take, where they can read this dialect. LF stands for one that it lacks.
  var vectorBytes: (delimiter: UInt8, quote: UInt8)? {
    guard delimiter.count <= 1, !hasEscapes, !hasFormulaQuotes else { return nil }
    return (delimiter: delimiter.first ?? .lineFeed, quote: quote ?? .lineFeed)
  }
}
