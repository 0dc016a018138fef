import SheetBase
import SheetTable
import SheetText
import SheetValues

/// A column that a test or an evaluator reads by its type.
final class Operand {
  /// The columns whose misfits some operand counts, so that one that is read twice has them counted once.
  final class Claims {
    fileprivate var columns: Set<ColumnID> = []
  }

  private let values: ValueVector
  /// Nil for a computed value, whose own operands count theirs.
  private let claims: Claims?
  private lazy var countsMisfits: Bool = claims?.columns.insert(column).inserted ?? false
  private lazy var normalizer: TextNormalizer = TextNormalizer()
  private let key: Buffer<UInt8> = Buffer()

  init(_ column: ColumnID, type: ValueType, claims: Claims?) {
    values = ValueVector(column, type: type)
    self.claims = claims
  }

  var column: ColumnID { values.column }
  var type: ValueType { values.type }

  /// Gives `body` its values in `block`, and then counts those that could not be read.
  @inline(__always) func read<Result>(_ block: Block, misfits: inout Misfits, _ body: (ValueVector) throws -> Result)
    rethrows -> Result
  {
    let result = try body(values.decode(block))
    if countsMisfits { values.noteMisfits(in: &misfits) }
    return result
  }

  /// Bytes that order as `cell` does, until the next call. Nil for a value that is empty or unreadable.
  func sortKey(of cell: Bytes) -> Bytes? {
    let text = cell.trimmed
    guard !text.isEmpty else { return nil }
    key.count = 0
    if type.kind == .text { normalizer.appendSortKey(text, to: key) } else { type.appendExactKey(text, to: key) }
    return type.kind == .text || key.count > 0 ? key.contents : nil
  }
}
