import SheetBase

/// One row that owns its cells, for the screen and for guessing. Loops over a file use `Block`.
@usableFromInline package struct Row: Equatable, Sendable {
  /// The number of the file's record, from 1.
  package var number: Int
  /// By column index. Only a workbook has them, and only for cells that differ from the default.
  @usableFromInline package var details: [Int: CellDetail] = [:]
  /// By column index. Only a typed table has them.
  package var forms: [CellForm] = []
  /// Set in a comparison, on a row that differs from the old table.
  package var change: RowChange?

  // The cells as a block held them, so that taking a row of 9,000 cells is two copies.
  @usableFromInline var bytes: [UInt8]
  @usableFromInline var starts: [UInt32]
  @usableFromInline var quoting: Quoting?

  package init(number: Int, cells: [String]) {
    self.number = number
    bytes = []
    starts = [0]
    for cell in cells {
      bytes += cell.utf8
      bytes.append(0)
      starts.append(UInt32(bytes.count))
    }
  }

  init(number: Int, bytes: [UInt8], starts: [UInt32], quoting: Quoting?) {
    self.number = number
    self.bytes = bytes
    self.starts = starts
    self.quoting = quoting
  }

  @inlinable package var count: Int { starts.count - 1 }

  package var cells: [String] { (0..<count).map { self[$0] } }

  /// Its filled cells as one line of text.
  package var asLine: String { cells.map(\.trimmed).filter { !$0.isEmpty }.joined(separator: " ") }

  package var isBlank: Bool { (0..<count).allSatisfy { withCell($0) { $0.trimmed.isEmpty } } }

  /// The text as shown; empty past the row's end.
  package subscript(column: Int) -> String { withCell(column) { $0.string } }

  /// What sorts and sums use: a workbook cell's stored value, else the text.
  package func value(_ column: Int) -> String { details[column]?.stored ?? self[column] }

  @inlinable package func withValue<Result>(_ column: Int, _ body: (Bytes) -> Result) -> Result {
    if !details.isEmpty, let stored = details[column]?.stored { return stored.withBytes(body) }
    return withCell(column, body)
  }

  @inlinable package func withCell<Result>(_ column: Int, _ body: (Bytes) -> Result) -> Result {
    guard column >= 0, column < count else { return body(.none) }
    return bytes.withUnsafeBufferPointer { bytes in
      let field = bytes.part(Int(starts[column] - starts[0]), Int(starts[column + 1] - starts[0]) - 1)
      guard let quoting else { return body(field) }
      let (inner, hasDoubledQuotes) = quoting.unwrap(field)
      guard hasDoubledQuotes else { return body(inner) }
      let copy = Buffer<UInt8>(capacity: inner.count)
      return withExtendedLifetime(copy) { body(quoting.undouble(inner, into: copy.base)) }
    }
  }
}

/// How a row differs from the old table.
@usableFromInline package struct RowChange: Equatable, Sendable {
  @usableFromInline package struct Kinds: OptionSet, Sendable {
    @usableFromInline package let rawValue: UInt8

    @inlinable package init(rawValue: UInt8) { self.rawValue = rawValue }

    package static var unchanged: Kinds { Kinds(rawValue: 0) }
    package static var inserted: Kinds { Kinds(rawValue: 1) }
    package static var deleted: Kinds { Kinds(rawValue: 2) }
    package static var updated: Kinds { Kinds(rawValue: 4) }
    package static var moved: Kinds { Kinds(rawValue: 8) }
  }

  /// Each without its `=`, and nil for a cell that has none.
  package struct Formulas: Equatable, Sendable {
    package let old: String?
    package let new: String?

    package init(old: String?, new: String?) {
      self.old = old
      self.new = new
    }
  }

  package var kinds: Kinds
  package var oldNumber: Int?
  /// The old text of each changed cell, by column index.
  package var oldCells: [Int: String] = [:]
  /// Where only a cell's stored value has changed, the new one; `oldCells` then has the old one.
  package var newValues: [Int: String] = [:]
  /// Of each cell whose formula was edited, by column index.
  package var formulas: [Int: Formulas] = [:]

  package init(kinds: Kinds, oldNumber: Int?) {
    self.kinds = kinds
    self.oldNumber = oldNumber
  }

  package func touches(_ column: Int) -> Bool { oldCells[column] != nil || formulas[column] != nil }

  /// What a changed cell that shows `text` was and is: by its values, or where those agree, by its formulas.
  package func texts(in column: Int, showing text: String) -> (old: String, new: String)? {
    oldCells[column].map { ($0, newValues[column] ?? text) } ?? formulas(in: column, showing: text)
  }

  /// Where the cell had or has no formula, its value stands for one.
  package func formulas(in column: Int, showing text: String) -> (old: String, new: String)? {
    guard let own = formulas[column] else { return nil }
    return (own.old.map { "=" + $0 } ?? oldCells[column] ?? text, own.new.map { "=" + $0 } ?? text)
  }
}
