import SheetTable
import SheetValues

/// The types of the columns that an expression may use: a table's own, and then those computed so far.
struct OperandTypes: Sendable {
  private let base: ColumnTypes
  private let firstAdded: Int
  var added: [TypeGuess] = []

  init(_ base: ColumnTypes, firstAdded: Int = .max) {
    self.base = base
    self.firstAdded = firstAdded
  }

  subscript(column: ColumnID) -> ColumnType { guess(column).type }

  func guess(_ column: ColumnID) -> TypeGuess {
    column.index < firstAdded ? base.guess(column) : added[column.index - firstAdded]
  }

  /// `literal` as the table would store it, where it is compared with what comes of `columns`.
  func stored(_ literal: String, beside columns: [ColumnID]) -> String {
    let spellings = columns.lazy.filter { $0.index < firstAdded }.map { base.stored(literal, in: $0) }
    return spellings.first { $0 != literal } ?? literal
  }
}
