import SheetBase
import SheetTable
import SheetText
import SheetValues

/// A test of computed values, which are made the columns of a block of its own.
final class ComputedTest: RowTest {
  private let writers: [VectorWriter]
  private let test: any RowTest
  private let computed: Block = Block()

  /// `make` is given an operand for each of `values`, which has its unit.
  init(_ values: [Expression], as kind: ValueType.Kind, tests: TestBuilder, make: ([Operand]) throws -> any RowTest)
    throws
  {
    writers = try values.map { try VectorWriter($0, as: kind, tests: tests) }
    let units = try values.map { kind == .number ? try tests.checker.type(of: $0)?.unit ?? .none : .none }
    test = try make(units.enumerated().map { Operand(ColumnID($0), type: ValueType(kind, unit: $1), claims: nil) })
  }

  /// For a computed text, which is tested as a column of `type` that has it would be.
  init(text: Expression, as type: ValueType, tests: TestBuilder, make: (Operand) throws -> any RowTest) throws {
    writers = [try VectorWriter(text, as: .text, tests: tests)]
    test = try make(Operand(ColumnID(0), type: type, claims: nil))
  }

  func evaluate(_ block: Block, misfits: inout Misfits) throws -> [Bool] {
    computed.dropVectors()
    computed.adoptVectors(count: block.count)
    for (index, writer) in writers.enumerated() {
      try writer.fill(computed.makeVector(for: ColumnID(index), encoding: .text), from: block, misfits: &misfits)
    }
    return try test.evaluate(computed, misfits: &misfits)
  }
}

/// `contains` or `is`, where what is looked for differs from row to row.
final class SpellingPairTest: RowTest {
  private let column: ColumnID
  private let wantedColumn: ColumnID
  private let needsWhole: Bool
  private let ignoresCase: Bool
  private let normalizer: TextNormalizer = TextNormalizer()
  private let wantedNormalizer: TextNormalizer = TextNormalizer()

  init(_ column: ColumnID, needsWhole: Bool, _ wantedColumn: ColumnID, matching: TextPattern.Options) {
    self.column = column
    self.wantedColumn = wantedColumn
    self.needsWhole = needsWhole
    ignoresCase = matching.ignoresCase
  }

  func evaluate(_ block: Block, misfits: inout Misfits) -> [Bool] {
    Array(count: block.count) { passes(block.cell($0, column.index), wanted: block.cell($0, wantedColumn.index)) }
  }

  /// As with a literal, case counts for `contains` only where what is looked for has a capital.
  private func passes(_ text: Bytes, wanted: Bytes) -> Bool {
    guard !needsWhole else { return normalizer.canonical(text).equals(wantedNormalizer.canonical(wanted)) }
    let lowered = wantedNormalizer.lowercased(wanted)
    guard !lowered.isEmpty else { return false }
    if ignoresCase || lowered.equals(normalizer.canonical(wanted)) {
      return normalizer.lowercased(text).firstRange(of: lowered) != nil
    }
    return normalizer.canonical(text).firstRange(of: wantedNormalizer.canonical(wanted)) != nil
  }
}
