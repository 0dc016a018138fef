import SheetBase
import SheetTable
import SheetValues
import Testing

@testable import TestSupport

/// What is left unread. A page with a wrong checksum shows whether it was decoded.
@Suite struct ParquetSkippingTests {
  typealias Writer = ParquetWriter

  /// Not stored, since the leak sanitizer cannot follow the pointer in an enum's tagged word.
  static var typeOrder: Thrift { .list([.record([1: .record([:])])]) }

  func isSkipped(_ table: any Table, rows: Range<Int>, from least: String, to greatest: String, column: Int = 0) throws
    -> Bool
  {
    let id = ColumnID(column)
    let keys = try [least, greatest].map { text in try #require(text.withBytes(table.schema[id].type.key)).bits }
    let request = ScanRequest(columns: [id], bounds: [ScanRequest.Bounds(column: id, keys: keys[0]...keys[1])])
    return try !table.load(rows, into: Block(), for: request)
  }

  /// Whether 100 is ruled out by statistics that give these bits as the extremes.
  func rulesOut(_ extremes: [Int: Int], leaf: [Int: Thrift] = [:], order: Thrift? = typeOrder) throws -> Bool {
    let statistics = Thrift.record(extremes.mapValues { .bytes(littleEndian([$0])) })
    let chunk = Writer.Chunk(pages: [.of([1])], details: [12: statistics].with(leaf.filter { $0.key == 1 }))
    var writer = Writer(schema: [Writer.leaf("v", .required, leaf)], groups: [(1, [chunk])])
    writer.footer[7] = order
    return try isSkipped(open(writer.bytes).table, rows: 0..<1, from: "100", to: "100")
  }

  @Test func aRowDecodesOnlyItsOwnPagesOfTheColumnsShown() throws {
    var writer = Writer.twoColumns
    for page in 0..<3 { writer.groups[0].chunks[0].pages[page].header[4] = .int(1) }
    for page in 0..<2 { writer.groups[0].chunks[1].pages[page].header[4] = .int(1) }
    let table = try open(writer.bytes).table
    #expect(table.extent.rows == 6)
    #expect(table.row(at: 5, showing: [ColumnID(1)])?[1] == "16")
    #expect(table.extent.failure == nil)
    #expect(table.row(at: 5)?.cells == ["#DAMAGED!", "16"])
    #expect(table.extent.failure != nil)
  }

  @Test(arguments: ["counted-pages", "counted-indexed"]) func groupsAndPagesAreSkipped(name: String) throws {
    let table = try open(contents(of: parquetSample(name))).table
    #expect(try isSkipped(table, rows: 0..<100, from: "25", to: "99", column: 1))
    #expect(try !isSkipped(table, rows: 0..<100, from: "24.75", to: "99", column: 1))
    #expect(try isSkipped(table, rows: 0..<80, from: "20", to: "21", column: 1))
    #expect(try !isSkipped(table, rows: 0..<81, from: "20", to: "21", column: 1))
  }

  @Test(arguments: [(0, Int(Int32.max), "9000-01-01"), (-Int(Int32.max), 0, "0100-01-01")])
  func anInfiniteExtremeRulesOutNoDateOnItsSide(least: Int, greatest: Int, date: String) throws {
    let statistics = Thrift.record([6: .bytes(littleEndian([least])), 5: .bytes(littleEndian([greatest]))])
    let chunk = Writer.Chunk(pages: [.of([least, greatest])], details: [12: statistics])
    var writer = Writer(schema: [Writer.leaf("v", .required, [6: .int(6)])], groups: [(2, [chunk])])
    writer.footer[7] = Self.typeOrder
    #expect(try !isSkipped(open(writer.bytes).table, rows: 0..<2, from: date, to: date))
  }

  @Test func statisticsAreTrustedOnlyWhereTheirOrderIsKnown() throws {
    let unsigned: [Int: Thrift] = [6: .int(13)]
    #expect(try rulesOut([6: 1, 5: 99]))
    #expect(try !rulesOut([6: 1, 5: 100]))
    #expect(try !rulesOut([6: 1, 5: 99], order: nil))
    #expect(try !rulesOut([6: 1, 5: 99], order: .list([.record([9: .record([:])])])))
    #expect(try !rulesOut([6: 99, 5: 1]))
    #expect(try rulesOut([2: 1, 1: 99], order: nil))
    #expect(try !rulesOut([2: 1, 1: 99], leaf: unsigned))
    #expect(try !rulesOut([6: 1, 5: -1], leaf: unsigned))
    let float: [Int: Thrift] = [1: .int(4)]
    let bits = [1, 99, Float.nan].map { Int($0.bitPattern) }
    #expect(try rulesOut([6: bits[0], 5: bits[1]], leaf: float))
    #expect(try !rulesOut([6: bits[2], 5: bits[1]], leaf: float))
  }
}
