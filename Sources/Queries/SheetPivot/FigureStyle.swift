import SheetQuery
import SheetTable
import SheetValues

/// How the screen shows a figure: in its column's format where a workbook has one, and a mean rounded.
struct FigureStyle: Sendable {
  /// A pivot's figures are plain, but those under a column have its mark.
  var decimal: DecimalMark = .point
  private let isNumber: Bool
  private let isMean: Bool
  private var format: (@Sendable (Double) -> String)?

  init(_ figure: Figure, types: ColumnTypes, design: SheetDesign?) {
    isNumber = figure.resultType(types).kind == .number
    isMean = figure.function == .mean
    if !figure.function.isCount, let column = figure.column { format = design?.numberFormats[column] }
  }

  func shown(_ exact: String) -> String {
    guard isNumber, let number = BigDecimal(plain: exact) else { return exact }
    // A format of whole numbers would hide all that sets two means apart.
    let keepsFraction = { (format: (Double) -> String) in !isMean || format(1) != format(1.25) }
    if let format, keepsFraction(format), let value = Double(exact), value.isFinite { return format(value) }
    guard isMean || number.hasTooManyPlaces else {
      return number.spelled(decimal: decimal, isGrouped: false, places: 0)
    }
    return number.readable(decimal: decimal, isPadded: isMean)
  }
}
