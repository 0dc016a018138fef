import SheetBase
import SheetValues
import Testing

@testable import TestSupport

/// What older writers wrote, and the corners of the format.
@Suite struct ParquetFormTests {
  typealias Writer = ParquetWriter

  static let list = 3
  static let mapKeyValue = 2

  func cell(_ schema: [Thrift], _ pages: Writer.Page...) -> String {
    let outcome = Writer(schema: schema, groups: [(1, pages.map { Writer.Chunk(pages: [$0]) })]).print("--to jsonl")
    return outcome.lines.joined() + outcome.errors
  }

  func values(_ leaf: [Int: Thrift], _ page: Writer.Page, details: [Int: Thrift] = [:]) -> [String] {
    let chunk = Writer.Chunk(pages: [page], details: details.with(leaf.filter { $0.key == 1 }))
    let outcome = Writer(schema: [Writer.leaf("v", .required, leaf)], groups: [(page.count, [chunk])]).print()
    return outcome.lines.dropFirst() + outcome.errors.split(separator: "\n").map(String.init)
  }

  @Test func theGreatestDateAndTimestampAreInfinite() {
    let days = Writer.Page.of([Int(Int32.max), -Int(Int32.max), 0])
    #expect(values([6: .int(6)], days) == ["infinity", "-infinity", "1970-01-01"])
    let ticks = Writer.Page(count: 2, body: littleEndian([.max, -.max], size: 8))
    #expect(values([1: .int(2), 6: .int(10)], ticks) == ["infinity", "-infinity"])
  }

  @Test func eachOldFormOfAListIsRead() {
    let pair = Writer.Page.of([1, 2], repetitions: [0, 1], definitions: [1, 1])
    let outer = Writer.group("l", .required, converted: Self.list)
    #expect(cell([Writer.leaf("l", .repeated)], pair) == #"{"l":[1,2]}"#)
    #expect(cell([outer, Writer.leaf("x", .repeated)], pair) == #"{"l":[1,2]}"#)
    #expect(cell([outer, Writer.group("bag", .repeated), Writer.leaf("x")], pair) == #"{"l":[1,2]}"#)
    for name in ["array", "l_tuple"] {
      #expect(cell([outer, Writer.group(name, .repeated), Writer.leaf("x")], pair) == #"{"l":[{"x":1},{"x":2}]}"#)
    }
    let twoFields = [Writer.group("e", .repeated, of: 2), Writer.leaf("x"), Writer.leaf("y")]
    #expect(cell([outer] + twoFields, pair, pair) == #"{"l":[{"x":1,"y":1},{"x":2,"y":2}]}"#)
    let oldMap = Writer.group("m", .required, converted: Self.mapKeyValue)
    #expect(cell([oldMap] + twoFields, pair, pair) == #"{"m":{"1":1,"2":2}}"#)
    #expect(cell([oldMap, Writer.group("e", .repeated), Writer.leaf("key")], pair) == #"{"m":[1,2]}"#)
    let inner = [Writer.group("array", .repeated, converted: Self.list), Writer.leaf("array", .repeated)]
    #expect(
      cell([outer] + inner, .of([1, 2], repetitions: [0, 2, 1], definitions: [2, 2, 1])) == #"{"l":[[1,2],[]]}"#)
  }

  @Test(arguments: 0..<20) func aRowMayGoOnOverSeveralPages(seed: Int) throws {
    var dice = Dice(seed: seed)
    let lists = (0..<30).map { _ in (0..<dice.roll(0...6)).map { _ in dice.roll(0...99) } }
    var entries = lists.flatMap { list -> [(value: Int?, repetition: UInt8)] in
      list.isEmpty ? [(nil, 0)] : list.enumerated().map { ($1, $0 == 0 ? 0 : 1) }
    }[...]
    var pages: [Writer.Page] = []
    while !entries.isEmpty {
      let taken = entries.prefix(dice.roll(1...5))
      entries.removeFirst(taken.count)
      let definitions: [UInt8] = taken.map { $0.value == nil ? 0 : 1 }
      pages.append(.of(taken.compactMap(\.value), repetitions: taken.map(\.repetition), definitions: definitions))
    }
    let writer = Writer(schema: [Writer.leaf("l", .repeated)], groups: [(lists.count, [Writer.Chunk(pages: pages)])])
    let wanted = lists.map { "[" + $0.map(String.init).joined(separator: ",") + "]" }
    let table = try open(writer.bytes).table
    #expect(lists.indices.map { table.row(at: $0)?[0] } == wanted)
    #expect(Array(writer.print("--to tsv").lines.dropFirst()) == wanted)
  }

  @Test func levelsMayBePackedFromTheHighestBit() {
    let page = Writer.Page(count: 3, body: [0b1100_0000] + littleEndian([7, 8]), dataHeader: [3: .int(4)])
    let writer = Writer(schema: [Writer.leaf("v", .optional)], groups: [(3, [Writer.Chunk(pages: [page])])])
    #expect(writer.print("--to jsonl").lines == [#"{"v":7}"#, #"{"v":8}"#, #"{"v":null}"#])
  }

  @Test func lz4HasThreeFramings() {
    let block: [UInt8] = [0x80] + littleEndian([7, 8])
    let hadoop: [UInt8] = [0, 0, 0, 8, 0, 0, 0, 9] + block
    let frame: [UInt8] = [0x04, 0x22, 0x4D, 0x18, 0x60, 0x40, 0x82] + littleEndian([9]) + block + [0, 0, 0, 0]
    for body in [block, hadoop, frame] {
      #expect(
        values([:], Writer.Page(count: 2, body: body, header: [2: .int(8)]), details: [4: .int(5)]) == ["7", "8"])
    }
  }

  @Test func oldAnnotationsAreRead() {
    #expect(values([6: .int(5), 7: .int(3)], .of([-5, 1234])) == ["-0.005", "1.234"])
    #expect(values([6: .int(13)], .of([-1])) == ["4294967295"])
    #expect(values([6: .int(7)], .of([3_723_004])) == ["01:02:03.004Z"])
    #expect(values([6: .int(6)], .of([-719_529, 2_932_897])) == ["-0001-12-31", "10000-01-01"])
    let interval = Writer.Page(count: 1, body: littleEndian([14, 3, 4500]))
    #expect(values([1: .int(7), 2: .int(12), 6: .int(21)], interval) == ["P14M3DT4.5S"])
  }

  @Test func anAnnotationThatDoesNotFitIsNoticed() {
    let found = values([6: .int(0)], .of([5]))
    #expect(found.first == "5")
    #expect(found.last?.hasSuffix("v: string in int32 is no valid type, so the values are shown as stored") ?? false)
  }

  @Test func halfACharacterIsNotText() {
    let page = Writer.Page(count: 2, body: Array("é".utf8))
    #expect(values([1: .int(7), 2: .int(1)], page) == [#"\xc3"#, #"\xa9"#])
  }

  @Test func floatsHaveTheFewestDigits() {
    func check(_ value: some BinaryFloatingPoint & LosslessStringConvertible) {
      let output = Buffer<UInt8>()
      output.append(float: value)
      let plain = String(value)
      if value.isFinite {
        #expect(output.contents.string == (plain.hasSuffix(".0") ? String(plain.dropLast(2)) : plain))
      }
    }
    var dice = Dice(seed: 1)
    for _ in 0..<3000 {
      let value = Double(Int(truncatingIfNeeded: dice.next()) >> dice.roll(5...63)) / dice.pick([1, 10, 1e3, 1e4, 1e5])
      check(value)
      check(Float(value))
      check(Float16(value))
    }
  }
}
