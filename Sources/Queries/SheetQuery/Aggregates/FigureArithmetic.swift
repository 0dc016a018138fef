import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// An expression whose operands are figures, such as `sum(a) / sum(b)`. It is worked out for totals as for any group.
package struct FigureArithmetic: Equatable, Sendable {
  /// What it has come to in each group.
  struct Results {
    var type: ValueType
    var amounts: [Amount] = []
    /// For the groups in which a part has amounts in several currencies.
    var refusals: [Int: Failure] = [:]
  }

  private static var groupsPerBlock: Int { 1024 }

  /// The figures in it, in their order.
  package var parts: [Aggregate]
  /// With the formulas of other figures in place of their names.
  let source: String
  private let matching: TextPattern.Options

  /// `formula` may use the names that were given to `earlier` figures.
  package init(_ formula: String, after earlier: [Aggregate], in schema: Schema, matching: TextPattern.Options) throws {
    self.matching = matching
    var wider = schema
    let named = earlier.filter { $0.givenName != nil }
    wider.columns += named.map { Column(name: $0.name) }
    var source = formula
    for operand in try Self.parse(formula, in: wider).columnsOutsideWindows.reversed() {
      let name = ColumnName.unbracketed(String(operand.text)).lowercased()
      guard let figure = named.last(where: { $0.name.lowercased() == name }) else {
        throw operand.fault(
          "\(operand.excerpt) has a value in each row, and needs a figure such as sum(\(operand.excerpt))")
      }
      let before = formula[..<operand.text.startIndex]
      let after = source.dropFirst(before.count + operand.text.count)
      source = "\(before)(\(figure.arithmetic?.source ?? figure.formula))\(after)"
    }
    self.source = source
    parts = try Self.parse(source, in: schema).windows.compactMap { window in
      window.function.figure.map { Aggregate($0, of: window.argument.map { String($0.text).trimmed }) }
    }
    guard !parts.isEmpty else { throw Aggregate.unknown(formula, in: formula) }
  }

  /// Throws where its operands do not go together. `types` are those of the table that its parts read.
  package func check(_ types: ColumnTypes, _ work: WorkHandle) throws {
    _ = try results(of: nil, groupCount: 0, types: types, work)
  }

  /// `figures` are those of its parts.
  package func figures(of figures: [Figures], groupCount: Int, types: ColumnTypes, _ work: WorkHandle) throws -> Figures
  {
    Figures(try results(of: figures, groupCount: groupCount, types: types, work))
  }

  private static func parse(_ source: String, in schema: Schema) throws -> Expression {
    try ExpressionParser.parse(source, schema: schema, needsTest: false, scope: .group)
  }

  /// The groups stand in for the rows of a table, whose windows are the figures.
  private func results(of figures: [Figures]?, groupCount: Int, types: ColumnTypes, _ work: WorkHandle) throws
    -> Results
  {
    let expression = try Self.parse(source, in: types.schema)
    var operands = OperandTypes(types, matching: matching)
    operands.samplesTexts = false
    let tests = TestBuilder(types: operands)
    var results = Results(type: try tests.checker.declaredType(of: expression) ?? .text)
    for (window, (part, own)) in zip(expression.windows, zip(parts, figures ?? [])) {
      let type = part.resultType(types, figures: own)
      let held = try HeldCells(own, of: part.function, groupCount: groupCount, isNumber: type.kind == .number, work) {
        results.refusals[$0] = part.refusal(of: $1)
      }
      window.values.with { $0 = WindowValues(held: held, layout: .byRow) }
      if results.type.unit.isMoney, type.unit.isMoney, type.unit != results.type.unit {
        results.type.unit = .currencies
      }
    }
    let writer = try VectorWriter(columnOf: expression, tests: tests)
    let block = Block()
    let vector = ColumnVector()
    var misfits = Misfits()
    let usual = try tests.checker.type(of: expression)?.unit.currency ?? .none
    for start in stride(from: 0, to: groupCount, by: Self.groupsPerBlock) {
      try work.check()
      block.firstRow = start
      block.adoptVectors(count: min(Self.groupsPerBlock, groupCount - start))
      try writer.fill(vector, from: block, misfits: &misfits)
      for (row, text) in vector.cells.enumerated() {
        let own = vector.storedValues.contents[ifPresent: row].flatMap(ValueType.number.number)?.currency
        let isRefused = results.refusals[start + row] != nil
        results.amounts.append(Amount(text: isRefused ? "" : text.string, currency: own ?? usual))
      }
    }
    return results
  }
}

extension Expression {
  fileprivate var columnsOutsideWindows: [Expression] {
    if case .window = form { return [] }
    // `between` has its subject twice.
    let all = column == nil ? parts.flatMap(\.columnsOutsideWindows) : [self]
    return Dictionary(all.map { ($0.text.startIndex, $0) }) { first, _ in first }.sorted { $0.key < $1.key }.map(
      \.value)
  }
}
