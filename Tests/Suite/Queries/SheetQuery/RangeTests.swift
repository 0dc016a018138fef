import SheetBase
import SheetTable
import SheetWork
import Testing

@testable import SheetQuery
@testable import TestSupport

@Test(arguments: 1...6) func keysGoToPartsInTheirOrder(seed: Int) {
  var dice = Dice(seed: seed)
  let start = dice.pick(["", "m", "https://example.org/a/long/path/"])
  let pieces = ["a", "b", "\0", "aaaaaaaaa", "\u{10FFFF}"]
  let sampled = (0..<2000).map { _ in start + dice.text(of: pieces, count: 0...4) }
  var sample = Splitters.Sample()
  for key in sampled { key.withBytes { key in sample.pass(size: Partitions.goodSize / 50) { key } } }
  let splitters = Splitters([sample])
  let vector = ColumnVector()
  for key in (sampled + ["", "h", "https:", "z"]).sorted(by: { $0.utf8.lexicographicallyPrecedes($1.utf8) }) {
    vector.storage.append(key)
    vector.endText()
  }
  vector.pointTextsIntoStorage()
  let search = Splitters.Search(splitters)
  let parts = withExtendedLifetime(search) { Array(search.parts(of: vector.cells)) }
  #expect(parts == parts.sorted())
  #expect(Set(parts).count > 10)
  #expect(Int(parts[parts.count - 1]) == splitters.partCount - 1)
  #expect(
    parts.indices.dropFirst().allSatisfy {
      parts[$0] == parts[$0 - 1] || !vector.cells[$0].equals(vector.cells[$0 - 1])
    })
}

@Test(arguments: [1, 4096, 7919]) func rowsAreDealtEvenlyInAnyOrder(step: Int) throws {
  let count = 60_001
  let padding = String(repeating: "x", count: 80)
  let opened = try open(Array(("k\n" + (0..<count).map { "k\($0 * step % count)\(padding)\n" }.joined()).utf8))
  let columns = [ColumnID(0)]
  let ranges = try RowRanges(
    keys: columns, columns: columns, types: ColumnTypes(opened.table), kept: nil, hasPositions: false, positions: nil,
    WorkHandle())
  for writer in try Scan(opened.table, columns: columns, WorkHandle()).reduce(
    { RowRanges.Writer(ranges) }, visit: { try $0.add($1) })
  {
    try writer.finish()
  }
  let starts = ranges.partitions.starts
  #expect(starts.last == count)
  #expect(zip(starts.dropFirst(), starts).allSatisfy { $0 - $1 < count / 3 })
}
