import SheetTable

/// How a view is laid out, for the formats that can say so.
/// Rows and columns are those of the output, from 0: the header's rows, then the data, then the footer.
package struct ExportLayout: Sendable {
  package struct Merge: Equatable, Sendable {
    package var rows: Range<Int>
    package var columns: Range<Int>

    package init(rows: Range<Int>, columns: Range<Int>) {
      self.rows = rows
      self.columns = columns
    }
  }

  /// What is written in place of a cell, as a merge's label is where the cell that holds it has moved or gone.
  package struct Substitute: Equatable, Sendable {
    let row: Int
    let column: Int
    /// A row of just that cell.
    let content: Row

    /// Without a `source` the cell is emptied.
    package init(row: Int, column: Int, source: (row: Row, column: ColumnID)?) {
      self.row = row
      self.column = column
      guard let source else {
        content = Row(number: 0, cells: [""])
        return
      }
      let index = source.column.index
      var content = Row(number: source.row.number, cells: [source.row[index]])
      content.details[0] = source.row.details[index]
      content.forms = Array(source.row.forms.dropFirst(index).prefix(1))
      self.content = content
    }
  }

  /// What the screen has among the table's rows: a title, a note, or a section's name or figures.
  package struct Line: Sendable {
    /// The row of the table's own that it comes before.
    let before: Int
    /// By the table's columns, unless it is one text that runs across them.
    let content: Row
    let runsAcross: Bool

    package init(before: Int, _ content: Row) { (self.before, self.content, runsAcross) = (before, content, false) }

    package init(before: Int, text: String, look: CellDetail?) {
      var content = Row(number: 0, cells: [text])
      content.details[0] = look
      (self.before, self.content, runsAcross) = (before, content, true)
    }
  }

  /// What a view gives a cell beyond what its row has.
  package struct Decoration: Sendable {
    package var detail: CellDetail?
    package var note: String?
    package var link: String?

    package init(_ detail: CellDetail?) { self.detail = detail }
  }

  /// In order. The other rows are counted here as if there were none of these.
  package var lines: [Line] = []
  /// For each of the columns of a row. Nil where the view adds nothing.
  package var decorate: (@Sendable (Row, [ColumnID]) -> [Decoration])?
  package var mayHaveNotes: Bool = false
  package var substitutes: [Substitute] = []
  /// What lies outside the output is cut off. Of two that overlap, the one that starts first is kept.
  package var merges: [Merge] = []
  package var frozenRows: Int
  package var frozenColumns: Int = 0
  /// In characters. Other columns are as wide as their cells.
  package var widths: [Int: Int] = [:]
  /// Of the sheet or the page.
  package var title: String = ""

  package init(frozenRows: Int) { self.frozenRows = frozenRows }
}

extension [ExportLayout.Merge] {
  /// Those that a sheet of this size can have, in reading order.
  func fitting(rows: Int, columns: Int) -> [ExportLayout.Merge] {
    let cut = map {
      ExportLayout.Merge(rows: $0.rows.clamped(to: 0..<rows), columns: $0.columns.clamped(to: 0..<columns))
    }
    let ordered = cut.filter { $0.rows.count * $0.columns.count > 1 }.sorted {
      ($0.rows.lowerBound, $0.columns.lowerBound) < ($1.rows.lowerBound, $1.columns.lowerBound)
    }
    var firstFreeRows = [Int](repeating: 0, count: columns)
    return ordered.filter { merge in
      guard firstFreeRows[merge.columns].allSatisfy({ $0 <= merge.rows.lowerBound }) else { return false }
      for column in merge.columns { firstFreeRows[column] = merge.rows.upperBound }
      return true
    }
  }
}
