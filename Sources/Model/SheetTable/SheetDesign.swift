import SheetBase
import SheetValues

/// A workbook sheet's own layout.
package struct SheetDesign: Sendable {
  package struct Link: Equatable, Sendable {
    package var range: CellRange
    /// An address on the web, a file, or a place in the workbook as in `#Sheet2!A1`.
    package var target: String

    package init(range: CellRange, target: String) {
      self.range = range
      self.target = target
    }
  }

  /// Rows or columns that their author has made foldable.
  package struct Group: Hashable, Sendable {
    package var members: ClosedRange<Int>
    /// The row or column beside them that sums them up, and stays when they are folded.
    package var summary: Int
    /// Whether it was saved folded. Its members are then hidden.
    package var isCollapsed: Bool

    package init(members: ClosedRange<Int>, summary: Int, isCollapsed: Bool) {
      self.members = members
      self.summary = summary
      self.isCollapsed = isCollapsed
    }
  }

  /// As the file states them.
  package var merges: [CellRange] = []
  /// Counted in the sheet's rows and columns, hidden ones too.
  package var frozenRows: Int = 0
  package var frozenColumns: Int = 0
  /// In characters.
  package var widths: [ColumnID: Int] = [:]
  package var hiddenColumns: Set<ColumnID> = []
  /// Notes and comments, each after its author's name where the file has one.
  package var notes: [Address: String] = [:]
  package var links: [Link] = []
  /// Why a formula cannot be computed, as in "calls FOO".
  package var unknowns: [Address: String] = [:]
  /// By row numbers, and by the indexes of `ColumnID`s. Two groups are apart, or one holds the other.
  package var rowGroups: [Group] = []
  package var columnGroups: [Group] = []
  /// By row number and column index: the fills of the rows that are skipped as empty, and yet are painted.
  package var paintedRows: [Int: [Int: RGB]] = [:]
  /// Writes a figure as most of a column's numbers are written.
  package var numberFormats: [ColumnID: FigureStyle.Format] = [:]

  package init() {}
}
