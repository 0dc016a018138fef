import FuzzTargets
import SheetBase
import SheetIO
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork
import Testing

@testable import TestSupport

/// Spells random records, with few enough keys that they change their kinds and repeat.
private struct Writer {
  var dice: Dice
  let blanks: [String]

  static let keys = [
    "a", "b", "a.b", "", "é", #"\u00e9"#, #"q\"q"#, "a key of over sixteen bytes", "a key of over sixteen",
  ]
  static let pieces = [
    "x", " ", "東", "},{", "],[", #"\""#, #"\\"#, #"\n"#, #"\/"#, #"\u0041"#, #"\ud83d\ude00"#, #"\ud800"#,
  ]
  static let words = ["0", "-0", "1.50", "1E+400", "12345678901234567890", "true", "false", "null", "null", "NaN"]

  mutating func padded(_ text: String) -> String { dice.pick(blanks) + text + dice.pick(blanks) }

  mutating func object(depth: Int = 0) -> String {
    let members = (0..<dice.roll(0...4)).map { _ in
      padded("\"\(dice.pick(Self.keys))\"") + ":" + padded(value(depth: depth))
    }
    return "{" + members.joined(separator: ",") + "}"
  }

  mutating func value(depth: Int) -> String {
    switch dice.roll(depth < 2 ? 0...5 : 2...5) {
    case 0: object(depth: depth + 1)
    case 1: "[" + (0..<dice.roll(0...3)).map { _ in padded(object(depth: depth + 1)) }.joined(separator: ",") + "]"
    case 2, 3: "\"" + dice.text(of: Self.pieces, count: 0...5) + "\""
    default: dice.pick(Self.words)
    }
  }
}

private enum Layout: CaseIterable {
  case lines, stream, array, pages, envelope

  func records(seed: Int, count: Int) -> [String] {
    var writer = Writer(dice: Dice(seed: seed), blanks: ["", "", "", " ", self == .lines ? "\t" : "\r\n"])
    return (0..<count).map { _ in writer.object() }
  }

  func text(of records: [String]) -> String {
    switch self {
    case .lines: records.joined(separator: "\n")
    case .stream: "{\n}\n" + records.joined(separator: "\n")
    case .array: "[" + records.joined(separator: " ,") + "]"
    case .pages: records.map { "[\($0)]" }.joined(separator: "[ ]\n")
    case .envelope: #"{"n":[1],"page":{"rows":["# + records.joined(separator: ",") + #"]},"end":{}}"#
    }
  }

  func expected(of records: [String]) -> [PlainJSON?] {
    ((self == .stream ? ["{}"] : []) + records).map(PlainJSON.init)
  }
}

@Test(arguments: Layout.allCases, 1...4) private func everyJSONRecordComesBackAsItWas(layout: Layout, seed: Int) {
  let records = layout.records(seed: seed, count: 60)
  let read = JSONFuzzing.records(of: Array(layout.text(of: records).utf8), as: nil, blockSize: 40 * seed * seed)
  #expect(read.failure == nil)
  let expected = layout.expected(of: records)
  #expect(read.records.count == expected.count)
  #expect(zip(read.records, expected).enumerated().first { $1.0 != $1.1 }?.offset == nil)
}

@Test(arguments: Layout.allCases) private func aScanOfSomeKeysAgreesWithTheRowsOfTheScreen(layout: Layout) throws {
  let bytes = Array(layout.text(of: layout.records(seed: 9, count: 150)).utf8)
  let table = try JSONFuzzing.open(MemorySource(bytes), as: nil, blockSize: 700)
  let columns = Array(table.schema.columnIDs.suffix(6))
  let cells = Locked<[Int: [String]]>([:])
  try Scan(table, columns: columns, WorkHandle()).forEachBlock { block in
    for row in 0..<block.count {
      cells.with { $0[block.number(row)] = columns.map { block.cell(row, $0.index).string } }
    }
  }
  #expect(cells.current.count == table.extent.rows)
  for index in stride(from: 0, to: table.extent.rows, by: 3) {
    let row = try #require(table.row(at: index))
    #expect(row.number == index + 1 && cells.current[row.number] == columns.map { row[$0.index] })
  }
}

@Test func damagedJSONIsRefusedJustWhereTheTwinRefusesIt() {
  var writer = Writer(dice: Dice(seed: 5), blanks: ["", "", " ", "\n"])
  for _ in 0..<80 {
    var bytes = Array(writer.object().utf8)
    let place = writer.dice.roll(0...bytes.count - 1)
    let damage = writer.dice.pick(Array("\"\\{}[],:0-.eu \n\0".utf8) + [0xFF])
    bytes.replaceSubrange(place..<place + writer.dice.roll(0...1), with: writer.dice.oneIn(4) ? [] : [damage])
    #expect(JSONFuzzing.fault(in: bytes) == nil, "\(String(decoding: bytes, as: UTF8.self))")
  }
}

@Test(arguments: [Layout.stream, .array, .envelope]) private func aCutDocumentShowsItsWholeRecords(layout: Layout) {
  let records = layout.records(seed: 3, count: 12).map { "{\n" + $0.dropFirst() }
  let bytes = Array(layout.text(of: records).utf8)
  for length in stride(from: 40, to: bytes.count, by: 29) {
    let read = JSONFuzzing.records(of: Array(bytes[..<length]), as: .json)
    #expect(layout.expected(of: records).starts(with: read.records))
    let endsAtRecord = layout == .stream && read.failure == nil
    #expect(endsAtRecord || read.failure?.description.hasPrefix("the JSON is cut short at line") ?? false)
  }
}

@Test func lateKeysJoinInTheOrderOfTheFileWhateverTheChunks() throws {
  let names = (0..<60).map { $0 % 2 == 0 ? "k\(99 - $0)" : "in.k\($0)" }
  let lines = names.flatMap { name in
    let member = name.hasPrefix("in.") ? #""in":{"\#(name.dropFirst(3))":1}"# : #""\#(name)":1"#
    return repeatElement(#"{"id":1}"#, count: name == names[0] ? 400 : 9) + ["{\(member)}"]
  }
  for blockSize in [30, 100, 1000] {
    let source = MemorySource(Array(lines.joined(separator: "\n").utf8))
    let table = try JSONFuzzing.open(source, as: nil, blockSize: blockSize)
    try Scan(table, columns: nil, WorkHandle()).forEachBlock { _ in }
    #expect(table.schema.columns.map(\.name) == ["id"] + names)
  }
}
