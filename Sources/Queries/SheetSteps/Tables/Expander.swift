import SheetBase
import SheetTable
import SheetWork

/// The rule by which an `ExpandedTable` makes any number of rows from each row of its base.
protocol Expander: Sendable {
  /// What tells the columns that it makes apart.
  associatedtype Field: Hashable & Sendable
  associatedtype Rows: Expansion where Rows.Field == Field

  /// The columns of the base that it reads.
  var columns: [ColumnID] { get }
  /// Whether rows may have fields that it was not known to make.
  var findsFields: Bool { get }

  func expansion(of block: Block) throws -> Rows
  /// Whether a number format hides digits of the field, given the base's columns in which one does.
  func isRounded(_ field: Field, given rounded: Set<ColumnID>, _ work: WorkHandle) throws -> Bool
}

extension Expander {
  var findsFields: Bool { false }
}

/// What an `Expander` makes of one block.
protocol Expansion {
  associatedtype Field

  /// The fields that its rows have, where the expander `findsFields`.
  var fields: [(field: Field, column: Column)] { get }

  /// How many rows are made of one.
  func count(ofRow row: Int) -> Int
  func fill(_ vector: ColumnVector, with field: Field, for pieces: [Piece]) throws
  /// The column of the base that a piece's fields are from, if it is one.
  func column(behind piece: Piece) -> ColumnID?
}

extension Expansion {
  var fields: [(field: Field, column: Column)] { [] }

  func column(behind piece: Piece) -> ColumnID? { nil }
}

/// A row that is made: which of the block's rows it is from, and how many were made from that before it.
struct Piece {
  let row: Int
  let ordinal: Int
}

/// Where the cells in a column of an `ExpandedTable` come from.
enum ColumnSource<Field: Hashable & Sendable>: Hashable, Sendable {
  case base(ColumnID)
  case made(Field)
}
