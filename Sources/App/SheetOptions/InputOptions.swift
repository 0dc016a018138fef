import SheetExport
import SheetTable
import SheetValues

/// The options that say how a file is read.
extension Option {
  package static let reading: [Option] = [
    single(
      "delimiter", .free("C"), \.reading.delimiter,
      "what parts cells: a character, or tab, comma, semicolon, pipe, space",
      read: OptionParsing.delimiter, write: OptionWriting.delimiter
    ).with(short: "d"),
    commandLine("tabs", .none, "the same as -d tab") { settings, _ in settings.view.reading.delimiter = "\t" }
      .with(short: "t"),
    single(
      "quote", .free("C|none"), \.reading.quote, "the character that encloses a cell",
      read: OptionParsing.quote, write: OptionWriting.quote),
    text("encoding", .free("NAME"), \.reading.encoding, "the text's encoding, by any name that iconv knows"),
    count("header-rows", \.reading.headerRows, "how many rows name the columns"),
    Option(
      name: "no-header", value: .none, summary: "the same as --header-rows 0",
      apply: { settings, _ in settings.view.reading.headerRows = 0 },
      reset: { view in view.reading.headerRows = 1 }),
    count("skip", \.reading.skip, "the first N rows are a caption"),
    count("footer-rows", \.reading.footerRows, "the last N rows are a footer"),
    count("last-row", \.reading.lastRow, "the table ends with row N; the rest are notes"),
    repeated("null", .free("TEXT"), \.reading.nulls, "a spelling of the empty value", read: { $0 }, write: { $0 }),
    choice("format", \.reading.format, "overrule the guess of the format"),
    toggle("keep-empty", \.reading.keepsEmpty, on: true, "keep empty rows"),
    toggle("raw", \.reading.isRaw, on: true, "no tidying: every record is a row, no cell is trimmed"),
    choice("decimal", \.reading.decimal, "the decimal mark"),
    choice("date-order", \.reading.dateOrder, "how to read 01/02/03"),
    single(
      "zone", .free("NAME"), \.reading.zone, "show all instants in this zone: UTC, +01:00 or Europe/Oslo",
      read: { try TimeZone(named: $0) }, write: { $0.name }),
    repeated(
      "type", .columns("COLUMN=TYPE"), \.reading.types, "the column's type: number, date, boolean or text",
      read: OptionParsing.typeRule, write: OptionWriting.typeRule),
    text("sheet", .free("NAME|N"), \.reading.sheet, "one of several sheets or tables, counted from 1"),
    single(
      "table", .free("N"), \.reading.table, "one of several tables on a sheet, counted from 1",
      read: OptionParsing.ordinal, write: { String($0) }),
    repeated(
      "role", .free("ROWS=ROLE"), \.reading.roles, "what these rows are, as in 7,12:14=data",
      read: OptionParsing.givenRole, write: \.description),
    choice("values", \.reading.values, "a workbook's cells formatted, or at full precision"),
    toggle("formulas", \.reading.showsFormulas, on: true, "show a workbook's formulas in place of their results"),
    toggle("recalculate", \.reading.recalculates, on: true, "compute every formula, whatever result is stored"),
    repeated(
      "set", .free("CELL=VALUE"), \.reading.edits, "show the workbook as if that were typed there",
      read: CellEdit.init, write: \.description),
    toggle("show-hidden", \.reading.showsHidden, on: true, "show a workbook's hidden rows, columns and sheets"),
    Option(
      name: "reveal", value: .free("5:9|C:E"), summary: "show only these of its hidden rows or columns",
      apply: { settings, text in try OptionParsing.reveal(text, in: &settings.view.reading) },
      reset: { view in
        view.reading.revealedRows = []
        view.reading.revealedColumns = []
      },
      spell: { view in OptionWriting.revealed(in: view.reading) }),
  ]
}
