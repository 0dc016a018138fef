/// What a table was read from. It is for telling the user; what code may rely on is in `TableTraits`.
package struct Origin: Equatable, Sendable {
  /// For a table that the program has made, as a frequency table is.
  package static let derived: Origin = Origin(format: "derived")

  /// As `--dump-source` names it.
  package var format: String
  package var delimiter: String?
  package var quote: String?
  /// Nil where the format leaves no choice.
  package var encoding: String?
  package var compression: String?
  /// Whether it took a password. Nothing of it may then be kept unasked.
  package var isSecret: Bool = false
  /// The guesses that the title line shows before the encoding, as in "comma".
  package var labels: [String] = []

  package init(format: String) { self.format = format }
}

/// What a table can do, and how it wants to be shown.
package struct TableTraits: Equatable, Sendable {
  /// A cell's text may stand for a more exact value, which sorts and sums use. There, 5% is 0.05.
  package var hasStoredValues: Bool = false
  /// Its file says what each cell is, so its blocks are vectors with a `CellForm`, and a null is not empty text.
  package var isTyped: Bool = false
  /// Though it is not typed, its rows have forms, by which a null is drawn as one.
  package var showsNulls: Bool = false
  /// Each column costs as much to read as if it were a table of its own, so the screen asks only for those it shows.
  package var readsByColumn: Bool = false
  /// A column of any name may turn up until it has all been read, as a key of JSON may.
  package var gainsNamedColumns: Bool = false
  /// Its author knew the columns by their letters.
  package var hasColumnLetters: Bool = false
  /// Its rows are lines of a text, to be shown as a pager would.
  package var isProse: Bool = false
  /// Its one column is as wide as its longest cell, as a query plan has to be.
  package var showsWholeLines: Bool = false
  /// So many of its first columns are keys. They are frozen, and equal neighbours down them are merged.
  package var keyColumns: Int = 0
  /// So many of its last columns are totals, which stay in view.
  package var totalColumns: Int = 0
  /// Its footer stays in view.
  package var pinsFooter: Bool = false
  /// Its input is a series of results, of which it is the latest.
  package var isLatestOfSeries: Bool = false
  /// It only stands in for a table that has not been opened, and will never have rows.
  package var isPlaceholder: Bool = false

  package init() {}
}
