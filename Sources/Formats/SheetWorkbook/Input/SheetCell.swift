import SheetBase
import SheetValues

/// A cell as a file states it. Its bytes are UTF-8, and need last only until it has been added.
@usableFromInline package struct SheetCell {
  @usableFromInline package enum Value {
    /// It only has a look, or a formula whose result the file lacks.
    case empty
    case text(Bytes)
    /// By its index in the `SharedTexts`.
    case sharedText(Int)
    /// Its style's format may make it a date, counted in the days of the `DateSystem`.
    case number(Double)
    /// As in `-1.5E-3`. What is no number stays as text.
    case spelledNumber(Bytes)
    /// A number whose text the file has written out itself. Its style's format only tells whether it is a date.
    case shownNumber(Double, text: Bytes)
    /// A date, a time or a length of time in ISO 8601. It stays as spelled unless its style's format is for dates.
    case isoDate(Bytes)
    case boolean(Bool)
    /// As in `#DIV/0!`.
    case error(Bytes)
  }

  @usableFromInline package var value: Value
  /// From 0.
  @usableFromInline package var column: Int
  /// A number from the `StyleSheet`.
  @usableFromInline package var style: Int
  /// How many equal cells it stands for, from its column on.
  @usableFromInline package var repeats: Int = 1
  /// Without the leading `=`.
  @usableFromInline package var formula: Bytes = .none
  /// Names the formula that a block of cells shares, and that only the first of them spells.
  @usableFromInline package var sharedFormula: Int?

  @inlinable package init(_ value: Value, column: Int, style: Int = 0) {
    self.value = value
    self.column = column
    self.style = style
  }
}

/// What a file states of a row beside its cells.
package struct SheetRow {
  /// From 1.
  package var number: Int
  /// How many equal rows it stands for.
  package var repeats: Int = 1
  package var isHidden: Bool = false
  /// Of the cells that it does not state. It wins over their columns' styles.
  package var style: Int?
  /// How many groups it lies in.
  package var level: Int = 0

  package init(number: Int) { self.number = number }
}
