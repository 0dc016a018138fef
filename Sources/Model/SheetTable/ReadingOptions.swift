import SheetValues

/// What the user has said about how to read a file. Whatever is nil is guessed.
package struct ReadingOptions: Equatable, Sendable {
  package enum Quote: Equatable, Sendable {
    case off
    case character(UInt8)
  }

  package struct TypeRule: Equatable, Sendable {
    package var column: String
    package var kind: ValueType.Kind

    package init(column: String, kind: ValueType.Kind) {
      self.column = column
      self.kind = kind
    }
  }

  /// What `--format` can name.
  package enum Format: String, CaseIterable, Sendable { case csv, text, json, jsonl, html, log }

  /// Which text of a workbook's cells is used.
  package enum Values: String, CaseIterable, Sendable { case shown, stored }

  package var format: Format?
  package var delimiter: Unicode.Scalar?
  package var quote: Quote?
  package var encoding: String?
  package var headerRows: Int?
  package var skip: Int?
  package var footerRows: Int?
  /// The number of the table's last record. What follows it are notes.
  package var lastRow: Int?
  package var nulls: [String] = []
  package var keepsEmpty: Bool = false
  package var isRaw: Bool = false
  package var decimal: DecimalMark?
  package var dateOrder: DateOrder?
  package var zone: TimeZone?
  package var types: [TypeRule] = []
  /// A sheet's name, or its place from 1.
  package var sheet: String?
  /// One of several tables on a sheet, from 1.
  package var table: Int?
  package var roles: [GivenRole] = []
  /// Nil shows the formats, and exports the stored values of the columns in which a format hides digits.
  package var values: Values?
  /// Whether a workbook's hidden rows and columns are part of the table. `isRaw` implies it.
  package var showsHidden: Bool = false
  /// The numbers of some hidden rows, and the indexes of some hidden columns, that are part of the table even so.
  package var revealedRows: [ClosedRange<Int>] = []
  package var revealedColumns: [ClosedRange<Int>] = []
  /// Whether a workbook's formulas stand in the place of their results.
  package var showsFormulas: Bool = false
  /// Whether they are all computed, whatever results the file has.
  package var recalculates: Bool = false
  package var edits: [CellEdit] = []
  /// What the input is compared with. Two folders of unlike tables are then read file by file.
  package private(set) var comparedPath: String?
  /// Whether the end of the file is only the end so far.
  package var follows: Bool = false

  package init() {}

  /// Whether a text is read line for line, with no delimiter.
  package var takesWholeLines: Bool { format == .text || format == .log }
}

extension ReadingOptions {
  /// Hidden cells count in a comparison.
  package mutating func compare(with path: String?) {
    comparedPath = path
    showsHidden = true
  }

  /// Drops what says where one table lies, which would mislead the search for the others.
  package mutating func forgetShape() {
    skip = nil
    headerRows = nil
    footerRows = nil
    lastRow = nil
  }

  /// Drops what holds for only one table of one input.
  package mutating func forgetTable() {
    sheet = nil
    table = nil
    roles = []
  }

  /// Has the edits go on meaning the cells that they do in this sheet, whichever is opened next.
  package mutating func anchorEdits(in name: String?) { edits = edits.map { $0.anchored(in: name) } }

  /// Drops all that was said of one sheet, before another is opened.
  package mutating func forgetSheet(named name: String?) {
    anchorEdits(in: name)
    forgetShape()
    forgetTable()
    types = []
  }

  package static func name(ofDelimiter delimiter: String) -> String {
    [",": "comma", "\t": "tab", " ": "space"][delimiter] ?? delimiter
  }
}
