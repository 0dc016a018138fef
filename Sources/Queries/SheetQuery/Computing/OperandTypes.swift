import SheetBase
import SheetPlatform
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

  subscript(column: ColumnID) -> ValueType { guess(column).type }

  func guess(_ column: ColumnID) -> TypeGuess {
    column.index < firstAdded ? base.guess(column) : added[column.index - firstAdded]
  }

  /// `literal` as the table would store it, where it is compared with what comes of `columns`.
  func stored(_ literal: String, beside columns: [ColumnID]) -> String {
    let spellings = columns.lazy.filter { $0.index < firstAdded }.map { base.stored(literal, in: $0) }
    return spellings.first { $0 != literal } ?? literal
  }

  /// The order to read a date by, where it is compared with what comes of `columns`.
  func dateOrder(of literal: String, beside columns: [ColumnID]) -> DateOrder {
    let dated = columns.filter { self[$0].kind == .date }
    return base.dateOrder(of: literal, guesses: dated.map(guess), shownIn: dated.filter { $0.index < firstAdded })
      ?? .mdy
  }
}
