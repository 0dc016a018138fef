import FuzzTargets
import Testing

@testable import TestSupport

@Suite struct ParquetDamageTests {
  typealias Writer = ParquetWriter

  func expect(_ bytes: [UInt8], says cause: String, at place: SourceLocation = #_sourceLocation) {
    let outcome = run(bytes, ["--to", "csv"])
    #expect(outcome.status == 2, sourceLocation: place)
    #expect(outcome.errors.contains(cause), sourceLocation: place)
    #expect(outcome.errors.count { $0 == "\n" } == 1, sourceLocation: place)
  }

  func changing(_ change: (inout Writer.Chunk) -> Void) -> Writer {
    var writer = Writer.twoColumns
    change(&writer.groups[0].chunks[1])
    return writer
  }

  @Test func aFileWithoutItsFooterIsRefused() {
    let whole = Writer.twoColumns.bytes
    expect(Array(whole.prefix(60)), says: "cut short, or still being written: it ends at byte 60")
    expect(whole.dropLast(8) + littleEndian([1 << 30]) + "PAR1".utf8, says: "it claims 1,073,741,824 bytes")
    expect(Array("PAR1\u{1F}\0\u{2}\0\0\0PAR1".utf8), says: "the Parquet footer is damaged at byte 5")
    expect(Array("PARE\u{1}\0\0\0x\u{1}\0\0\0PARE".utf8), says: "the Parquet file is encrypted")
  }

  @Test func theOtherPagesOfADamagedColumnAreShown() {
    let writer = changing { $0.pages[1].header[4] = .int(1) }
    #expect(writer.print().lines == ["a,b", "1,11", "2,12", "3,#DAMAGED!", "4,#DAMAGED!", "5,15", "6,16"])
    expect(writer.bytes, says: "column 'b' in row group 1 cannot be read at byte 136: its checksum is wrong")
    #expect(writer.print("--stats").lines == [])
    #expect(writer.print("--columns a --to csv").status == 0)
  }

  @Test func aComparisonDoesNotTakeDamageForAChange() {
    let folder = Scratch()
    let good = folder.write(Writer.twoColumns.bytes, to: "good")
    let bad = folder.write(changing { $0.pages[1].header[4] = .int(1) }.bytes, to: "bad")
    let outcomes = [[good, bad], [bad, good], [bad, bad]].map { sheetview([$0[0], "--diff", $0[1]]) }
    #expect(outcomes.allSatisfy { $0.status == 2 && $0.errors.contains("checksum") && $0.output.isEmpty })
  }

  @Test func onlyTheListsThatTouchADamagedPageAreLost() {
    let lost = "\"#DAMAGED!\""
    let pages = [[0, 0], [1, 0], [0, 1]].map { Writer.Page.of([1, 2], repetitions: $0, definitions: [1, 1]) }
    var writer = Writer(schema: [Writer.leaf("l", .repeated)], groups: [(4, [Writer.Chunk(pages: pages)])])
    writer.groups[0].chunks[0].pages[1].body.removeLast()
    #expect(writer.print("--to jsonl").lines == ["[1]", lost, lost, "[1,2]"].map { #"{"l":\#($0)}"# })
    writer.groups[0].chunks[0].pages[1].header[1] = .int(99)
    #expect(writer.print("--to jsonl").lines == ["[1]", lost, lost, lost].map { #"{"l":\#($0)}"# })
  }

  @Test func theOtherColumnsOfAnEncryptedOneAreShown() {
    let writer = changing { $0.outer[8] = .record([:]) }
    #expect(writer.print().lines[1] == "1,#DAMAGED!")
    expect(writer.bytes, says: "column 'b' in row group 1 cannot be read: it is encrypted")
  }

  @Test func eachKindOfDamageIsNamed() {
    expect(changing { $0.details[4] = .int(1) }.bytes, says: "its snappy data is damaged")
    expect(changing { $0.details[4] = .int(3) }.bytes, says: "LZO compression is not read")
    expect(changing { $0.details[9] = .int(1 << 40) }.bytes, says: "outside the file's data")
    expect(changing { $0.details[5] = .int(7) }.bytes, says: "it has 7 values for 6 rows")
    expect(changing { $0.outer[1] = .text("b.parquet") }.bytes, says: "in another file, 'b.parquet'")
    expect(changing { $0.pages[0].body.removeLast() }.bytes, says: "its data ends too soon")
    expect(changing { $0.pages[0].dataHeader[2] = .int(8) }.bytes, says: "its dictionary is missing")
    expect(changing { $0.pages[0].dataHeader[2] = .int(99) }.bytes, says: "encoding 99 is not known")
    expect(changing { $0.pages[0].dataHeader[2] = .int(7) }.bytes, says: "cannot have the encoding DELTA_BYTE_ARRAY")
  }

  @Test func leavesThatDisagreeAreDamage() {
    let chunks = [[0, 1, 0], [0, 0, 1]].map { (repetitions: [UInt8]) in
      Writer.Chunk(pages: [.of([1, 2, 3], repetitions: repetitions, definitions: [1, 1, 1])])
    }
    let schema = [Writer.group("l", .repeated, of: 2), Writer.leaf("x"), Writer.leaf("y")]
    expect(Writer(schema: schema, groups: [(2, chunks)]).bytes, says: "do not agree on the shape of a row")
  }

  @Test func claimsAreHeldToLimits() {
    expect(changing { $0.pages[0].header[2] = .int(1 << 31 - 1) }.bytes, says: "2,147,483,647 bytes is over the limit")
    expect(changing { $0.pages[0].dataHeader[1] = .int(1 << 30) }.bytes, says: "values is over the limit")
    let deep = Array(repeating: Writer.group("g", .optional), count: 200) + [Writer.leaf("v")]
    expect(Writer(schema: deep, groups: []).bytes, says: "over the limit of 200 levels")
    var endless = Writer.twoColumns
    endless.groups[0].rows = 1 << 39
    expect(endless.bytes, says: "it has 6 values for 549,755,813,888 rows")
  }

  @Test(arguments: ["counted-indexed", "counted-deltas", "counted-duckdb", "nested", "types", "polars-times"])
  func noChangedByteCrashes(name: String) {
    let whole = contents(of: parquetSample(name))
    #expect(ParquetFuzzing.fault(in: whole) == nil)
    var dice = Dice(seed: 1)
    for _ in 0..<25 {
      var bytes = whole
      bytes[dice.roll(4...bytes.count - 1)] = UInt8(dice.roll(0...255))
      #expect(ParquetFuzzing.fault(in: bytes) == nil)
    }
  }
}
