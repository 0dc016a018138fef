import SheetBase
import SheetTable
import SheetText
import SheetValues

/// A column that a test or a formula reads by its type.
final class Operand {
  /// The columns whose misfits some operand counts, so that one that is read twice has them counted once.
  final class Claims {
    fileprivate var columns: Set<ColumnID> = []
  }

  let column: ColumnID
  let type: ValueType
  /// Nil for a computed value, whose own operands count theirs.
  private let claims: Claims?
  private lazy var countsMisfits: Bool = claims?.columns.insert(column).inserted ?? false
  private lazy var normalizer: TextNormalizer = TextNormalizer()
  private let key: Buffer<UInt8> = Buffer()

  init(_ column: ColumnID, type: ValueType, claims: Claims?) {
    self.column = column
    self.type = type
    self.claims = claims
  }

  /// Bytes that order as trimmed `text` does, until the next call. Nil for a value that is empty or unreadable.
  func sortKey(of text: Bytes) -> Bytes? {
    key.count = 0
    if type.kind == .text {
      guard !text.isEmpty else { return nil }
      normalizer.appendSortKey(text, to: key)
    } else {
      guard type.key(text) != nil else { return nil }
      type.appendExactKey(text, to: key)
    }
    return key.contents
  }

  @inline(__always) func noteMisfit(_ text: Bytes, in misfits: inout Misfits) {
    if !text.isEmpty, countsMisfits { misfits.note(text, in: column) }
  }
}
