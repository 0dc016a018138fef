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
  private let matching: TextPattern.Options
  private let shelf: Locked<Shelf> = Locked(Shelf())

  /// Throws where the types do not go together, or a literal cannot be read.
  init(_ added: AddedColumns, baseTypes: ColumnTypes, matching: TextPattern.Options) throws {
    self.added = added
    self.baseTypes = baseTypes
    self.matching = matching
    var types = OperandTypes(baseTypes, firstAdded: added.places.lowerBound)
    for (definition, expression) in zip(added.definitions, added.expressions) {
      types.added.append(try Self.guess(for: expression, givenKind: definition.kind, types: types))
    }
    self.types = types
    let writers = try makeWriters()
    shelf.with { $0.spare.append(writers) }
  }

  private static func guess(for expression: Expression, givenKind: ValueType.Kind?, types: OperandTypes) throws
    -> TypeGuess
  {
    let kind = try TypeChecker(types: types).kind(of: expression) ?? .text
    var guess = expression.column.map(types.guess) ?? TypeGuess(ValueType(kind), basis: .given)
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
    try added.expressions.map { try VectorWriter(columnOf: $0, tests: TestBuilder(types: types, matching: matching)) }
  }
}
