import SheetBase
import SheetDiff
import SheetExport
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import TestSupport

extension Table {
  /// One column's cells, as a scan of that column alone gives them.
  func scanned(column: Int) throws -> [String] {
    let cells = Locked<[String]>([])
    try Scan(self, columns: [ColumnID(column)], WorkHandle()).inOrder {
    } make: { _, block in
      (0..<block.count).map { block.cell($0, column).string }
    } take: { _, texts in
      cells.with { $0 += texts ?? [] }
    }
    return cells.current
  }

  fileprivate func exported() throws -> [String] {
    let bytes = Locked<[UInt8]>([])
    _ = try Export(Relation(self), as: .csv).write(WorkHandle()) { part in bytes.with { $0 += part } }
    return String(decoding: bytes.current, as: UTF8.self).split(separator: "\n").map(String.init)
  }
}

private func table(_ text: String) throws -> any Table {
  let table = try open(Array(text.utf8)).table
  try table.finish(WorkHandle())
  return table
}

/// Gives numbers in binary, and keeps the requests that it gets.
private final class RecordingTable: Table {
  let schema = Schema(derived: [("a", .number), ("b", .number), ("d", ValueType(.date))])
  let extent = Extent(rows: 3, columns: 3, phase: .done)
  let requests = Locked<[ScanRequest]>([])

  func span(from start: Int) -> Range<Int> { start..<3 }
  func row(at index: Int) -> Row? { nil }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) -> Bool {
    requests.with { $0 += [request!] }
    block.reset()
    let decimals = block.makeVector(for: ColumnID(0), encoding: .decimals(places: 2))
    let floats = block.makeVector(for: ColumnID(1), encoding: .floats)
    for (integer, float) in [(150, 0.1), (7, 0.1 + 0.2), (99, Double.nan)] {
      decimals.integers.append(Int64(integer))
      floats.floats.append(float)
    }
    block.adoptVectors(count: 3)
    return true
  }
}

@Test func laterColumnsUseEarlierOnesAndAllCanBeAsked() throws {
  let wide = try table(stock).adding("value = qty * price", "dear = value > 15", "tag = concat(aisle, '-', value)")
  let lines = try wide.exported()
  #expect(
    lines[...2] == [
      "part,aisle,qty,price,value,dear,tag", "bolt,A,40,0.15,6,false,A-6", "hinge,B,6,3.20,19.2,true,B-19.2",
    ])
  #expect(wide.addedColumns.map { wide.schema[$0].type.kind } == [.number, .boolean, .text])
  let found = try wide.applying(words("--filter B- --sort value:desc"))
  #expect((0..<found.count).map { wide.row(at: found.rowIndex(at: $0))?.number } == [4, 3])
  #expect(messageThrown { try table(stock).adding("qty = 1") }.contains("named 'qty' already"))
  #expect(throws: Expression.Fault.self) { try table(stock).adding("early = late", "late = 1") }
}

@Test func onlyTheRowsAndColumnsThatAreNeededAreRead() throws {
  let counted = CountingTable(schema: Schema(derived: [("n", .number)]), rows: (0..<1000).map { ["\($0)"] })
  let wide = try counted.adding("twice = n * 2")
  #expect(counted.reads.current <= 20 * 100)
  counted.reads.with { $0 = 0 }
  #expect(wide.row(at: 700)?.cells == ["700", "1400"])
  #expect(counted.reads.current == 100)

  let recording = RecordingTable()
  let chained = try recording.adding("x = a * 2", "y = b + 1", "z = x + 1")
  #expect(try chained.scanned(column: 5) == ["4", "1.14", "2.98"])
  #expect(recording.requests.current.map(\.columns) == [[ColumnID(0)]])
  #expect(try chained.scanned(column: 4) == ["1.1", "1.30000000000000004", ""])
}

@Test func aFilterBoundsWhatEveryKeptRowHolds() throws {
  func key(_ text: String) -> UInt64 { text.withBytes { ValueType.number.key($0)!.bits } }
  func bounds(_ source: String) throws -> [ScanRequest.Bounds] {
    let recording = RecordingTable()
    _ = try recording.adding("x = a * 2").rows(where: source)
    return recording.requests.current[0].bounds
  }
  #expect(try bounds("a > 1 and x < 3 and b != 2").map(\.keys) == [key("1")...UInt64.max])
  #expect(try bounds("a between 1 and 2").map(\.keys) == [key("1")...UInt64.max, 0...key("2")])
  #expect(try bounds("b in (7, -2) or b = 9") == [.init(column: ColumnID(1), keys: key("-2")...key("9"))])
  for open in ["a > 1 or b > 1", "not a > 1", "a in (1, '')", "a + 1 > 2"] { #expect(try bounds(open).isEmpty) }
  let late = "2025-03-01T23:59:00-12:00".withBytes { ValueType(.date).key($0)!.bits }
  #expect(try bounds("d = 2025-03-01")[0].keys.contains(late))
}

@Test func unreadableOperandsAreCountedOnce() throws {
  let wide = try misjudged("1", ["1", "tbd", "3", "n/a", "5", "6"]).adding("x = v + v", "y = if(v > 1, v, 0)")
  _ = wide.row(at: 1)
  for _ in 0..<2 { #expect(try wide.scanned(column: 1) == ["2", "", "6", "", "10", "12"]) }
  _ = try wide.exported()
  #expect(
    wide.extent.notices.texts == [
      "v: 1 value unreadable as a number, such as 'tbd'", "v: 1 value such as 'n/a' taken as empty",
    ])
}

/// A column whose sample held only `sample`.
private func misjudged(_ sample: String, _ cells: [String]) -> CountingTable {
  var evidence = TypeEvidence()
  sample.withBytes { evidence.add($0) }
  let schema = Schema(origin: .derived, columns: [Column(name: "v", guess: evidence.guess())])
  return CountingTable(schema: schema, rows: cells.map { [$0] })
}

@Test func aTypeThatTheSampleGotWrongIsDecidedAgain() throws {
  let filler = Array(repeating: "1", count: 150)
  let commas = try misjudged("1", ["1.000"] + filler + ["2,5", "3,25"]).adding("x = v * 2")
  #expect(try commas.rows(where: "x > 4") == [0, 151, 152])
  #expect(commas.notices.texts.contains { $0.hasSuffix("--decimal comma reads all alike") })
  #expect(try misjudged("1", filler + ["1K", "2MiB"]).adding("x = v + 0").scanned(column: 1).last == "2097152")
  #expect(try computed("month(v)", in: misjudged("01/02/2025", ["01/02/2025", "13/02/2025"])) == ["2", "2"])
  #expect(try computed("v + 1", in: misjudged("", ["", "4"])) == ["", "5"])
  #expect(try computed("v + 1", in: misjudged("soon", ["soon", "4", "5", "6"])) == ["", "5", "6", "7"])
  #expect(try computed("year(v) + v", in: misjudged("", [""])) == [""])
}

@Test func shortAndLongRowsTheHeaderAndTheFooterKeepTheirPlaces() throws {
  let filler = String(repeating: "nut,1,1\n", count: 40_000)
  let wide = try open(Array(("part,qty,price\nbolt,2\n" + filler + "pin,3,2,late\nTotal,40005,\n").utf8)).table
    .adding("x = qty * 2")
  let lines = try wide.exported()
  #expect([lines[1], lines[40_002]] == ["bolt,2,,4", "pin,3,2,6,late"])
  #expect(wide.schema.columns.map(\.name) == ["part", "qty", "price", "x", "D"])
  #expect(wide.row(at: 40_001)?.cells == ["pin", "3", "2", "6", "late"])
  #expect(try wide.rows(where: "D = late") == [40_001])
  #expect(wide.extent.footer.map(\.cells) == [["Total", "40005", "", ""]])
}

@Test func aGrowingTableKeepsGrowing() throws {
  let live = CountingTable(schema: Schema(derived: [("n", .number)]), rows: [["1"]], phase: .caughtUp)
  let wide = try live.adding("x = n + 1")
  live.append([["2"]])
  #expect(try wide.scanned(column: 1) == ["2", "3"])
}

@Test func storedValuesAreComputedWithAndKept() throws {
  var schema = Schema(derived: [("rate", .number)])
  schema.traits.hasStoredValues = true
  var row = Row(number: 2, cells: ["13%"])
  row.details[0, default: CellDetail()].stored = "0.125"
  let wide = try MemoryTable(schema: schema, rows: [row]).adding("x = rate * 2", "shown = concat(rate)")
  #expect(wide.row(at: 0)?.cells == ["13%", "0.25", "13%"])
  #expect(wide.row(at: 0)?.details[1]?.alignment == .right)
  #expect(try wide.rows(where: "rate = 0.125 and x = 25% and rate * 4 = 50% and shown = 13%") == [0])
}

@Test func aTypedTableGetsFormsAndAPlaceInItsHeader() throws {
  let number = TypeGuess(.number, basis: .given)
  let schema = Schema(origin: .derived, typed: ["x", "y"].map { Column(path: ["at", $0], guess: number) })
  var row = Row(number: 1, cells: ["1"])
  row.forms = [CellForm(.number)]
  let wide = try MemoryTable(schema: schema, rows: [row]).adding("twice = at.x * 2", "none = at.y * 2")
  #expect(wide.row(at: 0)?.forms.map(\.kind) == [.number, .absent, .number, .null])
  #expect(wide.schema.header.map(\.cells) == [["at", "", "", ""], ["x", "y", "twice", "none"]])
}

/// One column, as codes of a dictionary, with a null in its last row.
private final class CodedTable: Table {
  let schema = Schema(derived: [("d", ValueType(.date))])
  let extent = Extent(rows: 4, columns: 1, phase: .done)
  private let dictionary: TextDictionary

  init(_ texts: [String]) {
    let entries = ColumnVector()
    for text in texts {
      entries.storage.append(text)
      entries.endText()
    }
    entries.pointTextsIntoStorage()
    dictionary = TextDictionary(entries)
  }

  func span(from start: Int) -> Range<Int> { start..<4 }
  func row(at index: Int) -> Row? { nil }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) -> Bool {
    block.reset()
    let vector = block.makeVector(for: ColumnID(0), encoding: .dictionary(dictionary))
    for (row, code) in [1, 0, 1, 0].enumerated() {
      vector.codes.append(UInt32(code))
      vector.nulls.append(row == 3)
    }
    block.adoptVectors(count: 4)
    return true
  }
}

@Test func aDictionaryIsComputedEntryByEntry() throws {
  let coded = CodedTable(["2025-03-01", "2024-12-31"])
  let wide = try coded.adding("m = coalesce(month(d), 0)", "odd = if(m = 3, '', m + 1)")
  #expect(try wide.scanned(column: 1) == ["12", "3", "12", "0"])
  #expect(try wide.scanned(column: 2) == ["13", "", "13", "1"])
  #expect(try coded.rows(where: "year(d) > 2024") == [1])
  #expect(try coded.rows(where: "d not in (2025-03-01, 2020-01-01)") == [0, 2, 3])
  let dirty = try CodedTable(["2025-03-01", "soon"]).adding("m = month(d)")
  #expect(try dirty.scanned(column: 1) == ["", "3", "", ""])
  #expect(dirty.notices.texts == ["d: 2 values unreadable as a date, such as 'soon'"])
}
