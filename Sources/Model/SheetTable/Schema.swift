import SheetBase
import SheetPlatform
import SheetValues

/// What a table's first rows say about it.
package struct Schema: Sendable {
  @Indirect package var origin: Origin
  package var traits: TableTraits = TableTraits()
  /// The text of the title and comment lines above the header.
  package var caption: [String] = []
  /// A workbook's title rows, which are drawn as cells above the header but are not part of the table.
  package var titleRows: [Row] = []
  package var header: [Row] = []
  package var columns: [Column]
  /// How many of the last columns turned up after the sample.
  package var lateColumnCount: Int = 0
  /// Group names over the empty header cells to their right.
  package var headerMerges: [CellRange] = []
  package var nullSpellings: NullSpellings?
  /// The zone in which its instants are spelled, where the user has named one.
  package var zone: TimeZone?
  /// What its rows are for. Nil where all are data, as in a typed table, and in what a step is given.
  @Indirect package var report: Report?
  /// The columns of another table, which stands beside this one.
  package var foreignColumns: Set<ColumnID> = []
  /// The next best way to read the table's start, where there was one.
  @Indirect package var runnerUp: OtherReading?
  package var notices: [Notice] = []
  /// True where a slow pipe had not sent the whole sample, so that opening it again may guess better.
  package var isProvisional: Bool = false
  /// The first records, whatever each was taken for.
  package var opening: [Row] = []

  package init(origin: Origin, columns: [Column]) {
    self.origin = origin
    self.columns = columns
  }

  /// The cells that a short row is padded to.
  package var sampledWidth: Int { columns.count - lateColumnCount }

  /// Adds columns, named by their letters, for a row that is longer than any before it.
  package mutating func grow(toWidth width: Int) {
    guard width > columns.count else { return }
    lateColumnCount += width - columns.count
    let names = columns.map(\.name) + (columns.count..<width).map { ColumnID($0).letters }
    columns += ColumnName.madeUnique(names)[columns.count...].map { Column(name: $0) }
  }

  package subscript(id: ColumnID) -> Column { columns[ifPresent: id.index] ?? Column(name: id.letters) }

  /// Throws if one of them can only be shown.
  package func checkUsable(_ ids: [ColumnID]) throws {
    for id in ids { if let refusal = columns[ifPresent: id.index]?.refusal { throw refusal } }
  }

  /// Notices for the first few columns whose sample leaves a doubt, unless it has been `settled` since.
  package func openChoices(_ settled: [ColumnID: TypeGuess] = [:]) -> [Notice] {
    let mostNamed = 5
    let guesses = columnIDs.lazy.map { (settled[$0] ?? self[$0].guess).notices(column: self[$0].name) }
    return guesses.filter { !$0.isEmpty }.prefix(mostNamed).flatMap { $0 }
  }
}

package struct Column: Equatable, Sendable {
  /// What its file says of its type that its values alone would not show.
  package enum Declaration: Equatable, Sendable {
    case float
    case decimal(places: Int)
    case instant(zone: String)
  }

  /// Unique within its table.
  package var name: String
  package var guess: TypeGuess
  /// In a typed table, the objects that it lies in and then its own key. Else empty.
  package var path: [String] = []
  /// What each row of a header called it, where those have since been made one.
  package var tiers: [String] = []
  package var declared: Declaration?
  /// What its file says that it holds, as a survey does of a variable.
  package var label: String?
  /// Set for a computed text, which JSON has as strings whatever type its values show.
  package var holdsStrings: Bool = false
  /// Set where its cells are plain results, which the screen and the formats for people write in this way.
  package var style: FigureStyle?
  /// Set where its cells only draw the others, as bars do, and so are not saved or copied with them.
  package var isDrawing: Bool = false
  /// Set where its cells can be shown, but neither printed nor computed with.
  package var refusal: Failure?

  package init(name: String, guess: TypeGuess = TypeGuess(.text, basis: .nothing)) {
    self.name = name
    self.guess = guess
  }

  package var type: ValueType { guess.type }
}
