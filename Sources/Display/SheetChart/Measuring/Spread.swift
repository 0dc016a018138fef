import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The least and the greatest of some values.
package struct Spread: Equatable, Sendable {
  package private(set) var least: Double = .infinity
  package private(set) var greatest: Double = -.infinity
  private(set) var count: Int = 0
  private(set) var areAllWhole: Bool = true
  /// Those that the values are in, where they have been looked for.
  fileprivate(set) var currencies: [Currency] = []

  package init() {}

  package var isEmpty: Bool { count == 0 }

  /// NaN is no value.
  @inline(__always) mutating func add(_ value: Double) {
    guard !value.isNaN else { return }
    least = min(least, value)
    greatest = max(greatest, value)
    count += 1
    if value != value.rounded(.towardZero) { areAllWhole = false }
  }

  package mutating func add(_ other: Spread) {
    least = min(least, other.least)
    greatest = max(greatest, other.greatest)
    count += other.count
    areAllWhole = areAllWhole && other.areAllWhole
    if !other.currencies.isEmpty { currencies = (currencies + other.currencies).withoutRepeats() }
  }
}

/// The spread of each of some columns that turns out to be of numbers or dates.
package struct Spreads: Sendable {
  /// With the types that reading the columns has settled.
  package private(set) var rows: Relation
  package let byColumn: [ColumnID: Spread]
  package let notices: [Notice]

  package init(of columns: [ColumnID], in given: Relation, _ work: WorkHandle) throws {
    rows = given
    let (found, notices) = try rows.types.reading(columns, work) { types, misfits in
      var rows = given
      rows.types = types
      let measurable = columns.withoutRepeats().filter { types[$0].isMeasurable }
      guard !measurable.isEmpty else { return [ColumnID: Spread]() }
      let (parts, unreadable) = try rows.measuring(measurable, work) {
        measurable.map { _ in Spread() }
      } visit: { spreads, _, measurements in
        for (index, values) in measurements.values.enumerated() {
          for value in values.contents { spreads[index].add(value) }
          spreads[index].currencies = measurements.currencies[index]
        }
      }
      misfits = unreadable
      let totals = measurable.indices.map { index in parts.reduce(into: Spread()) { $0.add($1[index]) } }
      return Dictionary(uniqueKeysWithValues: zip(measurable, totals))
    }
    byColumn = found
    self.notices = notices + rows.types.noticesOfUnits(in: columns)
  }
}
