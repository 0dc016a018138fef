import SheetBase

/// How a table differs from an older input, and how the other sheets of its own input do.
package struct Differences: Sendable {
  /// Of the table that is open.
  package let own: DiffTable
  /// The open sheet, and each other that differs. Empty unless several sheets were compared.
  package var sheets: [SheetChange] = []
  package var notices: [Notice] = []

  package init(own: DiffTable) { self.own = own }

  package var isAny: Bool { own.comparison.hasDifferences || sheets.contains(where: \.isDifference) }
}
