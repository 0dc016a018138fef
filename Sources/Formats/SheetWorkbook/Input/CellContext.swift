/// What gives a sheet's cells their text.
package struct CellContext: Sendable {
  let styles: StyleSheet
  let strings: (any SharedTexts)?
  let showsStoredValues: Bool
}
