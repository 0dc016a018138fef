import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// Values that are handed over one at a time, as those of a group in SQL are, for a figure to be made of them.
package final class HeldValues {
  private let block: Block = Block()
  private let vector: ColumnVector
  private var droppedCount: Int = 0
  private let budget: MemoryBudget

  package init(budget: MemoryBudget) {
    self.budget = budget
    vector = block.makeVector(for: ColumnID(0), encoding: .text)
  }

  /// `spell` appends it plainly.
  package func append(_ spell: (Buffer<UInt8>) -> Void) throws {
    let before = vector.storage.capacity
    spell(vector.storage)
    vector.endText()
    let copies = 4
    if vector.storage.capacity > before { try budget.take((vector.storage.capacity - before) * copies) }
  }

  package func dropFirst() { droppedCount += 1 }

  /// Empty where there is none.
  package func figure(_ function: Aggregate.Function, of type: ValueType) throws -> String {
    vector.pointTextsIntoStorage()
    vector.texts.removeFirst(droppedCount)
    block.adoptVectors(count: vector.texts.count)
    var aggregate = Aggregate(function, of: nil)
    aggregate.column = ColumnID(0)
    let accumulators = Accumulators(for: [aggregate], budget: budget) { _ in type }
    let groups = Buffer<UInt32>(repeating: 0, count: block.count)
    try withExtendedLifetime(groups) {
      try accumulators.add(GroupedBlock(block: block, groups: groups.base, groupCount: 1))
    }
    let figures = try Accumulators.figures(of: [Partial(accumulators, targets: [0])], groupCount: 1, .unstoppable)
    return figures[0].amounts(of: function, group: 0).first?.text ?? ""
  }
}
