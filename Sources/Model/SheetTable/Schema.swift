import SheetBase
import SheetValues

/// What a table's first rows say about it.
package struct Schema: Sendable {
  package var origin: Origin
  /// The text of the title and comment lines above the header.
  package var caption: [String] = []
  /// A workbook's title rows, which are drawn as cells above the header but are not part of the table.
  package var titleRows: [Row] = []
  package var header: [Row] = []
  /// The columns of the sample. A longer row that comes later adds unnamed text columns.
  package var columns: [Column]
  /// Group names over the empty header cells to their right.
  package var headerMerges: [CellRange] = []
  package var notices: [Notice] = []
  /// True where a slow pipe had not sent the whole sample, so that opening it again may guess better.
  package var isProvisional: Bool = false

  package init(origin: Origin, columns: [Column]) {
    self.origin = origin
    self.columns = columns
  }

  package subscript(id: ColumnID) -> Column { columns[ifPresent: id.index] ?? Column(name: id.letters) }

  /// Notices for the first few columns whose sample leaves a doubt, unless it has been `settled` since.
  package func openChoices(_ settled: [ColumnID: TypeGuess] = [:]) -> [Notice] {
    let open = columns.indices.filter { columns[$0].guess.notice(column: columns[$0].name) != nil }.prefix(5)
    return open.compactMap { (settled[ColumnID($0)] ?? columns[$0].guess).notice(column: columns[$0].name) }
  }
}

package struct Column: Equatable, Sendable {
  /// Unique within its table.
  package var name: String
  package var guess: TypeGuess

  package init(name: String, guess: TypeGuess = TypeGuess(.text, basis: .nothing)) {
    self.name = name
    self.guess = guess
  }

  package var type: ColumnType { guess.type }
}

/// The format that a table was read from.
package struct Origin: Equatable, Sendable {
  package enum Format: String, Sendable {
    case csv, boxed, aligned, text, xlsx
    /// Made by the program, as a frequency table is.
    case derived
  }

  package struct Sheet: Equatable, Sendable {
    package var name: String
    package var isHidden: Bool

    package init(name: String, isHidden: Bool) {
      self.name = name
      self.isHidden = isHidden
    }
  }

  package var format: Format
  package var delimiter: String?
  package var quote: String?
  package var encoding: String = "utf-8"
  package var compression: String?
  /// All the sheets of a workbook, and which of them this is.
  package var sheets: [Sheet] = []
  package var sheetIndex: Int = 0

  package init(format: Format) { self.format = format }
}

/// A workbook sheet's own layout.
package struct SheetDesign: Sendable {
  /// As the file states them.
  package var merges: [CellRange] = []
  /// Counted in the sheet's rows and columns, hidden ones too.
  package var frozenRows: Int = 0
  package var frozenColumns: Int = 0
  /// In characters.
  package var widths: [ColumnID: Int] = [:]
  package var hiddenColumns: Set<ColumnID> = []

  package init() {}
}
