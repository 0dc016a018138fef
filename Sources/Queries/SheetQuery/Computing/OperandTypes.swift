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

  subscript(column: ColumnID) -> ColumnType { guess(column).type }

  func guess(_ column: ColumnID) -> TypeGuess {
    column.index < firstAdded ? base.guess(column) : added[column.index - firstAdded]
  }

  /// `literal` as the table would store it, where it is compared with what comes of `columns`.
  func stored(_ literal: String, beside columns: [ColumnID]) -> String {
    let spellings = columns.lazy.filter { $0.index < firstAdded }.map { base.stored(literal, in: $0) }
    return spellings.first { $0 != literal } ?? literal
  }

  /// The order to read a date by, where it is compared with what comes of `columns`. Throws if nothing tells which.
  func dateOrder(of literal: String, beside columns: [ColumnID]) throws -> DateOrder {
    let dated = columns.filter { self[$0].kind == .date }
    if let ordered = dated.map(guess).first(where: \.hasOwnDateOrder) { return ordered.type.dateOrder }
    func read(_ order: DateOrder) -> Moment? { literal.withBytes { Moment($0.trimmed, order: order) } }
    let dayFirst = read(.dmy)
    let monthFirst = read(.mdy)
    guard dayFirst != monthFirst else { return .mdy }
    let shown = dated.lazy.filter { $0.index < firstAdded }.compactMap(base.shownDateOrder).first { read($0) != nil }
    if let shown { return shown }
    guard let dayFirst else { return .mdy }
    guard let monthFirst else { return .dmy }
    throw Failure("'\(literal.abridged)' may have its day or its month first; write \(dayFirst) or \(monthFirst)")
  }
}
