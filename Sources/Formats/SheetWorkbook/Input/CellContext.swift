/// What gives a sheet's cells their text.
package struct CellContext: Sendable {
  let styles: StyleSheet
  let strings: (any SharedTexts)?
  let showsStoredValues: Bool
  /// Whether a midnight keeps its time where its format shows one, since a date alone is not moved to another zone.
  let storesMidnight: Bool
}
