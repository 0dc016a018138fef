import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// Keys and figures, with their columns found. No row has been read for it.
package struct PivotPlan: Sendable {
  package struct Key: Sendable {
    /// A column's own name, or an expression as it was typed.
    package let name: String
    /// As an expression has to write it.
    package let operand: String
    package let column: ColumnID
  }

  /// The source, with a further column for each key or argument that is an expression.
  package let table: any Table
  package let rowKeys: [Key]
  package let acrossKeys: [Key]
  package private(set) var figures: [Aggregate]

  /// With no `figures`, the rows are counted.
  package init(
    rowKeys: [String], acrossKeys: [String], figures: [String], over source: any Table,
    matching: TextPattern.Options, _ work: WorkHandle
  ) throws {
    self.figures = figures.isEmpty ? [Aggregate(.count, of: nil)] : try figures.map(Aggregate.init(parsing:))
    let arguments = self.figures.compactMap(\.argument)
    let terms = try Terms(rowKeys + acrossKeys + arguments, in: source, matching: matching, work)
    func key(_ term: String) -> Key {
      Key(name: terms.name(of: term), operand: terms.operand(term), column: terms[term])
    }
    table = terms.table
    self.rowKeys = rowKeys.map(key)
    self.acrossKeys = acrossKeys.map(key)
    for (index, figure) in self.figures.enumerated() {
      guard let column = figure.argument.map({ terms[$0] }) else { continue }
      self.figures[index].column = column
      self.figures[index].isOfTest = table !== source && (table as? ComputedTable)?.isTest(column) ?? false
    }
    try checkGivenNames()
  }

  /// A name that two columns share would stand for the first of them in every other option.
  private func checkGivenNames() throws {
    let names = rowKeys.map(\.name) + figures.map(\.name)
    for given in figures.compactMap(\.givenName) where names.count(where: { $0 == given }) > 1 {
      throw Failure("there is a key or a figure named '\(given.abridged)' already")
    }
  }

  var figureColumns: [ColumnID] { figures.compactMap(\.column).withoutRepeats() }

  /// Runs `scan`, which fills one `Accumulators` for each thread, and runs it again if that changes a type.
  func accumulating<Part>(
    types: inout ColumnTypes, _ work: WorkHandle, accumulators: (Part) -> Accumulators,
    scan: (ColumnTypes) throws -> [Part]
  ) throws -> (parts: [Part], notices: [Notice]) {
    // A figure is refused only by the type of the whole column.
    let refused = figures.compactMap { figure in
      figure.column.flatMap { figure.function.takes(types[$0].kind) ? nil : $0 }
    }
    try types.settle(refused, work)
    let (parts, notices) = try types.reading(figureColumns, work) { types, misfits in
      let parts = try scan(types)
      for part in parts { misfits.add(accumulators(part).misfits) }
      return parts
    }
    let measured = figures.filter { !$0.function.isCount }.compactMap(\.column).withoutRepeats()
    let counted = (rowKeys + acrossKeys).map(\.column) + figures.filter(\.function.isCount).compactMap(\.column)
    return (parts, notices + types.noticesOfUnits(in: measured) + table.noticesOfMerges(in: counted))
  }
}
