import SheetFormats
import SheetIO
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

@Suite struct ZonedTableTests {
  private let folder = Scratch()
  private var options = ReadingOptions()

  init() throws { options.zone = try TimeZone(named: "Europe/Oslo") }

  private func table(_ path: String) throws -> any Table {
    try OpenedTable(Input(path: path, signal: testSignal), options: options, WorkHandle()).table
  }

  /// Scans and the screen must agree.
  private func lastColumn(of table: any Table) throws -> [String] {
    let scanned = try cells(of: table).map { $0.last ?? "" }
    #expect(scanned == scanned.indices.map { table.row(at: $0)?.cells.last })
    return scanned
  }

  @Test func onlyInstantsAreConverted() throws {
    let text = """
      n,at
      1,2025-03-01T10:00:00Z
      2,2025-07-01 23:30:00.25
      3,"Mar 1, 2025 10:00 -05:00"
      4,2025-03-01
      5,10:00
      6,soon

      """
    let table = try table(folder.write(text))
    let wanted = [
      "2025-03-01T11:00:00+01:00", "2025-07-02T01:30:00.25+02:00", "2025-03-01T16:00:00+01:00", "2025-03-01", "10:00",
      "soon",
    ]
    #expect(try lastColumn(of: table) == wanted)
    #expect(table.schema.zone == options.zone)
  }

  @Test func aLateDateSettlesTheOrderOfTheFirst() throws {
    let text = "n,at\n" + String(repeating: "1,01/02/2025 10:00\n", count: 12000) + "2,13/02/2025 10:00\n"
    #expect(try table(folder.write(text)).row(at: 0)?[1] == "2025-02-01T11:00:00+01:00")
  }

  @Test func aWorkbooksMidnightIsAnInstantWhereItsFormatShowsATime() throws {
    let book = Book(
      columns: ["day": "yyyy-mm-dd", "at": "d/m/yyyy hh:mm"], numbers: [[45717, 45717], [45718, 45717.5]])
    let table = try table(folder.write(book.bytes, to: "b.xlsx"))
    #expect(try lastColumn(of: table) == ["2025-03-01T01:00:00+01:00", "2025-03-01T13:00:00+01:00"])
    #expect(table.row(at: 0)?.value(0) == "2025-03-01")
    #expect(table.design != nil)
    #expect(!(table is any DatabaseTable))
  }

  @Test func aDatabaseStaysOne() throws {
    let table = try table(folder.database("CREATE TABLE t (at); INSERT INTO t VALUES ('2025-03-01 10:00'), (NULL);"))
    #expect(try lastColumn(of: table) == ["2025-03-01T11:00:00+01:00", ""])
    #expect(table is any DatabaseTable)
    #expect(table.facts.first?.value.hasPrefix("CREATE TABLE") == true)
  }

  @Test func joinedFilesAreConvertedByTheTypesOfTheWhole() throws {
    var options = options
    options.types = [ReadingOptions.TypeRule(column: "at", kind: .date)]
    let paths = [
      folder.write("n,at\n1,1700000000\n", to: "a.csv"), folder.write(#"{"at":"2025-07-01T10:00Z"}"#, to: "b.jsonl"),
    ]
    let table = try ConcatenatedTable(paths: paths, options: options, WorkHandle())
    #expect(try lastColumn(of: table) == ["2023-11-14T23:13:20+01:00", "2025-07-01T12:00:00+02:00"])
    #expect(table.schema.zone == options.zone)
  }
}
