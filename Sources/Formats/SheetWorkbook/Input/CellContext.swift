/// What gives a sheet's cells their text.
package struct CellContext: Sendable {
  enum Purpose {
    case shown, stored
    /// Numbers are kept as their bits, for formulas to read.
    case formulas
  }

  let styles: StyleSheet
  let strings: (any SharedTexts)?
  let purpose: Purpose
  /// Whether a midnight keeps its time where its format shows one, since a date alone is not moved to another zone.
  var storesMidnight: Bool = false

  var showsStoredValues: Bool { purpose == .stored }
}
