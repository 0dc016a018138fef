import SheetBase
import SheetQuery
import SheetTable
import SheetValues

/// How the screen shows a figure: in its column's format where a workbook has one, and else with no excess of places.
struct FigureStyle: Sendable {
  private static var mostSampledGroups: Int { 64 }

  /// A pivot's figures are plain, but those under a column have its mark.
  var decimal: DecimalMark = .point
  private let isNumber: Bool
  /// Set where figures are rounded. It is one count for them all, so that their marks line up.
  private var places: Int?
  private var format: (@Sendable (Double) -> String)?

  /// `text` gives the figure of each of `groupCount` groups.
  init(_ figure: Aggregate, types: ColumnTypes, design: SheetDesign?, groupCount: Int, text: (Int) -> String) {
    isNumber = figure.resultType(types).kind == .number
    guard isNumber, !figure.function.isCount else { return }
    let groups = stride(from: 0, to: groupCount, by: groupCount / Self.mostSampledGroups + 1)
    let sample = groups.compactMap { BigDecimal(plain: text($0)) }
    if figure.function == .mean || sample.contains(where: \.hasTooManyPlaces) {
      let wanted = sample.map(\.readablePlaces).sorted()
      places = wanted[ifPresent: (wanted.count - 1) / 2]
    }
    guard let own = figure.column.flatMap({ design?.numberFormats[$0] }) else { return }
    // A format of whole numbers would hide all that sets two means apart.
    let showsFractions = own(1) != own(1.25)
    let mayHaveFraction = figure.function == .mean || figure.function == .median
    if showsFractions || !mayHaveFraction { format = own }
  }

  func shown(_ exact: String) -> String {
    guard isNumber, let number = BigDecimal(plain: exact) else { return exact }
    if let formatted = number.formatted(by: format) { return formatted }
    let rounded = places.map(number.rounded(places:)) ?? number
    return rounded.spelled(decimal: decimal, isGrouped: false, places: places ?? 0)
  }
}
