import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// The added columns under one decision on the types of their operands. Threads share it.
final class Computation: Sendable {
  /// Only the thread that has taken some writers from here touches them.
  private struct Shelf: @unchecked Sendable {
    var spare: [[VectorWriter]] = []
  }

  let added: AddedColumns
  let baseTypes: ColumnTypes
  /// With those of the added columns.
  let types: OperandTypes
  let ledger: MisfitLedger = MisfitLedger()
  private let shelf: Locked<Shelf> = Locked(Shelf())

  /// Throws where the types do not go together, or a literal cannot be read.
  init(_ added: AddedColumns, baseTypes: ColumnTypes, matching: TextPattern.Options) throws {
    self.added = added
    self.baseTypes = baseTypes
    var types = OperandTypes(baseTypes, matching: matching, firstAdded: added.places.lowerBound)
    for (definition, expression) in zip(added.definitions, added.expressions) {
      types.added.append((expression, try Self.guess(for: expression, givenKind: definition.kind, types: types)))
    }
    self.types = types
    let writers = try makeWriters()
    shelf.with { $0.spare.append(writers) }
  }

  /// Those that are added, with what they need to be shown and written.
  var columns: [Column] {
    zip(added.definitions, types.added).map { definition, typed in
      var column = Column(name: definition.name, guess: typed.guess)
      guard typed.expression.column == nil else { return column }
      column.holdsStrings = (try? TypeChecker(types: types).declaredType(of: typed.expression))?.kind == .text
      // Shown plainly, a fraction would pass for a percentage, and two currencies for one.
      let unit = column.type.unit
      if !column.holdsStrings, unit.isPercent || unit == .currencies { column.style = FigureStyle(unit: unit) }
      return column
    }
  }

  private static func guess(for expression: Expression, givenKind: ValueType.Kind?, types: OperandTypes) throws
    -> TypeGuess
  {
    let type = try TypeChecker(types: types).declaredType(of: expression) ?? .text
    var guess = expression.column.map(types.guess) ?? TypeGuess(type, basis: .given)
    if type.kind == .text, expression.call != nil { guess = try types.guess(ofText: expression) }
    guard let givenKind else { return guess }
    guess.type.impose(givenKind)
    return TypeGuess(guess.type, basis: .given)
  }

  /// Puts the added columns into a block of the base, and computes those that are `needed`.
  /// Returns the operands that had a value which their type could not read, or which stands for none.
  func widen(_ block: Block, needed: [Bool]) throws -> Misfits {
    let writers = try shelf.with { $0.spare.popLast() } ?? makeWriters()
    defer { shelf.with { $0.spare.append(writers) } }
    var misfits = Misfits()
    for (index, place) in added.places.enumerated() {
      guard needed[index] else {
        block.insertUnreadColumn(at: place)
        continue
      }
      try block.insertColumn(at: place) { try writers[index].fill($0, from: block, misfits: &misfits) }
    }
    return misfits
  }

  private func makeWriters() throws -> [VectorWriter] {
    try added.expressions.map { try VectorWriter(columnOf: $0, tests: TestBuilder(types: types)) }
  }
}
