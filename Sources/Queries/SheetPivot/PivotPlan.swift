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

  static var mostColumns: Int { 2000 }

  static func tooWide(_ columnCount: String) -> Failure {
    Failure("this pivot would have \(columnCount) columns, and the limit is \(mostColumns.grouped)")
  }

  /// The source, with a further column for each key or argument that is an expression.
  package let table: any Table
  package let rowKeys: [Key]
  package let acrossKeys: [Key]
  package let figures: [Aggregate]

  /// With no `figures`, the rows are counted.
  package init(
    rowKeys: [String], acrossKeys: [String], figures: [String], over source: any Table,
    matching: TextPattern.Options, _ work: WorkHandle
  ) throws {
    var parsed: [Aggregate] = figures.isEmpty ? [Aggregate.rowCount] : []
    for text in figures {
      var figure = try Aggregate(parsing: text)
      if figure.function == .arithmetic {
        figure.arithmetic = try FigureArithmetic(figure.formula, after: parsed, in: source.schema, matching: matching)
      }
      parsed.append(figure)
    }
    let arguments = parsed.flatMap(\.parts).compactMap(\.argument)
    let terms = try Terms(rowKeys + acrossKeys + arguments, in: source, matching: matching, work)
    func key(_ term: String) -> Key {
      Key(name: terms.name(of: term), operand: terms.operand(term), column: terms[term])
    }
    table = terms.table
    self.rowKeys = rowKeys.map(key)
    self.acrossKeys = acrossKeys.map(key)
    func located(_ figure: Aggregate) -> Aggregate {
      var own = figure
      own.column = figure.argument.map { terms[$0] }
      let computed = terms.table === source ? nil : terms.table as? ComputedTable
      own.isOfTest = own.column.flatMap { computed?.isTest($0) } ?? false
      if let parts = figure.arithmetic?.parts { own.arithmetic?.parts = parts.map(located) }
      return own
    }
    self.figures = parsed.map(located)
    try checkGivenNames()
  }

  /// A name that two columns share would stand for the first of them in every other option.
  private func checkGivenNames() throws {
    let names = rowKeys.map(\.name) + figures.map(\.name)
    for given in figures.compactMap(\.givenName) where names.count(where: { $0 == given }) > 1 {
      throw Failure("there is a key or a figure named '\(given.abridged)' already")
    }
  }

  /// The figures that are gathered from the rows. Those of `figures` are made of them.
  package var parts: [Aggregate] { figures.flatMap(\.parts) }

  /// Those across come first.
  var keyColumns: [ColumnID] { (acrossKeys + rowKeys).map(\.column) }
  var figureColumns: [ColumnID] { parts.compactMap(\.column).withoutRepeats() }

  /// One for each figure, from what the threads have gathered for `parts`.
  func figures(of gathered: [Partial<Accumulators>], groupCount: Int, types: ColumnTypes, _ work: WorkHandle) throws
    -> [Figures]
  {
    var rest = try Accumulators.figures(of: gathered, groupCount: groupCount, work)[...]
    return try figures.map { figure in
      let own = Array(rest.prefix(figure.parts.count))
      rest = rest.dropFirst(own.count)
      return try figure.arithmetic?.figures(of: own, groupCount: groupCount, types: types, work) ?? own[0]
    }
  }

  /// Runs `scan`, which fills one `Accumulators` for each thread, and runs it again if that changes a type.
  func accumulating<Part>(
    types: inout ColumnTypes, _ work: WorkHandle, accumulators: (Part) -> Accumulators,
    scan: (ColumnTypes) throws -> [Part]
  ) throws -> (parts: [Part], notices: [Notice]) {
    let figures = self.parts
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
    return (parts, notices + types.noticesOfUnits(in: measured))
  }
}
