/// What a column is used as in a pivot.
package enum PivotRole: String {
  case rows, across, figure
}
