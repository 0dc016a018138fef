import SheetBase
import SheetExport
import SheetQuery
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

/// A typed table whose cells are given with their forms.
private final class FormedTable: Table {
  let schema: Schema
  private let rows: [[(String, CellForm)]]

  init(_ paths: [[String]], _ rows: [[(String, CellForm)]]) {
    schema = Schema(origin: .derived, typed: paths.map { Column(path: $0, guess: TypeGuess(.text, basis: .given)) })
    self.rows = rows
  }

  var extent: Extent { Extent(rows: rows.count, columns: schema.columns.count, phase: .done) }
  func span(from start: Int) -> Range<Int> { start..<rows.count }
  func row(at index: Int) -> Row? { Row(number: index + 1, cells: rows[index].map(\.0)) }

  func load(_ wanted: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    block.reset()
    block.firstRow = wanted.lowerBound
    for column in schema.columnIDs {
      let vector = block.makeVector(for: column, encoding: .text)
      for (text, form) in rows[wanted].map({ $0[column.index] }) {
        vector.storage.append(text)
        vector.endText()
        vector.forms.append(form)
        vector.nulls.append(!form.hasValue)
      }
      vector.pointTextsIntoStorage()
    }
    block.adoptVectors(count: wanted.count)
    return true
  }
}

private func lines(of table: any Table, as format: ExportFormat = .jsonl, columns: [Int]? = nil) throws -> [String] {
  var export = Export(Relation(table), as: format, columns: columns?.map(ColumnID.init))
  export.isTyped = true
  return String(decoding: try exported(export), as: UTF8.self).split(separator: "\n").map(String.init)
}

private func number(_ text: String) -> (String, CellForm) { (text, CellForm(.number)) }
private func null(_ depth: UInt8 = .max) -> (String, CellForm) { ("", CellForm(.null, depth: depth)) }
private func absent(_ depth: UInt8 = .max) -> (String, CellForm) { ("", CellForm(.absent, depth: depth)) }

@Test func typedCellsAreWrittenByTheirForms() throws {
  let cells = [
    number("1.50"), number("-Infinity"), number("NaN"), ("12", CellForm(.text)), ("", CellForm(.text)),
    ("false", CellForm(.boolean)), ("[\"a\\\"\u{9B}\u{7F}\"]", CellForm(.nested)), null(), absent(),
  ]
  let values = ["1.50", #""-Infinity""#, #""NaN""#, #""12""#, #""""#, "false", #"["a\"\u009b\u007f"]"#, "null"]
  #expect(try lines(of: FormedTable([["v"]], cells.map { [$0] })) == values.map { #"{"v":\#($0)}"# } + ["{}"])
}

@Test func objectsAreRebuiltFromPaths() throws {
  let table = FormedTable(
    [["a", "b", "c"], ["x"], ["a", "d"], ["a"]],
    [
      [number("1"), number("2"), number("3"), absent()], [null(1), null(), absent(), absent()],
      [null(0), absent(), null(0), null()], [absent(0), absent(), absent(0), number("4")],
      [absent(2), absent(), null(), absent()], [absent(0), absent(), number("5"), number("6")],
    ])
  #expect(
    try lines(of: table) == [
      #"{"a":{"b":{"c":1},"d":3},"x":2}"#, #"{"a":{"b":null},"x":null}"#, #"{"a":null}"#, #"{"a":4}"#,
      #"{"a":{"b":{},"d":null}}"#, #"{"a":6,"a_2":{"d":5}}"#,
    ])
  #expect(try lines(of: table, columns: [1, 2, 1])[0] == #"{"x":2,"a":{"d":3},"x_2":2}"#)
  #expect(try lines(of: table, columns: [2])[1...3] == [#"{"a":{}}"#, #"{"a":null}"#, "{}"])
  #expect(try lines(of: table, as: .csv)[...1] == ["a.b.c,x,a.d,a", "1,2,3,"])
  #expect(try lines(of: table, as: .json, columns: [1])[...2] == ["[", #"{"x":2},"#, #"{"x":null},"#])
}

@Test func anyTableIsTypedByItsColumns() throws {
  let text = """
    price;code;day;ok;name
    1.234,50;007;31.12.2025;yes;12
    -3,0;12;01.02.2025 14:05;no;x
    ;13;;;

    """
  #expect(
    try lines(of: open(Array(text.utf8)).table) == [
      #"{"price":1234.50,"code":"007","day":"2025-12-31","ok":true,"name":"12"}"#,
      #"{"price":-3.0,"code":"12","day":"2025-02-01T14:05:00","ok":false,"name":"x"}"#,
      #"{"price":null,"code":"13","day":null,"ok":null,"name":null}"#,
    ])
}

@Test func typedOutputKeepsMisfitsAndSettlesDoubtsByTheWholeColumn() throws {
  let text = "n,day\n" + String(repeating: "1,01/02/2025\n", count: 20_000) + "many,31/01/2025\n"
  let written = try lines(of: open(Array(text.utf8)).table)
  #expect(written.first == #"{"n":1,"day":"2025-02-01"}"#)
  #expect(written.last == #"{"n":"many","day":"2025-01-31"}"#)
}
