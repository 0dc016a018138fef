import CZlib
import SheetBase
import SheetFormats
import SheetTable
import SheetWork
import Testing

@testable import SheetDelta
@testable import TestSupport

/// A table whose log a test spells out. Its one file has the numbers from 0 in `a`, and ten times them in `b`.
private struct Lake {
  let folder = Scratch()
  private var version = 0

  init(
    fields: String = #"{"name":"b","type":"long"},{"name":"a","type":"long"}"#, reader: Int = 3, features: String = "",
    mapping: String = "none", rows: Int = 6
  ) {
    let groups = stride(from: 0, to: rows, by: 16).map { start in
      let numbers = start..<min(rows, start + 16)
      return (numbers.count, [1, 10].map { factor in ParquetWriter.Chunk(pages: [.of(numbers.map { $0 * factor })]) })
    }
    let file = ParquetWriter(schema: ["a", "b"].map { ParquetWriter.leaf($0) }, fieldCount: 2, groups: groups)
    folder.write(file.bytes, to: "f.parquet")
    let schema = JSON.string(#"{"type":"struct","fields":[\#(fields)]}"#)
    commit(
      #"{"protocol":{"minReaderVersion":\#(reader),"readerFeatures":[\#(features)]}}"#,
      #"{"metaData":{"schemaString":\#(schema),"configuration":{"delta.columnMapping.mode":"\#(mapping)"}}}"#)
  }

  mutating func commit(_ actions: String...) {
    folder.write(actions.joined(separator: "\n"), to: "_delta_log/\(version.padded(to: 20)).json")
    version += 1
  }

  /// Writes a file of deletions, and gives the action that adds the data file with them.
  func adding(deleting rows: [Int]) -> String {
    let containers = littleEndian([12346, 1]) + littleEndian([0, rows.count - 1], size: 2) + littleEndian([16])
    let bitmap = littleEndian([1_681_511_377, 1, 0, 0]) + containers + littleEndian(rows, size: 2)
    let checksum = Int(crc32_z(0, bitmap, bitmap.count))
    let file = [1] + littleEndian([bitmap.count]).reversed() + bitmap + littleEndian([checksum]).reversed()
    // The protocol's own example of a name.
    folder.write(file, to: "ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin")
    let place = #""storageType":"u","pathOrInlineDv":"ab^-aqEH.-t@S}K{vb[*k^","offset":1"#
    return
      #"{"add":{"path":"f.parquet","deletionVector":{\#(place),"sizeInBytes":\#(bitmap.count),"cardinality":\#(rows.count)}}}"#
  }

  func print(_ flags: String...) -> Outcome { sheetview([folder.path, "--to=csv"] + flags) }
}

@Suite struct DeltaLogTests {
  private let add = #"{"add":{"path":"f.parquet"}}"#
  private let remove = #"{"remove":{"path":"f%2Eparquet"}}"#

  @Test func aTableWithNoFilesHasItsColumns() throws {
    var lake = Lake()
    lake.commit(add)
    #expect(lake.print().lines.prefix(3) == ["b,a", "0,0", "10,1"])
    lake.commit(remove)
    #expect(lake.print().lines == ["b,a"])
    #expect(try Session(files: [lake.folder.path], in: Scratch()).text.contains("0 rows"))
  }

  @Test func mappedColumnsHaveTheirNewNamesAndDroppedOnesAreGone() {
    func field(_ name: String, stored: String) -> String {
      #"{"name":"\#(name)","type":"long","metadata":{"delta.columnMapping.physicalName":"\#(stored)"}}"#
    }
    var lake = Lake(fields: field("a", stored: "b") + "," + field("b", stored: "new"), reader: 2, mapping: "name")
    lake.commit(add)
    #expect(lake.print("--where=a = 50").lines == ["a,b", "50,"])
  }

  @Test(arguments: 0..<8) func deletedRowsAreLeftOut(seed: Int) throws {
    var dice = Dice(seed: seed)
    let deleted = (0..<70).filter { $0 == 20 || dice.next() % 8 < seed + 1 }
    let kept = (0..<70).filter { !deleted.contains($0) }
    var lake = Lake(features: #""deletionVectors""#, rows: 70)
    lake.commit(add)
    lake.commit(lake.adding(deleting: deleted), remove)
    #expect(lake.print().lines == ["b,a"] + kept.map { "\($0 * 10),\($0)" })
    #expect(
      lake.print("--where=a > 30", "--columns=a").lines.dropFirst() == kept.filter { $0 > 30 }.map(String.init)[...])
    let table = try ConcatenatedTable(paths: [lake.folder.path], options: ReadingOptions(), WorkHandle())
    #expect(kept.indices.map { table.row(at: $0)?[1] } == kept.map(String.init))
  }

  @Test func theProtocolsExampleOfDeletionsInTheLogIsRead() {
    var lake = Lake(rows: 30)
    let vector =
      #"{"storageType":"i","pathOrInlineDv":"wi5b=000010000siXQKl0rr91000f55c8Xg0@@D72lkbi5=-{L","cardinality":6}"#
    lake.commit(#"{"add":{"path":"f.parquet","deletionVector":\#(vector)}}"#)
    let kept = lake.print("--columns=a").lines.compactMap(Int.init)
    #expect((0..<30).filter { !kept.contains($0) } == [3, 4, 7, 11, 18, 29])
  }

  @Test func runsAndBitmapsOfDeletionsAreRead() throws {
    let headers = littleEndian([12347 | 1 << 16]) + [1] + littleEndian([0, 2, 1, 8191], size: 2)
    let bits = [UInt8](repeating: 255, count: 1024) + [UInt8](repeating: 0, count: 7168)
    let bytes = littleEndian([1_681_511_377, 1, 0, 0]) + headers + littleEndian([1, 5, 2], size: 2) + bits
    #expect(try RoaringBitmap(bytes).runs == [5..<8, 65536..<73728])
  }

  @Test func damagedDeletionsGiveNoRows() {
    var lake = Lake()
    lake.commit(lake.adding(deleting: [6]))
    #expect(lake.print().errors.contains("names rows that it lacks"))
    _ = lake.adding(deleting: [1, 2])
    let outcome = lake.print()
    #expect(outcome.errors.contains("its deletion vector is damaged"))
    #expect(outcome.lines.count <= 1)
  }

  @Test(arguments: ["../f.parquet", "a/%2E%2E/%2E%2E/f.parquet", "/f.parquet", "file:///f.parquet", "s3://b/f.parquet"])
  func aFileOutsideTheFolderIsRefused(path: String) {
    var lake = Lake()
    lake.commit(#"{"add":{"path":"\#(path)"}}"#)
    #expect(lake.print().errors.contains("outside the folder"))
  }

  @Test func aWholePathInsideTheFolderIsRead() {
    var lake = Lake()
    lake.commit(#"{"add":{"path":"file://\#(lake.folder.path)/f.parquet"}}"#)
    #expect(lake.print().lines.count == 7)
  }

  @Test func whatIsNotReadIsRefusedByName() {
    #expect(Lake(reader: 4).print().errors.contains("reader version 4"))
    #expect(Lake(features: #""catalogManaged""#).print().errors.contains("the feature 'catalogManaged'"))
    #expect(Lake(reader: 2, mapping: "id").print().errors.contains("column mapping by id"))
    #expect(Lake(fields: #"{"name":"v","type":"variant"}"#).print().errors.contains("a column of variants, 'v'"))
    var lake = Lake()
    lake.commit(add, #"{"remove":{"pa"#)
    #expect(lake.print().errors.contains("00000000000000000001.json: line 2 is damaged"))
  }
}
